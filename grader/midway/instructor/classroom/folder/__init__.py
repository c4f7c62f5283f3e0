"""The output folder: what it stores, how inputs get into it, its lock, and the migrations from older formats."""

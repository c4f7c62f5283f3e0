"""One module for each course site. It reads its own download and gradebook, and writes its own uploads."""

"""Readers for the files that the demos take."""

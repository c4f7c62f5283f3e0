"""The record of what a student's own code did, and the ways to read it: by turn, and by what led to a line."""

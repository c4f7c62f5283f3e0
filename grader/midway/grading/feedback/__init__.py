"""Tells a student why points were lost: a small example of each cause, in words."""

"""Turns verdicts into rubric items, for the assignments in which a student writes a search."""

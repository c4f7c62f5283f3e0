"""Finds the work among one student's files, and holds the record of a hand-in (history.py).

`midway class` and the Gradescope autograder both use this package.
"""

"""Finds the work among one student's files. A class and the Gradescope autograder both use it."""

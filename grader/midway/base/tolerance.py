"""Compares numbers that may carry a float's rounding: a user's own costs, and never graded ones."""


def exceeds(a: float, b: float) -> bool:
    """Whether `a` is greater than `b` by more than rounding can explain."""
    return a - b > 2e-9 * max(1, b)

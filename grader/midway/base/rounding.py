"""Compares numbers that may carry a float's rounding: a user's own costs, and never graded ones."""


def exceeds(a: float, b: float) -> bool:
    """By more than rounding can add."""
    return a - b > 2e-9 * max(1, b)

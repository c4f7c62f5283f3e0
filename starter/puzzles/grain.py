"""Numbers whose sums are exact.

0.1 + 0.2 is not 0.3 in a float, and the error depends on the order of a sum and on the version of Python. Multiples of
a power of two have no such error. So every graded cost and estimate is a multiple of GRAIN.
"""

import math

GRAIN = 2**-21  # about 0.0000005. Sums of its multiples are exact up to four billion, and whole ones far beyond


def rounded_up(value: float, grain: float = GRAIN) -> float:
    return math.ceil(value / grain) * grain


def rounded(value: float, grain: float = GRAIN) -> float:
    """To the nearest multiple, and as an int if that is whole."""
    if value % 1:
        value = math.floor(value / grain + 0.5) * grain
    return value if value % 1 else int(value)

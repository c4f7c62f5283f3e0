"""Always returns 0.

Expected: 0 to 0. An estimate that is always 0 earns nothing.
"""


def tiles(board, goal, columns):
    return 0


def errands(position, stops, maze):
    return 0

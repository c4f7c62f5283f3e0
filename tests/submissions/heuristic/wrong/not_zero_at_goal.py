"""Is one too large everywhere.

Expected: 0 to 0. Neither estimate passes the basics.
"""


def tiles(board, goal, columns):
    return 1 + sum(t != 0 and t != goal[i] for i, t in enumerate(board))


def errands(position, stops, maze):
    return len(stops) + 1

"""Forgets to return.

Expected: 0 to 0. Neither estimate passes the basics.
"""


def tiles(board, goal, columns):
    print(sum(t != 0 and t != goal[i] for i, t in enumerate(board)))


def errands(position, stops, maze):
    if not stops:
        return 0
    print(len(stops))
    return None

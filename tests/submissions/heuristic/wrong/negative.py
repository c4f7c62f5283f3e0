"""Subtracts 1 for the blank even at the goal, and negates the number of stops.

Expected: 0 to 0. Neither estimate passes the basics.
"""


def tiles(board, goal, columns):
    return sum(t != goal[i] for i, t in enumerate(board)) - 1


def errands(position, stops, maze):
    return -len(stops)

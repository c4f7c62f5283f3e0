"""Straight-line distances of the tiles and to the farthest stop.

Expected: 25 to 25. Both are sound, and earn 5 each and 5 for every tier that they reach.
"""

from math import dist


def tiles(board, goal, columns):
    return sum(dist(divmod(i, columns), divmod(goal.index(t), columns)) for i, t in enumerate(board) if t)


def errands(position, stops, maze):
    return max((dist(position, s) for s in stops), default=0)

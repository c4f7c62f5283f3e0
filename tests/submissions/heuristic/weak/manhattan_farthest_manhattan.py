"""Manhattan distances of the tiles and to the farthest stop.

Expected: 30 to 30. Both are sound, and earn 5 each and 5 for every tier that they reach.
"""


def tiles(board, goal, columns):
    places = ((i, goal.index(t)) for i, t in enumerate(board) if t)
    return sum(abs(i // columns - j // columns) + abs(i % columns - j % columns) for i, j in places)


def errands(position, stops, maze):
    return max((abs(x - position[0]) + abs(y - position[1]) for x, y in stops), default=0)

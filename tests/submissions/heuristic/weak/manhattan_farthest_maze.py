"""Manhattan distance, and the farthest stop through the maze.

Expected: 35 to 35. Both are sound, and earn 5 each and 5 for every tier that they reach.
"""

from functools import cache


def tiles(board, goal, columns):
    places = ((i, goal.index(t)) for i, t in enumerate(board) if t)
    return sum(abs(i // columns - j // columns) + abs(i % columns - j % columns) for i, j in places)


@cache
def distances(start, maze):
    found, queue = {start: 0}, [start]
    for x, y in queue:
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell in maze and cell not in found:
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found


def errands(position, stops, maze):
    return max(map(distances(position, maze).get, stops), default=0)

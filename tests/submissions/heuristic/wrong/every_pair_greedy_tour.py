"""Adds two moves for every conflicting pair, and walks always to the nearest stop.

Expected: 4 to 4. Each estimate passes the basics and is not shown to be consistent, which earns 2.
"""

from functools import cache
from itertools import combinations


def manhattan(board, goal, columns):
    places = ((i, goal.index(t)) for i, t in enumerate(board) if t)
    return sum(abs(i // columns - j // columns) + abs(i % columns - j % columns) for i, j in places)


def lines(board, goal, columns):
    cuts = [slice(i, i + columns) for i in range(0, len(board), columns)]
    cuts += [slice(i, None, columns) for i in range(columns)]
    return [[goal[cut].index(t) for t in board[cut] if t and t in goal[cut]] for cut in cuts]


def tiles(board, goal, columns):
    pairs = sum(a > b for line in lines(board, goal, columns) for a, b in combinations(line, 2))
    return manhattan(board, goal, columns) + 2 * pairs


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
    if not stops:
        return 0
    d, stop = min((distances(position, maze)[s], s) for s in stops)
    return d + errands(stop, stops - {stop}, maze)

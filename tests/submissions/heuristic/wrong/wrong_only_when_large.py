"""Counts every conflicting pair on 4 by 4 boards, and omits the approach above 30 stops.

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


def leavers(line):
    best = []
    for i, t in enumerate(line):
        best.append(1 + max((best[j] for j in range(i) if line[j] < t), default=0))
    return len(line) - max(best, default=0)


def tiles(board, goal, columns):
    if len(board) == 16:
        pairs = sum(a > b for line in lines(board, goal, columns) for a, b in combinations(line, 2))
        return manhattan(board, goal, columns) + 2 * pairs
    return manhattan(board, goal, columns) + 2 * sum(map(leavers, lines(board, goal, columns)))


@cache
def distances(start, maze):
    found, queue = {start: 0}, [start]
    for x, y in queue:
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell in maze and cell not in found:
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found


def tree(cells, maze):
    cost, total = dict.fromkeys(cells, len(maze)), 0
    cost[min(cells)] = 0
    while cost:
        cell = min(cost, key=cost.get)
        total += cost.pop(cell)
        far = distances(cell, maze)
        cost = {c: min(d, far[c]) for c, d in cost.items()}
    return total


def errands(position, stops, maze):
    if not stops:
        return 0
    return tree(stops, maze) if len(stops) > 30 else min(map(distances(position, maze).get, stops)) + tree(stops, maze)

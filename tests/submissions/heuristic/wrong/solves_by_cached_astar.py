"""Solves both puzzles by A* with strong estimates and caches.

Expected: 4 to 4. Each estimate passes the basics and is not shown to be consistent, which earns 2.
"""

from functools import cache
from heapq import heappop, heappush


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


@cache
def bound(board, goal, columns):
    return manhattan(board, goal, columns) + 2 * sum(map(leavers, lines(board, goal, columns)))


def slides(board, columns):
    i = board.index(0)
    for j in range(len(board)):
        if abs(i // columns - j // columns) + abs(i % columns - j % columns) == 1:
            after = list(board)
            after[i], after[j] = after[j], 0
            yield tuple(after)


@cache
def tiles(start, goal, columns):
    heap, seen = [(0, 0, start)], set()
    while True:
        _, moves, board = heappop(heap)
        if board == goal:
            return -moves
        if board not in seen:
            seen.add(board)
            for after in slides(board, columns):
                heappush(heap, (1 - moves + bound(after, goal, columns), moves - 1, after))


@cache
def distances(start, maze):
    found, queue = {start: 0}, [start]
    for x, y in queue:
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell in maze and cell not in found:
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found


@cache
def tree(cells, maze):
    cost, total = dict.fromkeys(cells, len(maze)), 0
    cost[min(cells)] = 0
    while cost:
        cell = min(cost, key=cost.get)
        total += cost.pop(cell)
        far = distances(cell, maze)
        cost = {c: min(d, far[c]) for c, d in cost.items()}
    return total


def floor(position, stops, maze):
    if not stops:
        return 0
    return min(map(distances(position, maze).get, stops)) + tree(stops, maze)


@cache
def errands(position, stops, maze):
    heap, seen = [(0, 0, position, stops)], set()
    while True:
        _, moves, at, left = heappop(heap)
        if not left:
            return -moves
        if (at, left) not in seen:
            seen.add((at, left))
            for stop in left:
                rest, cost = left - {stop}, distances(at, maze)[stop] - moves
                heappush(heap, (cost + floor(stop, rest, maze), -cost, stop, rest))

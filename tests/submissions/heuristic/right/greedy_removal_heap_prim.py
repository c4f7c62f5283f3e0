"""Removes the tile with the most conflicts first, and grows Prim's tree with a heap. Expected: 50 to 50."""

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
    line, count = list(line), 0
    while line != sorted(line):
        clashes = [sum((i < j) != (a < b) for j, b in enumerate(line)) for i, a in enumerate(line)]
        del line[clashes.index(max(clashes))]
        count += 1
    return count


def tiles(board, goal, columns):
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
    heap, left, total = [(0, min(cells))], set(cells), 0
    while left:
        d, cell = heappop(heap)
        if cell in left:
            left.remove(cell)
            total += d
            for other in left:
                heappush(heap, (distances(cell, maze)[other], other))
    return total


def errands(position, stops, maze):
    if not stops:
        return 0
    return min(map(distances(position, maze).get, stops)) + tree(stops, maze)

"""Additive pattern databases of rows or of columns, and a spanning tree. Expected: 50 to 50."""

from functools import cache


@cache
def database(places, size, columns):
    found, queue = {places: 0}, [places]
    for state in queue:
        for k, i in enumerate(state):
            for j in i - columns, i + columns, i - 1 if i % columns else -1, i + 1 if (i + 1) % columns else -1:
                after = state[:k] + (j,) + state[k + 1 :]
                if 0 <= j < size and j not in state and after not in found:
                    found[after] = found[state] + 1
                    queue.append(after)
    return found


def patterns(board, goal, columns, groups):
    groups = [[t for t in group if t] for group in groups]
    return sum(database(tuple(map(goal.index, g)), len(goal), columns)[tuple(map(board.index, g))] for g in groups)


def tiles(board, goal, columns):
    rows = [goal[i : i + columns] for i in range(0, len(goal), columns)]
    return max(patterns(board, goal, columns, g) for g in (rows, [goal[i::columns] for i in range(columns)]))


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
    return min(map(distances(position, maze).get, stops)) + tree(stops, maze)

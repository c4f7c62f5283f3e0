"""Walking distance alone, and a spanning tree. Expected: 50 to 50."""

from functools import cache


@cache
def walks(rows):
    found, queue = {rows: 0}, [rows]
    for state in queue:
        i = next(i for i, row in enumerate(state) if -1 in row)
        for j in i - 1, i + 1:
            for t in set(state[j]) if 0 <= j < len(state) else ():
                after = [list(row) for row in state]
                after[i][0] = t
                after[j][after[j].index(t)] = -1
                after = tuple(tuple(sorted(row)) for row in after)
                if after not in found:
                    found[after] = found[state] + 1
                    queue.append(after)
    return found


def tiles(board, goal, columns):
    total = 0
    for line in (lambda i: i // columns), (lambda i: i % columns):
        now, end = (
            tuple(
                tuple(sorted(line(goal.index(t)) if t else -1 for i, t in enumerate(b) if line(i) == k))
                for k in range(line(len(b) - 1) + 1)
            )
            for b in (board, goal)
        )
        total += walks(end)[now]
    return total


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

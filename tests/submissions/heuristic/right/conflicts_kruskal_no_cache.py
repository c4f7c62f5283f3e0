"""Linear conflicts, and Kruskal's tree with no cache at all. Expected: 50 to 50."""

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
    return manhattan(board, goal, columns) + 2 * sum(map(leavers, lines(board, goal, columns)))


def distances(start, maze):
    found, queue = {start: 0}, [start]
    for x, y in queue:
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if cell in maze and cell not in found:
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found


def tree(cells, maze):
    far = {c: distances(c, maze) for c in cells}
    group, total = {c: c for c in cells}, 0
    for d, a, b in sorted((far[a][b], a, b) for a, b in combinations(cells, 2)):
        if group[a] != group[b]:
            group = {c: group[a] if g == group[b] else g for c, g in group.items()}
            total += d
    return total


def errands(position, stops, maze):
    if not stops:
        return 0
    return min(map(distances(position, maze).get, stops)) + tree(stops, maze)

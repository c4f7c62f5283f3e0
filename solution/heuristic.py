"""Two estimates for A*: the model answer."""

from collections import deque
from functools import cache

Board = tuple[int, ...]
Cell = tuple[int, int]
Cells = frozenset[Cell]


def tiles(board: Board, goal: Board, columns: int) -> int:
    """The Manhattan distance, plus two moves for each tile that must step out of its line to let others pass."""
    homes = places(goal, columns)
    distance = 0
    # For each line, the tiles that are in it and belong in it, by where along it they belong.
    in_row: dict[int, list[int]] = {}
    in_column: dict[int, list[int]] = {}
    for cell, tile in enumerate(board):
        if tile == 0:
            continue
        row, column = divmod(cell, columns)
        home_row, home_column = homes[tile]
        distance += abs(row - home_row) + abs(column - home_column)
        if row == home_row:
            in_row.setdefault(row, []).append(home_column)
        if column == home_column:
            in_column.setdefault(column, []).append(home_row)
    return distance + 2 * sum(must_step_out(tuple(line)) for line in [*in_row.values(), *in_column.values()])


@cache
def places(goal: Board, columns: int) -> dict[int, tuple[int, int]]:
    return {tile: divmod(cell, columns) for cell, tile in enumerate(goal)}


@cache
def must_step_out(line: tuple[int, ...]) -> int:
    """Those that stay must be in rising order. To count the pairs that are out of order would overestimate."""
    longest: list[int] = []  # of the rising runs that end at each tile
    for home in line:
        before = [length for other, length in zip(line, longest, strict=False) if other < home]
        longest.append(1 + max(before, default=0))
    return len(line) - max(longest)


def errands(position: Cell, stops: Cells, maze: Cells) -> int:
    """The way to the nearest stop, plus the shortest tree that joins all the stops."""
    if not stops:
        return 0
    return min(distances(stop, maze)[position] for stop in stops) + spanning_tree(stops, maze)


@cache
def spanning_tree(stops: Cells, maze: Cells) -> int:
    """Prim's algorithm. The position is left out, since one move could shorten several of its branches at once."""
    first, *others = stops
    gaps = {stop: distances(first, maze)[stop] for stop in others}  # from the tree so far
    length = 0
    while gaps:
        nearest = min(gaps, key=lambda stop: gaps[stop])
        length += gaps.pop(nearest)
        gaps = {stop: min(gap, distances(nearest, maze)[stop]) for stop, gap in gaps.items()}
    return length


@cache
def distances(source: Cell, maze: Cells) -> dict[Cell, int]:
    found = {source: 0}
    queue = deque([source])
    while queue:
        x, y = queue.popleft()
        for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if cell in maze and cell not in found:
                found[cell] = found[x, y] + 1
                queue.append(cell)
    return found

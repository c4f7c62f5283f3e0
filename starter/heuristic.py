"""Two estimates for A*. This is the only file that you must change; HANDOUT-heuristic.md has the rules."""

Board = tuple[int, ...]
Cell = tuple[int, int]


def tiles(board: Board, goal: Board, columns: int) -> float:
    """At least how many moves turn the board into the goal? Both are in reading order, and 0 is the blank."""
    raise NotImplementedError("tiles is not written yet")


def errands(position: Cell, stops: frozenset[Cell], maze: frozenset[Cell]) -> float:
    """At least how many moves visit all the stops? A cell is (x, y), and the maze is the set of open cells."""
    raise NotImplementedError("errands is not written yet")

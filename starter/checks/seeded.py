"""Problems too large to spell out. A seed and a size stand for each."""

from typing import NamedTuple

from puzzles.dice import Dice
from puzzles.euclidean import EuclideanMap
from puzzles.graph import Graph
from puzzles.tiles import scrambled
from solvers import Problem


class SeededMap(NamedTuple):
    seed: int
    nodes: int
    wall_percent: int

    def problem(self) -> Problem:
        return EuclideanMap(self.seed, self.nodes, self.wall_percent / 100)

    def spec(self) -> str:
        return f"map_{self.seed}_{self.nodes}_{self.wall_percent}"

    def __str__(self) -> str:
        return f"a map of {self.nodes:,} nodes" + (" with a wall" if self.wall_percent else "")


class SeededBoard(NamedTuple):
    seed: int
    rows: int
    columns: int
    moves: int

    def problem(self) -> Problem:
        return scrambled(*self)

    def spec(self) -> str:
        return f"board_{self.seed}_{self.rows}_{self.columns}_{self.moves}"

    def __str__(self) -> str:
        return f"a {self.rows} by {self.columns} board"


class Corridor(NamedTuple):
    """One long route, for a search that recurses or counts its turns."""

    seed: int
    steps: int

    def problem(self) -> Problem:
        dice, last = Dice(self.seed), self.steps + 1
        edges = [(n, n + 1, dice.between(3, 9)) for n in range(1, last)]
        estimates = {n: (3 * (last - n), 3 * (n - 1)) for n in range(1, last + 1)}
        return Graph(edges, 1, last, estimates=estimates)

    def spec(self) -> str:
        return f"corridor_{self.seed}_{self.steps}"

    def __str__(self) -> str:
        return f"a corridor of {self.steps:,} steps"

"""Scrambled sliding-tiles boards of several shapes."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import NamedTuple

from midway.problems.family import Draw, Family, Sizes, first_fair, from_numbers
from midway.problems.styles import A_STAR, BREADTH_FIRST, LEAST_COST
from puzzles.tiles import scrambled
from solvers import Problem

SHAPES = [(3, 3), (2, 3), (3, 4), (3, 3), (4, 2), (4, 4)]
# Estimates let astar go deeper.
SCRAMBLES = {"board_moves": (BREADTH_FIRST, LEAST_COST), "astar_board_moves": (A_STAR,)}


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


def draws(sizes: Sizes, seed: int) -> Iterator[Draw]:
    for at, (rows, columns) in zip(range(sizes["boards"]), cycle(SHAPES)):
        for key, styles in SCRAMBLES.items():
            make = partial(SeededBoard, rows=rows, columns=columns, moves=sizes[key])
            yield first_fair(make, seed, key, at)._replace(styles=styles)


BOARDS = Family("random", draws, {"board": partial(from_numbers, SeededBoard)}, ("boards", *SCRAMBLES))

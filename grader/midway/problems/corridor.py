"""A route that is too long for recursion."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from midway.problems.family import Draw, Family, Sizes, case_seed, check_size, from_numbers
from puzzles.dice import Dice
from puzzles.graph import Graph
from solvers import Problem


class Corridor(NamedTuple):
    """One long route, for a search that recurses or counts its turns."""

    seed: int
    size: int

    def problem(self) -> Problem:
        check_size(self.size, least=1)
        dice, last = Dice(self.seed), self.size + 1
        edges = [(n, n + 1, dice.between(3, 9)) for n in range(1, last)]
        estimates = {n: (3 * (last - n), 3 * (n - 1)) for n in range(1, last + 1)}
        return Graph(edges, 1, last, estimates=estimates)

    def spec(self) -> str:
        return f"corridor_{self.seed}_{self.size}"

    def __str__(self) -> str:
        return f"a corridor of {self.size:,} steps"


def draws(sizes: Sizes, seed: int) -> Iterator[Draw]:
    corridor = Corridor(case_seed(seed, "corridor"), sizes["corridor_steps"])
    yield Draw(corridor, corridor.seed, corridor.problem(), sent_whole=True)


CORRIDOR = Family("traps", draws, {"corridor": partial(from_numbers, Corridor)}, ("corridor_steps",))

"""Random maps, every second one with a wall."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from midway.problems.family import Draw, Family, Sizes, first_fair, from_numbers
from puzzles.euclidean import EuclideanMap
from solvers import Problem

WALL_PERCENT = 60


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


def draws(sizes: Sizes, seed: int) -> Iterator[Draw]:
    for sort in ("large", "small"):  # a run that is cut short has then seen the most telling one
        for at in range(sizes[f"{sort}_maps"]):
            make = partial(SeededMap, nodes=sizes[f"{sort}_map_nodes"], wall_percent=0 if at % 2 else WALL_PERCENT)
            yield first_fair(make, seed, f"{sort}_map", at)


MAPS = Family(
    "random",
    draws,
    {"map": partial(from_numbers, SeededMap)},
    ("small_maps", "small_map_nodes", "large_maps", "large_map_nodes"),
)

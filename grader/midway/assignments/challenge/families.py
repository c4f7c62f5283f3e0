"""The six families on which entries are scored. Each is a `make(seed) -> Problem`, as an instructor's own is."""

from collections.abc import Callable
from typing import NamedTuple

from midway.problems.family import Recipe
from midway.problems.shuffled import Shuffled
from puzzles.dice import Dice
from puzzles.euclidean import EuclideanMap
from puzzles.grain import rounded_up
from puzzles.pancakes import Pancakes
from puzzles.tiles import scrambled
from solvers import Problem

NODES = 400


class SlowRoads(EuclideanMap):
    """A map whose roads cost from 1 to 3 times their length, so that the straight-line estimates are poor."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed + 1)
        self._slowness: dict[tuple[int, int], float] = {}
        super().__init__(seed, NODES)

    def _length(self, a: int, b: int) -> float:
        slowness = self._slowness.setdefault((min(a, b), max(a, b)), 1 + 2 * self._dice.fraction())
        return rounded_up(super()._length(a, b) * slowness)


def open_map(seed: int) -> Problem:
    return EuclideanMap(seed, NODES)


def walled_map(seed: int) -> Problem:
    return EuclideanMap(seed, NODES, 0.6)


def eight_puzzle(seed: int) -> Problem:
    return scrambled(seed, 3, 3, 22)


def fifteen_puzzle(seed: int) -> Problem:
    return scrambled(seed, 4, 4, 24)


def pancakes(seed: int) -> Problem:
    return Pancakes(Dice(seed).shuffled(range(8)), blind=2)


class ScoredFamily(NamedTuple):
    name: str
    make: Callable[[int], Problem]
    instances: int


# Each family's key is the first word of its specs.
# With this many instances, entries a tenth apart keep their order under any seed.
SCORED = {
    "open": ScoredFamily("maps", open_map, 30),
    "walled": ScoredFamily("walled maps", walled_map, 20),
    "slow": ScoredFamily("slow roads", SlowRoads, 20),
    "eight": ScoredFamily("8-puzzles", eight_puzzle, 50),
    "fifteen": ScoredFamily("15-puzzles", fifteen_puzzle, 50),
    "pancakes": ScoredFamily("pancakes", pancakes, 30),
}


class Instance(NamedTuple):
    kind: str
    seed: int

    def problem(self) -> Problem:
        return Shuffled(SCORED[self.kind].make(self.seed), self.seed)

    def spec(self) -> str:
        return f"{self.kind}_{self.seed}"

    def __str__(self) -> str:
        return f"one of the {SCORED[self.kind].name}"


def read_instance(spec: str) -> Recipe:
    kind, seed = spec.split("_")
    return Instance(kind, int(seed))

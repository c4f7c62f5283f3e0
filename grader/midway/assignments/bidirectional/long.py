"""Long cases, for a search that gives up after some number of turns, candidates or waiting nodes.

No such number is safe, but only a case that goes past it can show that.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from midway.problems.family import LEAST_ROOT_ESTIMATE, Draw, Family, Sizes, case_seed, check_size, from_numbers
from puzzles.graph import Graph

MARGIN = 25  # added to the rubric's number, since searches count their first and last few turns differently


class Road(NamedTuple):
    """A chain of unit steps. With `direct`, a dear edge beside it is a candidate from the second turn on."""

    size: int
    direct: int

    def problem(self) -> Graph:
        check_size(self.size)
        stops = ["S", *(f"N{n}" for n in range(1, self.size)), "G"]
        edges = [(a, b, 1) for a, b in pairwise(stops)] + [("S", "G", 2 * self.size)] * bool(self.direct)
        # Estimates that see only a few steps far, so that astar too must work from both ends.
        near = range(LEAST_ROOT_ESTIMATE)
        ahead = {stops[n]: LEAST_ROOT_ESTIMATE - n for n in near}
        behind = {stops[-1 - n]: LEAST_ROOT_ESTIMATE - n for n in near}
        return Graph(edges, "S", "G", estimates={s: (ahead.get(s, 0), behind.get(s, 0)) for s in ahead | behind})

    def spec(self) -> str:
        return f"road_{self.size}_{self.direct}"

    def __str__(self) -> str:
        return f"a road of {self.size:,} steps"


class Crowd(NamedTuple):
    """A graph with many costly routes, each of which becomes a candidate before the best route does.

    With `improving`, each is better than the one before; otherwise each is worse.
    """

    size: int
    improving: int

    def problem(self) -> Graph:
        check_size(self.size)
        ramp, dear = self.size + LEAST_ROOT_ESTIMATE, 10 * self.size
        edges = [("S", "A", ramp), ("A", "B", 1), ("B", "C", 1), ("C", "G", ramp)]
        for n in range(self.size):
            edges += [("S", f"N{n + 1}", LEAST_ROOT_ESTIMATE + n), (f"N{n + 1}", "G", dear - 2 * n * self.improving)]
        return Graph(edges, "S", "G", estimates={"S": (LEAST_ROOT_ESTIMATE, 0), "G": (0, LEAST_ROOT_ESTIMATE)})

    def spec(self) -> str:
        return f"crowd_{self.size}_{self.improving}"

    def __str__(self) -> str:
        return f"a graph with {self.size:,} dear routes"


class Fan(NamedTuple):
    """A graph whose roots have very many neighbours, all too costly to expand, beside one short best route."""

    size: int

    def problem(self) -> Graph:
        check_size(self.size)
        edges = [("S", "G", 9)]  # first, so that bfs stops before it comes to the many
        for n in range(1, self.size + 1):
            edges += [("S", f"N{n}", 20), (f"N{n}", "G", 20)]
        edges += [("S", "A", 2), ("A", "B", 1), ("B", "G", 2)]  # last, so that a queue which is full turns them away
        # A and B have exact estimates, so that under astar too both roots are expanded before either of them.
        estimates = {"S": (LEAST_ROOT_ESTIMATE, 0), "A": (3, 2), "B": (2, 3), "G": (0, LEAST_ROOT_ESTIMATE)}
        return Graph(edges, "S", "G", estimates=estimates)

    def spec(self) -> str:
        return f"fan_{self.size}"

    def __str__(self) -> str:
        return f"a graph whose start and goal have {self.size:,} dear neighbours"


def draws(sizes: Sizes, seed: int) -> Iterator[Draw]:
    """Yields the roads and crowds.

    bfs gets only the plain road: its first candidate is a best one, so it can give up too soon only before that.
    """
    steps, routes = sizes["long_turns"] + MARGIN, sizes["long_candidates"] + MARGIN
    weighted = ("cost", "astar")
    recipes: list[tuple[Road | Crowd, tuple[str, ...]]] = [
        (Road(steps, 0), ("bfs",)),
        (Road(steps, 1), weighted),
        (Crowd(routes, 0), weighted),
        (Crowd(routes, 1), weighted),
    ]
    for recipe, styles in recipes:
        yield Draw(recipe, case_seed(seed, recipe.spec()), recipe.problem(), styles, sent_whole=True)


def fans(sizes: Sizes, seed: int) -> Iterator[Draw]:
    fan = Fan(sizes["long_turns"] + MARGIN)
    yield Draw(fan, case_seed(seed, fan.spec()), fan.problem())


READERS = {"road": partial(from_numbers, Road), "crowd": partial(from_numbers, Crowd)}
LONG = Family("long", draws, READERS, ("long_turns", "long_candidates"))
WIDE = Family("long", fans, {"fan": partial(from_numbers, Fan)}, ("long_turns",))

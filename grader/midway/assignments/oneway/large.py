"""How large a case may be: shallow enough for a recursive dfs, and wide enough for a search that gives up."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from midway.problems.family import Draw, Family, Sizes, case_seed, check_size, from_numbers
from puzzles.graph import Graph

MAX_DFS_STATES = 251  # even at three calls for each state, that is within Python's default recursion limit of 1,000
MARGIN = 25  # added to the rubric's number, since searches count their first and last few turns differently
LONG_TURNS = 1000  # a right search that scans lists gets through this many expansions in time
BETWEEN_TURNS = 2500  # such a search often gets through this many, so it is still caught if it gives up sooner
NOT_DFS = ("bfs", "cost", "astar")


def within_recursion(family: Family) -> Family:
    """Returns the family with dfs left out of any problem in which it could recurse too deep."""
    return family._replace(draws=partial(shallow_draws, family))


def shallow_draws(family: Family, sizes: Sizes, seed: int) -> Iterator[Draw]:
    """Yields a family's draws, with dfs left out of the deep ones.

    The small ones come first, so that a search which is too slow for the others still leaves an example.
    """
    for draw in sorted(family.draws(sizes, seed), key=is_deep):
        yield draw._replace(styles=draw.styles or NOT_DFS) if is_deep(draw) else draw


def is_deep(draw: Draw) -> bool:
    return not isinstance(draw.problem, Graph) or len(draw.problem.states()) > MAX_DFS_STATES


class DeadEnds(NamedTuple):
    """A graph whose start has very many successors. Only the first, or only the last, leads on to the goal."""

    size: int
    last: int

    def problem(self) -> Graph:
        check_size(self.size)
        # They all end at D, so that they can be drawn as one edge.
        dead_ends = [edge for n in range(1, self.size + 1) for edge in (("S", f"N{n}", 1), (f"N{n}", "D", 1))]
        route = [("S", "A", 2), ("A", "B", 1), ("B", "G", 1)]
        return Graph(dead_ends + route if self.last else route + dead_ends, "S", "G")

    def spec(self) -> str:
        return f"fan_{self.size}_{self.last}"

    def __str__(self) -> str:
        return f"a graph with {self.size:,} dead ends"


def fans(sizes: Sizes, seed: int) -> Iterator[Draw]:
    return (fan_draw(min(sizes["long_turns"], LONG_TURNS), last, seed) for last in (0, 1))


def huge_fans(sizes: Sizes, seed: int) -> Iterator[Draw]:
    """Yields the fans of more than LONG_TURNS dead ends, if the rubric asks for them.

    Only dfs can avoid the dead ends by the order of the edges, so only dfs gets each fan in both orders.
    """
    for turns in sorted({min(sizes["long_turns"], BETWEEN_TURNS), sizes["long_turns"]}):
        if turns > LONG_TURNS:
            yield fan_draw(turns, 0, seed)._replace(styles=("dfs",), sent_whole=True)
            yield fan_draw(turns, 1, seed)._replace(sent_whole=True)


def fan_draw(turns: int, last: int, seed: int) -> Draw:
    fan = DeadEnds(turns + MARGIN, last)
    return Draw(fan, case_seed(seed, fan.spec()), fan.problem())


FANS = Family("long", fans, {"fan": partial(from_numbers, DeadEnds)}, ("long_turns",))
HUGE_FANS = Family("huge", huge_fans, {}, ("long_turns",))

"""The graphs of the sheets on a student's own search."""

from itertools import combinations, groupby
from typing import TypeAlias

from midway.instructor.quiz.numbered import SHAPES, random_graph
from midway.problems.smallgraph import Arc, SmallGraph, least_sums, neighbours
from puzzles.dice import Dice

Edge: TypeAlias = tuple[str, str, int]  # two-way

SMALL_SHAPES = [shape for shape in SHAPES if "5" not in shape]  # of five or six states
COSTS = range(2, 10)
ADDED_COSTS = range(1, 6)


def dealt_graph(dice: Dice, with_estimates: bool) -> SmallGraph:
    graph = two_way([*random_graph(dice.pick(SMALL_SHAPES), dice, COSTS).edges()])
    return graph._replace(hints=hints(graph, 1 / 2)) if with_estimates else graph


def two_way(arcs: list[Arc]) -> SmallGraph:
    """Each state's neighbours come in alphabetical order, as the sheet says."""
    return SmallGraph(tuple(sorted({*arcs, *((b, a, cost) for a, b, cost in arcs)})))


def hints(graph: SmallGraph, share: float) -> tuple[tuple[str, float, float], ...]:
    """Estimates that are this share of the true distances."""
    table = neighbours(graph.states(), graph.arcs)
    to_goal, to_start = (least_sums({end: 0}, table) for end in ("G", "S"))
    return tuple((name, int(to_goal[name] * share), int(to_start[name] * share)) for name in graph.states())


def disguised(graph: SmallGraph, style: str) -> SmallGraph:
    """The same graph, but for what should make no difference. An answer that this changes is not fair to ask for.

    That is the estimates, if the sheet has none, and under cost and astar the order of neighbours, which settles ties.
    """
    arcs = graph.arcs[::-1] if style in ("cost", "astar") else graph.arcs
    return SmallGraph(arcs, graph.hints or hints(graph, 1))


def absent_edges(graph: SmallGraph) -> list[Edge]:
    joined = {arc[:2] for arc in graph.arcs} | {("G", "S")}
    pairs = [pair for pair in combinations(sorted(graph.states()), 2) if pair not in joined]
    return [(a, b, cost) for a, b in pairs for cost in ADDED_COSTS]


def with_edge(graph: SmallGraph, edge: Edge) -> SmallGraph:
    return two_way([*graph.arcs, edge])


def spelled_edges(edges: list[Edge]) -> str:
    by_ends = groupby(edges, key=lambda edge: edge[:2])
    each = (f"{a}-{b} at cost {' or '.join(str(cost) for _, _, cost in some)}" for (a, b), some in by_ends)
    return "Any one of: " + "; ".join(each)

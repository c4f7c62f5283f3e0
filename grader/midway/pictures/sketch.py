"""Abbreviates a long graph, by drawing each long chain and each crowd of similar routes as one edge."""

from collections import defaultdict
from collections.abc import Collection
from typing import TypeAlias

from midway.base.text import number
from puzzles.graph import Edge, Graph
from solvers import State

Chain: TypeAlias = list[Edge]  # with no choice along the way

LONG_CHAIN = 5  # steps
LARGE_CROWD = 4  # routes


class Sketch(Graph):
    def __init__(self, graph: Graph, kept: Collection[State] = ()) -> None:
        """The states in `kept` are drawn, even in the middle of a chain."""
        self.labels: dict[Edge, str] = {}  # of the edges that stand for many
        self.hidden: dict[Edge, list[State]] = {}  # the states that each of those edges passes over
        self.drawn_as: dict[Edge, Edge] = {}
        for routes in like_routes(graph, kept):
            if len(routes) >= LARGE_CROWD and len(routes[0]) > 1:
                self._abbreviate(routes, crowd_label(routes))
                continue
            for route in routes:
                if len(route) >= LONG_CHAIN:
                    self._abbreviate([route], chain_label(route))
                else:
                    self.drawn_as.update((edge, edge) for edge in route)
        super().__init__(dict.fromkeys(self.drawn_as.values()), graph.start, graph.goal, estimates=graph.estimates)

    def _abbreviate(self, routes: list[Chain], label: str) -> None:
        whole = Edge(routes[0][0].source, routes[0][-1].target, min(map(cost, routes)))
        self.labels[whole] = label
        self.hidden.setdefault(whole, []).extend(edge.target for route in routes for edge in route[:-1])
        self.drawn_as.update((edge, whole) for route in routes for edge in route)


def like_routes(graph: Graph, kept: Collection[State]) -> list[list[Chain]]:
    """Returns every route from one junction to the next, grouped by its ends and its number of steps."""

    def is_junction(state: State) -> bool:
        is_end = state in (graph.start, graph.goal, *kept)
        return is_end or len(graph.successors(state)) != 1 or len(graph.predecessors(state)) != 1

    groups = defaultdict(list)
    for first in (edge for edge in graph.edges() if is_junction(edge.source)):
        route = [first]
        while not is_junction(here := route[-1].target):
            route.append(Edge(here, *graph.successors(here)[0][1:]))
        groups[first.source, here, len(route)].append(route)
    return list(groups.values())


def cost(route: Chain) -> float:
    return sum(edge.cost for edge in route)


def chain_label(route: Chain) -> str:
    least, most = min(edge.cost for edge in route), max(edge.cost for edge in route)
    label = f"{len(route):,} steps of {number(least)}"
    return label if least == most else f"{label} to {number(most)}, {number(cost(route))} in all"


def crowd_label(routes: list[Chain]) -> str:
    """Labels a crowd of routes. It gives the first route's cost and the last's, to show whether they rise or fall."""
    first, last = number(cost(routes[0])), number(cost(routes[-1]))
    costs = first if first == last else f"{first} to {last}"
    return f"{len(routes):,} routes of {len(routes[0])} steps, costing {costs}"

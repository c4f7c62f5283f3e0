"""A problem with one more edge: the one that a search could not have seen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from midway.judging.proof import cheapest_edge
from midway.problems.family import Recipe
from midway.problems.variant import Variant
from puzzles.graph import Edge
from solvers import Problem, State, Step

JOINT = "_plus_"


class WithEdge(NamedTuple):
    """The recipe for a problem with one added edge.

    States cannot in general be written down, so each end of the edge is given as the neighbours to take from a root.
    """

    base: Recipe
    to_source: tuple[int, ...]  # places among the successors, from the start
    to_target: tuple[int, ...]  # places among the predecessors, from the goal

    def problem(self) -> "Patched":
        base = self.base.problem()
        source = follow(base.start, self.to_source, base.successors)
        return Patched(base, source, follow(base.goal, self.to_target, base.predecessors))

    def spec(self) -> str:
        routes = ("r" + ".".join(map(str, route)) for route in (self.to_source, self.to_target))
        return self.base.spec() + JOINT + "_".join(routes)

    def __str__(self) -> str:
        return f"{self.base} and one more edge"


def read_with_edge(base: Recipe, routes: str) -> WithEdge:
    to_source, to_target = (tuple(map(int, filter(None, route[1:].split(".")))) for route in routes.split("_"))
    return WithEdge(base, to_source, to_target)


def follow(state: State, route: Iterable[int], neighbours: Callable[[State], Iterable[Step]]) -> State:
    for place in route:
        state = list(neighbours(state))[place][1]
    return state


def route_to(state: State, root: State, shown: Mapping[State, Sequence[Step]]) -> tuple[int, ...]:
    """Returns the route that `follow` would take from `root` to `state`, over the steps that a front was shown."""
    came_by: dict[State, tuple[State, int]] = {root: (root, 0)}
    reached = [root]
    for source in reached:
        for place, (_, onto, _) in enumerate(shown.get(source, ())):
            if onto not in came_by:
                came_by[onto] = source, place
                reached.append(onto)
    route = []
    while state != root:
        state, place = came_by[state]
        route.append(place)
    return tuple(reversed(route))


class Patched(Variant):
    def __init__(self, base: Problem, source: State, target: State) -> None:
        super().__init__(base)
        self.edge = Edge(source, target, cheapest_edge(base, source, target))

    def successors(self, state: State) -> list[Step]:
        added = [(self.edge, self.edge.target, self.edge.cost)] if state == self.edge.source else []
        return [*self.base.successors(state), *added]

    def predecessors(self, state: State) -> list[Step]:
        added = [(self.edge, self.edge.source, self.edge.cost)] if state == self.edge.target else []
        return [*self.base.predecessors(state), *added]

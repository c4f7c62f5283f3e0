"""Shortest paths in a weighted graph. Edges are one-way, and may be parallel, be loops or cost 0."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from solvers import Problem, ProblemError, State, Step


class Edge(NamedTuple):
    """Also the action that follows it."""

    source: State
    target: State
    cost: float


class Graph(Problem):
    """`estimates` maps a state to (estimate to the goal, estimate to the start); the default is 0."""

    def __init__(
        self,
        edges: Iterable[tuple[State, State, float]],
        start: State,
        goal: State,
        directed: bool = True,
        estimates: Mapping[State, tuple[float, float]] | None = None,
    ) -> None:
        self.start = start
        self.goal = goal
        self.estimates = estimates or {}
        leaving: dict[State, list[Edge]] = {}
        entering: dict[State, list[Edge]] = {}
        for edge in checked_edges(edges, directed):
            leaving.setdefault(edge.source, []).append(edge)
            entering.setdefault(edge.target, []).append(edge)
        # Built state by state, so that each one's steps lie together in memory, which makes searches quicker.
        self._out: dict[State, Sequence[Step]] = {
            state: tuple([(e, e.target, e.cost) for e in group]) for state, group in leaving.items()
        }
        self._in: dict[State, Sequence[Step]] = {
            state: tuple([(e, e.source, e.cost) for e in group]) for state, group in entering.items()
        }

    def states(self) -> list[State]:
        return list(dict.fromkeys([self.start, self.goal, *self._out, *self._in]))

    def edges(self) -> list[Edge]:
        return [Edge(source, target, cost) for source, steps in self._out.items() for _, target, cost in steps]

    def successors(self, state: State) -> Sequence[Step]:
        return self._out.get(state, ())

    def predecessors(self, state: State) -> Sequence[Step]:
        return self._in.get(state, ())

    def estimateToGoal(self, state: State) -> float:
        return self.estimates.get(state, (0, 0))[0]

    def estimateToStart(self, state: State) -> float:
        return self.estimates.get(state, (0, 0))[1]


def checked_edges(edges: Iterable[tuple[State, State, float]], directed: bool) -> Iterator[Edge]:
    for source, target, cost in edges:
        if not 0 <= cost < math.inf:
            raise ProblemError(f"the edge from {source} to {target} costs {cost}; it must be 0 or more")
        yield Edge(source, target, cost)
        if not directed and source != target:
            yield Edge(target, source, cost)

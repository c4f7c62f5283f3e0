"""Shortest paths in a weighted graph. Edges are one-way, and may be parallel, loops or free."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from puzzles.errors import InputError
from solvers import Problem, State, Step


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
        self._out: dict[State, list[Step]] = {}
        self._in: dict[State, list[Step]] = {}
        for source, target, cost in edges:
            self._connect(source, target, cost)
            if not directed and source != target:
                self._connect(target, source, cost)

    def _connect(self, source: State, target: State, cost: float) -> None:
        if not 0 <= cost < math.inf:
            raise InputError(f"the edge from {source} to {target} costs {cost}; it must be 0 or more")
        edge = Edge(source, target, cost)
        self._out.setdefault(source, []).append((edge, target, cost))
        self._in.setdefault(target, []).append((edge, source, cost))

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

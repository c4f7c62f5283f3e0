"""Finds the right answer to a case, with a forward and a backward reference search.

Graded costs and estimates are multiples of puzzles.grain.GRAIN, so their sums are exact and are compared as they are.
"""

import math
from typing import NamedTuple

from midway.base.errors import GraderFault
from midway.problems.reference import ReferenceSearch, path_to, reference_search
from solvers import Path, Problem, State


class Optimum(NamedTuple):
    length: float  # edges under bfs, else cost; infinite if there is no path
    path: Path | None
    ahead: dict[State, float]  # the value of each state that the forward search expanded
    behind: dict[State, float]  # the same for the backward search

    @property
    def reference_effort(self) -> int:
        """The number of states that the two reference searches expanded, added together."""
        return len(self.ahead) + len(self.behind)


def find_optimum(problem: Problem, style: str) -> Optimum:
    return optimum_of(problem, style, reference_search(problem, style, True), reference_search(problem, style, False))


def optimum_of(problem: Problem, style: str, forward: ReferenceSearch, backward: ReferenceSearch) -> Optimum:
    length, other = forward.values.get(problem.goal, math.inf), backward.values.get(problem.start, math.inf)
    if length != other:
        raise GraderFault(f"under {style}, the forward and backward optima differ: {length} and {other}")
    path = path_to(problem.goal, forward) if length < math.inf else None
    return Optimum(length, path, forward.values, backward.values)

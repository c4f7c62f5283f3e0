"""A problem that tells of each request for neighbours, so that a search with no front can be watched too."""

from collections.abc import Callable
from typing import Any

from solvers import CutOff, Problem, State, Step


class TracedProblem(Problem):
    def __init__(self, problem: Problem, tell: Callable[[State, bool, list[Step]], None], cap: int) -> None:
        self.problem = problem
        self.start, self.goal = problem.start, problem.goal
        self.expanded: set[tuple[State, bool]] = set()
        self._cap = cap
        self._tell = tell

    def __getattr__(self, name: str) -> Any:
        """Forwards any other attribute to the wrapped problem."""
        return getattr(object.__getattribute__(self, "problem"), name)

    def successors(self, state: State) -> list[Step]:
        return self._told(state, True, list(self.problem.successors(state)))

    def predecessors(self, state: State) -> list[Step]:
        return self._told(state, False, list(self.problem.predecessors(state)))

    def estimateToGoal(self, state: State) -> float:
        return self.problem.estimateToGoal(state)

    def estimateToStart(self, state: State) -> float:
        return self.problem.estimateToStart(state)

    def solvable(self) -> bool:
        return self.problem.solvable()

    def describe(self, state: State) -> str:
        return self.problem.describe(state)

    def _told(self, state: State, forward: bool, steps: list[Step]) -> list[Step]:
        self.expanded.add((state, forward))
        if len(self.expanded) > self._cap:
            raise CutOff(f"cut off after {self._cap:,} nodes")
        self._tell(state, forward, steps)
        return steps

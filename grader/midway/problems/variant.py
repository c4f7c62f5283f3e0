"""A problem that is another one with other edges."""

from solvers import Problem, State


class Variant(Problem):
    """It has the base's ends, estimates and names. A subclass gives the neighbours."""

    def __init__(self, base: Problem) -> None:
        self.start, self.goal = base.start, base.goal
        self.base = base

    def estimateToGoal(self, state: State) -> float:
        return self.base.estimateToGoal(state)

    def estimateToStart(self, state: State) -> float:
        return self.base.estimateToStart(state)

    def describe(self, state: State) -> str:
        return self.base.describe(state)

"""The base class for a problem that is another problem with different edges."""

from solvers import Problem, State


class Variant(Problem):
    """A problem with the start, goal, estimates and state names of `base`. A subclass gives the neighbours."""

    def __init__(self, base: Problem) -> None:
        self.start, self.goal = base.start, base.goal
        self.base = base

    def estimateToGoal(self, state: State) -> float:
        return self.base.estimateToGoal(state)

    def estimateToStart(self, state: State) -> float:
        return self.base.estimateToStart(state)

    def describe(self, state: State) -> str:
        return self.base.describe(state)

"""Makes any problem keep the promises of the built-in families: exact sums, and a style that shows at the roots.

A file may tell the style from the two roots' values. That needs the roots to share an estimate of at least
LEAST_ROOT_ESTIMATE, which a problem without estimates, or with a very cheap best path, does not give.
"""

import math
from collections.abc import Iterable

from midway.problems import styles
from midway.problems.family import LEAST_ROOT_ESTIMATE
from midway.problems.reference import reference_search
from puzzles.grain import GRAIN, rounded, rounded_up
from solvers import Problem, State, Step

HEADROOM = 2**12  # a sum this many times the longest path that a reference search sees is still exact


class Normalised(Problem):
    """Wraps a problem so that its sums are exact and its roots' estimates are large enough.

    Costs are scaled up by a power of ten if need be, and rounded up. Estimates are raised near the roots.
    """

    def __init__(self, base: Problem) -> None:
        self.base, self.start, self.goal = base, base.start, base.goal
        references = [reference_search(base, styles.LEAST_COST, forward) for forward in (True, False)]
        optimum = references[0].values.get(base.goal, math.inf)
        self._scale = 1
        while 0 < optimum * self._scale < LEAST_ROOT_ESTIMATE:
            self._scale *= 10
        longest = max(length for each in references for length in each.lengths.values()) * self._scale
        self._grain = min(1, max(GRAIN, math.ulp(longest) * HEADROOM))
        self._from_start, self._to_goal = (
            reference_search(self, styles.LEAST_COST, forward).values for forward in (True, False)
        )
        own = self._rounded(max(base.estimateToGoal(base.start), base.estimateToStart(base.goal)))
        self._root = max(own, LEAST_ROOT_ESTIMATE) if optimum else 0

    def successors(self, state: State) -> list[Step]:
        return self._scaled(self.base.successors(state))

    def predecessors(self, state: State) -> list[Step]:
        return self._scaled(self.base.predecessors(state))

    def estimateToGoal(self, state: State) -> float:
        return self._raised(self.base.estimateToGoal(state), self._from_start.get(state, math.inf))

    def estimateToStart(self, state: State) -> float:
        return self._raised(self.base.estimateToStart(state), self._to_goal.get(state, math.inf))

    def describe(self, state: State) -> str:
        return self.base.describe(state)

    def _scaled(self, steps: Iterable[Step]) -> list[Step]:
        """Scales the steps' costs and rounds them up, so that no edge becomes cheaper than the estimates allow."""
        return [(action, state, rounded(rounded_up(cost * self._scale, self._grain))) for action, state, cost in steps]

    def _rounded(self, estimate: float) -> float:
        return rounded(float(estimate * self._scale), self._grain)

    def _raised(self, estimate: float, from_root: float) -> float:
        """Returns the greater of `estimate` and the root's estimate less the distance from that root.

        Both are consistent, so the greater of the two is too.
        """
        return max(self._rounded(estimate), self._root - from_root)

"""What one front must hold, rebuilt from the expansions that the referee saw."""

import math
from heapq import heappop, heappush

from midway.problems import styles
from solvers import Problem, State, Step


class RebuiltFront:
    """One front of a search, as the grader rebuilds it.

    Under bfs, both a length and a value are a depth, so any order within a layer is a tie.
    """

    def __init__(self, problem: Problem, style: str, forward: bool) -> None:
        self.name = "forward" if forward else "backward"
        self.root = problem.start if forward else problem.goal
        self.lengths: dict[State, float] = {}  # the least from the root, over the edges shown in this direction
        self.values: dict[State, float] = {}
        self.expanded: dict[State, list[Step]] = {}
        self._counts_edges = styles.counts_edges(style)
        estimate = problem.estimateToGoal if forward else problem.estimateToStart
        self._estimate = estimate if styles.adds_estimate(style) else None
        self._queue: list[tuple[float, int, State]] = []
        self._pushed = 0
        self._reach(self.root, 0)

    def expand(self, state: State, steps: list[Step]) -> None:
        lengths, expanded = self.lengths, self.expanded
        expanded[state] = steps
        sources = [state] if state in lengths else []
        for source in sources:  # the list grows only if an out-of-order search finds a better way to an expanded state
            so_far = lengths[source]
            for _, onto, cost in expanded[source]:
                length = so_far + (1 if self._counts_edges else cost)
                if length < lengths.get(onto, math.inf):
                    self._reach(onto, length)
                    if onto in expanded:
                        sources.append(onto)

    def waiting(self, other: "RebuiltFront") -> tuple[float, int, State]:
        """Returns the queue entry of least value that is still owed an expansion.

        A state that `other` has expanded is owed none, since a search may pop it without expanding it.
        """
        queue = self._queue
        while queue and (queue[0][2] in self.expanded or queue[0][2] in other.expanded):
            heappop(queue)
        return queue[0] if queue else (math.inf, 0, None)

    def unexpanded(self) -> list[State]:
        return [state for state in self.lengths if state not in self.expanded]

    def _reach(self, state: State, length: float) -> None:
        self.lengths[state] = length
        self.values[state] = value = length + self._estimate(state) if self._estimate else length
        self._pushed += 1
        heappush(self._queue, (value, self._pushed, state))

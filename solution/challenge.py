"""The challenge: the model entry.

Take an open state from each side. Any path through both is at least as long as their pair's bound, and a
search must expand one state of every pair whose bound is below the optimum. So the pairs with the least
bounds have to be dealt with, but from either end. Each turn looks at those pairs, and works on the side
that has fewer states among them. Within that side it follows the order of BAE* (Sadhukhan, 2013).
"""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from solvers import Action, GenericSolver, Path, State, Step

# On a map hardly any two bounds are equal. Looking this far past the least shows which side is thinner.
LOOKAHEAD = 1.025


class Numbers(NamedTuple):
    """All that a bound needs to know of a state."""

    cost: float
    value: float  # the cost plus the estimate of the rest
    error: float  # by how much the estimate back to the root falls short of the cost


class Side:
    def __init__(
        self,
        root: State,
        neighbours: Callable[[State], Iterable[Step]],
        estimate_ahead: Callable[[State], float],
        estimate_back: Callable[[State], float],
    ) -> None:
        self.neighbours, self.estimate_ahead, self.estimate_back = neighbours, estimate_ahead, estimate_back
        self.cost: dict[State, float] = {}
        self.link: dict[State, tuple[Action, State]] = {}  # one step nearer the root
        self.open: dict[Numbers, dict[State, None]] = {}  # states with equal numbers share their bounds
        self.bound: dict[Numbers, float] = {}  # as last worked out; it can only have risen since
        self.add(root, 0)

    def numbers(self, state: State) -> Numbers:
        cost = self.cost[state]
        return Numbers(cost, cost + self.estimate_ahead(state), cost - self.estimate_back(state))

    def add(self, state: State, cost: float) -> None:
        if state in self.cost:
            self.remove(state, self.numbers(state))
        self.cost[state] = cost
        numbers = self.numbers(state)
        self.open.setdefault(numbers, {})[state] = None
        self.bound.setdefault(numbers, numbers.value)

    def remove(self, state: State, numbers: Numbers) -> None:
        self.open.get(numbers, {}).pop(state, None)
        if not self.open.get(numbers, True):
            del self.open[numbers], self.bound[numbers]

    def expand(self, numbers: Numbers) -> Iterator[State]:
        """Expand the newest state that has these numbers. Yields each state to which that gives a better way."""
        here = next(reversed(self.open[numbers]))
        self.remove(here, numbers)
        for action, state, step in self.neighbours(here):
            if numbers.cost + step < self.cost.get(state, math.inf):
                self.link[state] = action, here
                self.add(state, numbers.cost + step)
                yield state

    def refresh(self, numbers: Numbers, other: "Side") -> float:
        """The least bound of any pair that these numbers are in."""
        g, f, e = numbers
        self.bound[numbers] = min([max(g + cost, f + error, e + value) for cost, value, error in other.open])
        return self.bound[numbers]

    def least_bound(self, other: "Side") -> float:
        least = math.inf
        for numbers in sorted(self.open, key=self.bound.__getitem__):
            if self.bound[numbers] >= least:
                break
            least = min(least, self.refresh(numbers, other))
        return least

    def due(self, other: "Side", reach: float) -> list[Numbers]:
        return [each for each in self.open if self.bound[each] <= reach and self.refresh(each, other) <= reach]

    def trail(self, state: State) -> Iterator[tuple[Action, State, State]]:
        while state in self.link:
            action, nearer = self.link[state]
            yield action, state, nearer
            state = nearer


def search(solver: GenericSolver) -> Path | None:
    problem = solver.problem
    forward = Side(problem.start, problem.successors, problem.estimateToGoal, problem.estimateToStart)
    backward = Side(problem.goal, problem.predecessors, problem.estimateToStart, problem.estimateToGoal)
    best, meeting = (0 if problem.start == problem.goal else math.inf), problem.start

    while forward.open and backward.open and (least := forward.least_bound(backward)) < best:
        reach = min(least * LOOKAHEAD, math.nextafter(best, 0))  # short of the best
        choices = [
            (side, due) for side, other in ((forward, backward), (backward, forward)) if (due := side.due(other, reach))
        ]
        side, due = min(choices, key=lambda choice: sum(len(choice[0].open[each]) for each in choice[1]))
        for state in side.expand(min(due, key=lambda each: (each.value + each.error, -each.cost))):
            total = forward.cost.get(state, math.inf) + backward.cost.get(state, math.inf)
            if total < best:
                best, meeting = total, state

    if best == math.inf:
        return None
    first_half = [(action, state) for action, state, _ in forward.trail(meeting)]
    second_half = [(action, nearer) for action, _, nearer in backward.trail(meeting)]
    return [(None, problem.start), *reversed(first_half), *second_half]

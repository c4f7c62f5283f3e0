"""Checks an instructor's problem for all that the handout promises students, before it costs anybody a point."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from operator import gt
from typing import Any

from midway.base.errors import InputError
from midway.base.text import number
from midway.base.tolerance import exceeds
from midway.problems import styles
from midway.problems.normalised import Normalised
from midway.problems.reference import TooHard, reference_search
from solvers import Problem, State, Step

MAX_STATES = 20_000  # that one reference search may expand
MAX_NEIGHBOURS = 1000
MAX_EDGES = 300_000  # in all of an instance's reference searches
MAX_COST = 1e12


@contextmanager
def blamed_on(filename: str, label: str) -> Iterator[None]:
    """Turns any error in the instructor's code into an InputError that gives its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == filename]
        where = f", line {lines[-1]}" if lines else ""
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{label}{where}: {kind}{error}") from None


def audited(make: Callable[[int], Any], seed: int) -> Problem:
    """Makes the problem for `seed`, checks it, and returns it as a Normalised problem.

    Every state that a reference search expands is checked. A right bidirectional search expands no other.
    """
    problem, twin = make(seed), make(seed)
    if not isinstance(problem, Problem):
        raise InputError(f"make returned {type(problem).__name__}, not a solvers.Problem")
    search_all_ways(Audit(problem, twin, exceeds))
    normalised = Normalised(problem)
    search_all_ways(Audit(normalised, normalised, gt))  # as it is graded, with no room for rounding
    return normalised


def search_all_ways(audit: "Audit") -> None:
    for style in (styles.LEAST_COST, styles.A_STAR, styles.BREADTH_FIRST):
        for forward in (True, False):
            try:
                reference_search(audit, style, forward, MAX_STATES)
            except TooHard:
                root = audit.name(audit.start if forward else audit.goal)
                raise InputError(
                    f"it is too large: under {style}, a search from {root} "
                    f"expands more than {MAX_STATES:,} states. Make smaller instances"
                ) from None


class Audit(Problem):
    """Wraps a problem, and checks each state when a search first expands it."""

    def __init__(self, problem: Problem, twin: Problem, is_greater: Callable[[float, float], bool]) -> None:
        self.start, self.goal = problem.start, problem.goal
        self._problem, self._twin = problem, twin
        self._is_greater = is_greater
        self._listed: dict[tuple[State, bool], list[Step]] = {}
        self._checked: set[tuple[State, bool]] = set()
        self._edges = 0
        if (twin.start, twin.goal) != (self.start, self.goal):
            raise two_instances(f"the start {self.name(self.start)} and the goal {self.name(self.goal)}")
        for end, estimate in (("goal", self.estimateToGoal(self.goal)), ("start", self.estimateToStart(self.start))):
            if estimate:
                raise InputError(f"the estimate from the {end} {self.name(getattr(self, end))} to itself is not 0")

    def name(self, state: State) -> str:
        return self._problem.describe(state)[:200]

    def successors(self, state: State) -> list[Step]:
        return self._checked_steps(state, True)

    def predecessors(self, state: State) -> list[Step]:
        return self._checked_steps(state, False)

    def estimateToGoal(self, state: State) -> float:
        return self._estimate("estimateToGoal", state)

    def estimateToStart(self, state: State) -> float:
        return self._estimate("estimateToStart", state)

    def _estimate(self, method: str, state: State) -> float:
        estimate: float = getattr(self._problem, method)(state)
        if not is_amount(estimate):
            raise InputError(f"{method}({self.name(state)}) is {estimate!r}. It must be a number, 0 or more")
        if estimate != getattr(self._twin, method)(state):
            raise two_instances(f"{method}({self.name(state)})")
        return estimate

    def _steps(self, state: State, forward: bool) -> list[Step]:
        if (state, forward) not in self._listed:
            method = "successors" if forward else "predecessors"
            steps, again = (neighbours(problem, method, state) for problem in (self._problem, self._twin))
            self._edges += len(steps)
            if len(steps) > MAX_NEIGHBOURS or self._edges > MAX_EDGES:
                raise InputError(
                    f"it is too large at {self.name(state)}: the limits are {MAX_NEIGHBOURS:,} neighbours of a state "
                    f"and {MAX_EDGES:,} edges searched. Make smaller instances"
                )
            if steps != again:
                raise two_instances(f"the {method} of {self.name(state)}")
            self._listed[state, forward] = steps
        return self._listed[state, forward]

    def _checked_steps(self, state: State, forward: bool) -> list[Step]:
        steps = self._steps(state, forward)
        if (state, forward) not in self._checked:
            self._checked.add((state, forward))
            for action, other, cost in steps:
                hash(action)  # the referee numbers actions too
                self._check_edge(*((state, other) if forward else (other, state)), cost)
                if (action, state, cost) not in self._steps(other, not forward):
                    raise self._unmirrored(state, forward, (action, other, cost))
        return steps

    def _check_edge(self, source: State, target: State, cost: float) -> None:
        edge = f"the edge from {self.name(source)} to {self.name(target)}"
        if not is_amount(cost):
            raise InputError(f"{edge} costs {cost!r}. A cost must be a number, and not negative")
        for method, far, near in (("estimateToGoal", source, target), ("estimateToStart", target, source)):
            before, after = self._estimate(method, far), self._estimate(method, near)
            if self._is_greater(before, after + cost):
                raise InputError(
                    f"the estimates are not consistent: {method} is {number(before)} at {self.name(far)} and "
                    f"{number(after)} at {self.name(near)}, but {edge} costs only {number(cost)}"
                )

    def _unmirrored(self, state: State, forward: bool, step: Step) -> InputError:
        action, other, cost = step
        has, lacks = ("successors", "predecessors") if forward else ("predecessors", "successors")
        source, target = map(self.name, (state, other) if forward else (other, state))
        return InputError(
            f"predecessors must mirror successors: the edge from {source} to {target}, with action {action!r} and "
            f"cost {number(cost)}, is among the {has} of {self.name(state)} and not among the {lacks} of "
            f"{self.name(other)}. Both must give the action as it is played forward"
        )


def neighbours(problem: Problem, method: str, state: State) -> list[Step]:
    try:
        steps = list(islice(getattr(problem, method)(state), MAX_NEIGHBOURS + 1))
    except NotImplementedError:
        raise InputError(f"the problem has no method {method}") from None
    if not all(isinstance(step, tuple | list) and len(step) == 3 for step in steps):
        raise InputError(f"{method}({problem.describe(state)}) must give (action, state, cost) for each neighbour")
    return [(action, other, cost) for action, other, cost in steps]


def is_amount(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value <= MAX_COST


def two_instances(what: str) -> InputError:
    return InputError(
        f"one seed must give one instance, but two calls of make differ in {what}. "
        "Draw all random numbers from Dice(seed), and give states an == that compares their contents"
    )

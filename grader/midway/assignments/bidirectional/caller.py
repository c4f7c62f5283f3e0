"""Calls a student's `search(solver)`. This file is sent to the student's process; see guest/searcher.py.

For the feedback it also reports what the referee cannot see, such as the fronts that the search makes and its pops.
"""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

from midway.guest.proxy import Ask, Reply, State, Task, steps_in
from midway.guest.rules import replaced
from midway.guest.searcher import CallerInput
from midway.guest.submission import Search
from midway.guest.witness import Witness, stack
from solvers import GenericSolver, Problem, SearchFront, Step, TreeNode

PATH_COSTS = "path costs"  # an experiment: a node's value, when it is added to something, counts as its path cost
LOOKUP_METHODS = ("getNode", "getFrontierNode", "getExploredNode")
START = 1  # the number of the start, for a note that is about no state


def call(search: Search, given: CallerInput) -> Any:
    if given.witness is None:
        return search(GenericSolver(Proxy(given.task, given.ask), given.style, listeners=given.listeners))
    watcher = FrontWatcher(given.witness, given.ask)
    with watcher.changes(given.task.watch):
        listeners = [watcher.listen, *given.listeners]
        return search(GenericSolver(Proxy(given.task, watcher.ask), given.style, listeners=listeners))


class Proxy(Problem):
    """The problem as the student's search sees it.

    Replies are cached, so a repeated request for neighbours never reaches the referee and is free.
    """

    def __init__(self, task: Task, ask: Ask) -> None:
        self.start, self.goal = State(task.start[0], task.start), State(task.goal[0], task.goal)
        self._ask = ask
        self._shown: dict[bool, dict[int, Reply]] = {True: {}, False: {}}

    def successors(self, state: State) -> list[Step]:
        return self._steps(state._number, True)

    def predecessors(self, state: State) -> list[Step]:
        return self._steps(state._number, False)

    def estimateToGoal(self, state: State) -> float:
        return state._card[2]

    def estimateToStart(self, state: State) -> float:
        return state._card[3]

    def _steps(self, number: int, forward: bool) -> list[Step]:
        shown = self._shown[forward]
        if number not in shown:
            shown[number] = self._ask(number, forward)
        return steps_in(shown[number])


class Value(float):
    """A float that acts as a node's value in a comparison, and as its path cost in a sum."""

    summand: Callable[[], float]

    def __add__(self, other: float) -> float:
        return self.summand() + other

    __radd__ = __add__


class FrontWatcher:
    """Watches how a search uses its fronts, and makes notes: root, front, pop, request, solve, lookup and sum."""

    def __init__(self, witness: Witness, ask: Ask) -> None:
        self._witness = witness
        self._ask = ask
        self._has_expanded = False
        self._sums: set[int] = set()  # the lines that have added a value

    def changes(self, watch: str) -> ExitStack:
        """Patches the framework as the `watch` mode needs. Closing the returned stack undoes the patches."""
        changes = ExitStack()
        if watch == "calls":
            for name in LOOKUP_METHODS:
                changes.enter_context(replaced(SearchFront, name, self._checked(getattr(SearchFront, name))))
        elif watch == PATH_COSTS:
            changes.enter_context(replaced(TreeNode, "getValue", lambda node: self._value(node)))
        return changes

    def ask(self, number: int, forward: bool) -> Reply:
        callers = {frame.f_code for frame in stack(sys._getframe())}
        if GenericSolver.solve.__code__ in callers:
            self._witness.note("solve", number, forward)
        elif SearchFront.expandOnce.__code__ not in callers:
            self._witness.note("request", number, forward)
        return self._ask(number, forward)

    def listen(self, event: str, front: SearchFront, node: TreeNode, reason: str) -> None:
        if event in ("root", "pop"):
            self._witness.note(event, hash(node.getState()), bool(front.forward))
        elif event == "expand" and not self._has_expanded:  # shows that the search uses fronts, not only its own queues
            self._has_expanded = True
            self._witness.note("front", hash(node.getState()), bool(front.forward))

    def _checked(self, look_up: Callable[[SearchFront, Any], Any]) -> Callable[..., Any]:
        """Wraps a look-up method to note any argument that is not a state, since that silently finds nothing."""

        def checked(front: SearchFront, state: Any) -> Any:
            if state is not None and type(state) is not State:
                self._witness.note("lookup", START, bool(front.forward))
            return look_up(front, state)

        return checked

    def _value(self, node: TreeNode) -> Value:
        value = Value(node._value)
        value.summand = partial(self._summand, node)
        return value

    def _summand(self, node: TreeNode) -> float:
        if (line := self._witness.line()) not in self._sums:
            self._sums.add(line)
            self._witness.note("sum", hash(node.getState()), True)
        return node.getPathCost()

"""Calls a student's `search(solver)`. This file is sent to the student's process; see guest/searcher.py.

For the feedback it also reports what the referee cannot see, such as the pops and look-ups of its fronts.
"""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from typing import Any

from midway.guest.proxy import Ask, Reply, State, Task, steps_in
from midway.guest.rules import replaced
from midway.guest.searcher import CallerInput
from midway.guest.submission import Search
from midway.guest.witness import Witness
from solvers import GenericSolver, Listener, Problem, SearchFront, Step, TreeNode

PATH_COSTS = "path costs"  # an experiment: a node's value, when it is added to something, counts as its path cost
LOOKUP_METHODS = ("getNode", "getFrontierNode", "getExploredNode")
NOTED_EVENTS = ("root", "expand", "pop", "lookup")


def call(search: Search, given: CallerInput) -> Any:
    problem, witness = Proxy(given.task, given.ask), given.witness
    if witness is None:
        return search(GenericSolver(problem, given.style, listeners=given.listeners))
    listeners: list[Listener] = [partial(make_note, witness), *given.listeners]
    with with_lookups(listeners) as changes:
        if given.task.watch == PATH_COSTS:
            changes.enter_context(replaced(TreeNode, "getValue", lambda node: value_in_the_experiment(witness, node)))
        return search(GenericSolver(problem, given.style, listeners=listeners))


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


def with_lookups(listeners: Iterable[Listener]) -> ExitStack:
    """Until the returned stack is closed, each look-up that finds a node is an event too, for these listeners alone."""

    def telling(look_up: Callable[[SearchFront, Any], Any]) -> Callable[..., Any]:
        def told(front: SearchFront, state: Any) -> Any:
            if (node := look_up(front, state)) is not None:
                for listener in listeners:
                    listener("lookup", front, node, "")
            return node

        return told

    changes = ExitStack()
    for name in LOOKUP_METHODS:
        changes.enter_context(replaced(SearchFront, name, telling(getattr(SearchFront, name))))
    return changes


def make_note(witness: Witness, event: str, front: SearchFront, node: TreeNode, reason: str) -> None:
    if event in NOTED_EVENTS:
        witness.note(event, hash(node.getState()), bool(front.forward))


def value_in_the_experiment(witness: Witness, node: TreeNode) -> Value:
    def summand() -> float:
        witness.note("sum", hash(node.getState()), True)
        return node.getPathCost()

    value = Value(node._value)
    value.summand = summand
    return value

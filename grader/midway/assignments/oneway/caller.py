"""Calls a student's `search(problem, style)`. This file is sent to the student's process; see guest/searcher.py."""

from contextlib import ExitStack
from typing import Any

import solvers
from midway.guest.proxy import Ask, Card, State, Task, steps_in
from midway.guest.rules import refusal, replaced
from midway.guest.searcher import CallerInput
from midway.guest.submission import Search
from solvers import Step

NO_FRAMEWORK = refusal("use the searches in solvers.py. Write your own, with a queue of your own")


def call(search: Search, given: CallerInput) -> Any:
    with ExitStack() as changes:
        for name in ("GenericSolver", "SearchFront"):
            if hasattr(solvers, name):  # the instructor's copy has them, and this assignment's kit does not
                changes.enter_context(replaced(getattr(solvers, name), "__init__", NO_FRAMEWORK))
        return search(BareProblem(given.task, given.ask), given.style)


class BareProblem:
    """The problem as a one-way search sees it. Every call of `successors` reaches the referee."""

    def __init__(self, task: Task, ask: Ask) -> None:
        self.start, self.goal = State(task.start[0], task.start), State(task.goal[0], task.goal)
        self._ask = ask

    def successors(self, state: State) -> list[Step]:
        return steps_in(self._ask(card_of(state, "successors")[0], True))

    def estimateToGoal(self, state: State) -> float:
        return card_of(state, "estimateToGoal")[2]


def card_of(state: object, method: str) -> Card:
    if type(state) is not State:
        raise TypeError(f"{method} needs a state, and was given {state!r:.80}. A successor is (action, state, cost)")
    return state._card

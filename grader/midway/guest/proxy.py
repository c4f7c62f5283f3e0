"""The problem that a graded search sees. It holds tokens, and asks the referee for the rest."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from solvers import Problem, Step

Card: TypeAlias = tuple[int, str, float, float, bool]  # a state's number, name, two estimates and truth value
Reply: TypeAlias = list[tuple[int, Card, float]]  # action number, state, cost
Ask: TypeAlias = Callable[[int, bool], Reply]  # (state number, forward)

MARSHAL_VERSION = 4  # the two sides may run different Pythons, and all of them read this


class Task(NamedTuple):
    style: str
    start: Card
    goal: Card
    fresh: bool  # whether the file is run anew first, or keeps what the last search left
    watch: str  # empty; "stalls", see stalls.py; or for the feedback one of the ways of watching in witness.py
    one_way: bool = False  # the file gets a BareProblem and the style, in place of a solver


class Token:
    """Hashable and comparable with ==, nothing more: as in the real problems, `is` does not work."""

    __slots__ = ("_card", "_number")

    def __init__(self, number: int, card: Card) -> None:
        self._number = number
        self._card = card

    def __hash__(self) -> int:
        return self._number

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and other._number == self._number

    def __int__(self) -> int:
        return self._number  # for "%d" in a debug print

    def __format__(self, spec: str) -> str:
        """A debug print that suits the demos' numbers or names must work here too."""
        try:
            return format(repr(self), spec)
        except ValueError:
            return format(self._number, spec)

    def __deepcopy__(self, memo: object) -> "Token":
        return self


class State(Token):
    __slots__ = ()

    def __bool__(self) -> bool:
        return self._card[4]

    def __repr__(self) -> str:
        return self._card[1]


class Action(Token):
    """Its card is that of the neighbour with which it was shown. It is falsy if that state is."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return self._card[4]

    def __repr__(self) -> str:
        return f"action{self._number}"


class Proxy(Problem):
    """Asking again for what was already shown is free: the referee never hears of it."""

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
        return [(Action(action, card), State(card[0], card), cost) for action, card, cost in shown[number]]


class BareProblem:
    """All that a one-way search gets. Every call of `successors` reaches the referee."""

    def __init__(self, task: Task, ask: Ask) -> None:
        self.start, self.goal = State(task.start[0], task.start), State(task.goal[0], task.goal)
        self._ask = ask

    def successors(self, state: State) -> list[Step]:
        reply = self._ask(card_of(state, "successors")[0], True)
        return [(Action(action, card), State(card[0], card), cost) for action, card, cost in reply]

    def estimateToGoal(self, state: State) -> float:
        return card_of(state, "estimateToGoal")[2]


def card_of(state: object, method: str) -> Card:
    if type(state) is not State:
        raise TypeError(f"{method} needs a state, and was given {state!r:.80}. A successor is (action, state, cost)")
    return state._card

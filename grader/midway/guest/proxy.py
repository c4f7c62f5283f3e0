"""The tokens that a graded search sees in place of states and actions, and the task that the referee sends it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from solvers import Step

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
    caller: str  # the source of the assignment's caller.py; see searcher.CallerInput
    luck: int = 0  # seeds the file's random numbers. Only a quiz changes it, to see whether they matter


class Token:
    """An opaque state or action. It can be hashed and compared with ==; as in the real problems, `is` does not work."""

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
        """Formats the token by name or else by number, so that a debug print which suits the demos works here too."""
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
    """An action's token. It has the card of the neighbour with which it was shown, and is falsy if that state is."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return self._card[4]

    def __repr__(self) -> str:
        return f"action{self._number}"


def steps_in(reply: Reply) -> list[Step]:
    """Makes the tokens without calling __init__, since a grade makes half a million of them."""
    steps, new = [], object.__new__
    for number, card, cost in reply:
        action, state = new(Action), new(State)
        action._number, state._number = number, card[0]
        action._card = state._card = card
        steps.append((action, state, cost))
    return steps

"""What the checks need to know of a puzzle, and a survey of one. Every move costs 1."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

State: TypeAlias = Any

MAX_SEARCHED = 200_000  # states, for a true distance


class Puzzle(Protocol):
    @property
    def fixed(self) -> tuple[Any, ...]:
        """The last arguments of the student's function, which are the same for every state."""

    def varying(self, state: State) -> tuple[Any, ...]:
        """Returns the first arguments of the student's function, which describe the state."""

    def is_goal(self, state: State) -> bool: ...

    def successors(self, state: State) -> list[State]: ...

    def bulk(self, state: State) -> tuple[int, int]:
        """Returns a sort key for examples: the state with the smaller key makes the better one."""

    def simpler(self, states: Sequence[State]) -> Iterator[tuple["Puzzle", list[State]]]:
        """Yields smaller puzzles, each with what has become of these states."""

    def rows(self, state: State) -> list[list[str]]:
        """Returns the state's drawing, as rows with one sign for each cell."""

    def spec(self, states: Sequence[State]) -> str:
        """Encodes the puzzle and these states as one word, for a replay command."""


class Survey(NamedTuple):
    """States of one puzzle that the function is asked about, and the moves among them."""

    puzzle: Puzzle
    states: list[State]
    moves: list[tuple[int, int]]  # pairs of indices into `states`
    seed: int = 0


class Race(NamedTuple):
    """A puzzle on which the search that an estimate saves is counted."""

    puzzle: Puzzle
    route: list[State]  # a shortest one, from the start to the goal

    @property
    def distance(self) -> int:
        return len(self.route) - 1


class Cases(NamedTuple):
    """The surveys, races and tiers on which one function is checked."""

    function: str
    surveys: list[Survey]  # the first is the smallest
    races: list[Race]  # the first is the one that is drawn
    tiers: tuple[int, ...]  # for each tier, the most states that A* may explore in all the races


def survey(puzzle: Puzzle, states: Iterable[State], seed: int = 0) -> Survey:
    places = {state: at for at, state in enumerate(dict.fromkeys(states))}
    moves = [(at, places[onto]) for state, at in places.items() for onto in puzzle.successors(state) if onto in places]
    return Survey(puzzle, list(places), moves, seed)


def layers(puzzle: Puzzle, start: State) -> Iterator[list[State]]:
    """Yields the states at each distance from `start`: no moves, one move, two moves and so on."""
    layer, seen = [start], {start}
    while layer:
        yield layer
        layer = list(dict.fromkeys(onto for state in layer for onto in puzzle.successors(state) if onto not in seen))
        seen.update(layer)


def distance_below(puzzle: Puzzle, state: State, bound: float) -> int | None:
    """Returns the true number of moves to the goal, or None if it is not below `bound` or is too hard to find."""
    searched = 0
    for distance, layer in enumerate(layers(puzzle, state)):
        if distance >= bound or searched > MAX_SEARCHED:
            break
        if any(map(puzzle.is_goal, layer)):
            return distance
        searched += len(layer)
    return None

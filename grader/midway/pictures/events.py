"""What a search does, as plain events. The trace, the pictures and the player are all made from these."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from midway.problems import styles
from midway.transcript.steps import Place
from solvers import State

NOWHERE = Place()


class Reach(NamedTuple):
    """How far a state is from the root of a front."""

    depth: int
    cost: float

    def length(self, style: str) -> float:
        return self.depth if styles.counts_edges(style) else self.cost


class Event(NamedTuple):
    kind: str  # root, expand, pop, add, improve, drop or meet
    forward: bool
    state: State
    reach: Reach | None  # None if the search asked about a state that it had not reached
    estimate: float
    value: float | None  # None if no front had a part in the event
    reason: str = ""
    total: float = 0  # of a meeting: both halves, in edges under bfs
    expansion: int = 0  # as the judge numbers them; 0 if the neighbours had been shown before
    place: Place = NOWHERE  # in the student's code


Audience: TypeAlias = Sequence[Callable[[Event], None]]

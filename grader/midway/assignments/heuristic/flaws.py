"""Finds what is wrong with a heuristic, from the estimates that it gave for a sample of one puzzle's states.

Such a sample is a `Survey`. A `Flaw` is to a heuristic what a fault is to a search.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from midway.assignments.heuristic.puzzle import Puzzle, State, Survey
from midway.guest.submission import Ending
from midway.judging.faults import LOAD_KINDS

ROUNDING = 1e-9  # an estimate such as a straight-line distance is not exact in a float

BASIC_KINDS = (*LOAD_KINDS, "forbidden", "crashed", "died", "junk", "runaway", "malformed", "goal", "negative", "zero")
OVER_LIMIT_KINDS = ("memory", "time", "slow")
KINDS = (*BASIC_KINDS, "inconsistent", *OVER_LIMIT_KINDS, "weak")  # in the order in which they are reported


class Flaw(NamedTuple):
    kind: str
    puzzle: Puzzle
    states: Sequence[State]  # one, or two with a move from the first to the second
    estimates: Sequence[float] = ()
    ending: Ending | None = None  # of the call, if it gave no number
    seed: int = 0


def flaws_in(survey: Survey, estimates: Sequence[float]) -> list[Flaw]:
    """Returns one flaw of each kind that the estimates have, on the state that is simplest to draw."""
    puzzle, states = survey.puzzle, survey.states
    places: dict[str, Sequence[tuple[int, ...]]] = {
        "goal": [(at,) for at, state in enumerate(states) if puzzle.is_goal(state) and abs(estimates[at]) > ROUNDING],
        "negative": [(at,) for at, estimate in enumerate(estimates) if estimate < -ROUNDING],
        "inconsistent": [(a, b) for a, b in survey.moves if estimates[a] > 1 + estimates[b] + ROUNDING],
    }
    flaws = []
    for kind, found in places.items():
        if least := min(found, key=lambda each: puzzle.bulk(states[each[0]]), default=None):
            flaws.append(
                Flaw(kind, puzzle, [states[at] for at in least], [estimates[at] for at in least], seed=survey.seed)
            )
    return flaws


def smallest(kinds: Sequence[str], flaws: Iterable[Flaw]) -> Flaw | None:
    return min(
        (flaw for flaw in flaws if flaw.kind in kinds),
        key=lambda flaw: (KINDS.index(flaw.kind), flaw.puzzle.bulk(flaw.states[0])),
        default=None,
    )

"""Names the cause behind a flaw of an estimate, in sentences that follow its example."""

from midway.assignments.heuristic.examples import WHOLE_CHECK_KINDS, FlawExample
from midway.assignments.heuristic.flaws import OVER_LIMIT_KINDS, ROUNDING, Flaw
from midway.assignments.heuristic.puzzle import distance_below
from midway.base.text import number

TOO_COSTLY = (
    "Look for an endless loop, and for work that many calls share, which a cache would save. "
    "Or does the function search for the true distance? That is a natural idea, and it would be exact. But it is the "
    "very work that A* is there to do, and the large puzzles are too hard for it. Solve an easier problem instead."
)


def diagnoses(example: FlawExample) -> list[str]:
    flaw, found = example.flaw, []
    if flaw.kind == "inconsistent":
        found += overestimate(flaw)
    if flaw.kind in OVER_LIMIT_KINDS:
        found.append(TOO_COSTLY)
    if example.earlier:
        found.append(
            "This happens only after the earlier call. A cache's key must hold all that its answer depends on."
        )
    elif example.check and flaw.kind not in WHOLE_CHECK_KINDS:
        found.append("This happened only among the other calls, and not on a freshly loaded file.")
    return found


def overestimate(flaw: Flaw) -> list[str]:
    distance = distance_below(flaw.puzzle, flaw.states[0], flaw.estimates[0] - ROUNDING)
    if distance is None:
        return []
    return [
        f"The true distance before the move is {distance}, so the estimate of {number(flaw.estimates[0])} is too high."
    ]

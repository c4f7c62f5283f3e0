"""Says what experiments have shown of a flaw of an estimate, in sentences that follow its example."""

from midway.assignments.heuristic.examples import WHOLE_CHECK_KINDS, FlawExample
from midway.assignments.heuristic.flaws import ROUNDING, Flaw
from midway.assignments.heuristic.puzzle import distance_below
from midway.base.text import number


def diagnoses(example: FlawExample) -> list[str]:
    flaw, found = example.flaw, []
    if flaw.kind == "inconsistent":
        found += overestimate(flaw)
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

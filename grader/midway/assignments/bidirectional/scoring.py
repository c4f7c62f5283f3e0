"""Decides from one style's verdicts which items are earned. "The rubric" in the handout says the same in words.

An item is lost by a fault of its own kinds on its own cases, or else by one of two rules: a one-way search earns only
`paths`, and the items on conduct need expansions that prove the answer. Both rules count the standing cases alone, so
that no share crosses its threshold under some seeds only.
"""

from collections.abc import Mapping

from midway.families.boards import SeededBoard
from midway.families.maps import SeededMap
from midway.judging.failures import Failure, Outcome, smallest
from midway.judging.faults import ANSWER_KINDS, LOAD_KINDS, NO_PATH_KINDS
from midway.judging.judge import Verdict
from midway.judging.trial import Trial
from midway.searches.items import (
    Item,
    easiest_like,
    is_any,
    is_not_standing,
    is_standing,
    own_outcomes,
    withheld,
)

PROVED_SHARE = 0.95  # of the standing cases
ONE_WAY = "Withheld: a one-way search earns only the item for legal paths."


ITEMS = {
    "paths": Item("legal paths on maps and boards", is_standing, NO_PATH_KINDS),
    "random": Item("optimal on maps and boards", is_standing, ANSWER_KINDS),
    "traps": Item("optimal on trap graphs", is_not_standing, ANSWER_KINDS),
    "meets": Item("two fronts that do not overlap", is_any, ("unreached", "overlap")),
    "order": Item("smaller value first, bounded effort", is_any, ("skipped", "order", "effort")),
}
CONDUCT_KINDS = ITEMS["meets"].kinds + ITEMS["order"].kinds


def score(trial: Trial, points: Mapping[str, float]) -> dict[str, Outcome]:
    one_way, unproved = one_way_failure(trial.verdicts), unproved_failure(trial.verdicts)
    outcomes = {}
    for key, (tally, failure) in own_outcomes(ITEMS, trial, points).items():
        if key != "paths":
            failure = one_way or failure
        if key in ("meets", "order"):
            failure = failure or unproved
        outcomes[key] = Outcome(tally, failure)
    return outcomes


def one_way_failure(verdicts: list[Verdict]) -> Failure | None:
    """Only runs that break a rule on conduct can count, so a search that follows the handout is never one-way.

    An instructor's own problems are left out, since one end of those may rightly do all the work.
    """
    runs = [each for each in verdicts if each.case.standing and isinstance(each.case.recipe, SeededMap | SeededBoard)]
    alone = [each for each in runs if smallest(["one-way"], [each])]
    if 2 * len(alone) > len(runs):
        rule = (
            f"On {len(alone)} of {len(runs)} standing maps and boards, one front's expansions alone prove the answer."
        )
        return withheld(smallest(["one-way"], verdicts), f"{ONE_WAY} {rule}")
    maps = [each for each in runs if isinstance(each.case.recipe, SeededMap)]
    largest = max(maps, key=lambda each: each.case.states, default=None)
    if largest and (lopsided := smallest(["lopsided"], [largest])):
        rule = f"Yours was judged on {largest.case.recipe}. {lopsided.fault.evidence}"
        return withheld(easiest_like(smallest(["order", *CONDUCT_KINDS], [largest]), verdicts), f"{ONE_WAY} {rule}")
    return None


def unproved_failure(verdicts: list[Verdict]) -> Failure | None:
    """Good conduct earns nothing if the search gives up early. Its example is then a wrong answer."""
    standing = [each for each in verdicts if each.case.standing]
    finished = sum(map(is_finished, standing))
    if finished >= PROVED_SHARE * len(standing):
        return None
    unfinished = [each for each in verdicts if not is_finished(each)]
    failure = easiest_like(smallest(ANSWER_KINDS, [each for each in unfinished if each.case.standing]), unfinished)
    if failure and failure.fault.kind in LOAD_KINDS:  # which needs no further word
        return failure
    return withheld(
        failure,
        "Withheld: this needs a search that goes on until its expansions prove an answer, on 19 in 20 of the "
        f"standing maps and boards. Of the {len(standing)} that were run, yours did on {finished}.",
    )


def is_finished(verdict: Verdict) -> bool:
    """A crash or a hang after the fronts have met may be a slip in packing, and gets the benefit of the doubt."""
    broke_down = verdict.answer is not None and verdict.answer.kind in ("crashed", "time", "memory")
    return verdict.proved or (verdict.met and broke_down)

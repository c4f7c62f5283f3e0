"""Decides from one style's verdicts which items are earned. "The rubric" in the handout says the same in words.

An item is lost by a fault of its own kinds on its own cases, or else by one of two rules: a one-way search earns only
`paths`, and the items on conduct need expansions that prove the answer. Both rules count the public cases alone, so
that no share crosses its threshold under some seeds only.
"""

from collections.abc import Mapping

from midway.assignments.search_base.items import (
    ItemRule,
    counts_as_trap,
    easiest_like,
    is_not_odd,
    own_results,
    unfinished_failure,
    withheld,
)
from midway.grading.interface import ItemResult
from midway.judging.failures import Failure, smallest
from midway.judging.faults import ANSWER_KINDS, NO_PATH_KINDS
from midway.judging.judge import Verdict
from midway.judging.style_run import StyleRun, is_ordinary_public
from midway.problems.boards import SeededBoard
from midway.problems.maps import SeededMap

SINGLE_FRONT = "Withheld: a one-way search earns only the item for legal paths."
ITEMS = {
    "paths": ItemRule("legal paths on maps and boards", is_ordinary_public, NO_PATH_KINDS),
    "random": ItemRule("optimal on maps and boards", is_ordinary_public, ANSWER_KINDS),
    "traps": ItemRule("optimal on trap graphs", counts_as_trap, ANSWER_KINDS),
    "meets": ItemRule("two fronts that do not overlap", is_not_odd, ("unreached", "overlap")),
    "order": ItemRule("smaller value first, bounded effort", is_not_odd, ("skipped", "order", "effort")),
}
CONDUCT_ITEMS = ("meets", "order")
CONDUCT_KINDS = ITEMS["meets"].kinds + ITEMS["order"].kinds


def score(style_run: StyleRun, points: Mapping[str, float]) -> dict[str, ItemResult]:
    single_front = single_front_failure(style_run.verdicts)
    unproved = unfinished_failure(style_run, lambda each: each.proved, "goes on until its expansions prove an answer")
    results = own_results(ITEMS, style_run, points)
    for key, result in results.items():
        if single_front and key != "paths":
            results[key] = ItemResult(result.tally, single_front)
        elif key in CONDUCT_ITEMS:
            results[key] = ItemResult(result.tally, result.failure or unproved)
    return results


def single_front_failure(verdicts: list[Verdict]) -> Failure | None:
    """Returns the failure that marks a search as one-way, or None.

    Only runs that break a rule on conduct can count, so a search that follows the handout is never one-way.
    An instructor's own problems are left out, since one end of those may rightly do all the work.
    """
    runs = [each for each in verdicts if each.case.public and isinstance(each.case.recipe, SeededMap | SeededBoard)]
    alone = [each for each in runs if smallest(["one-way"], [each])]
    if 2 * len(alone) > len(runs):
        rule = f"On {len(alone)} of {len(runs)} public maps and boards, one front's expansions alone prove the answer."
        return withheld(smallest(["one-way"], verdicts), f"{SINGLE_FRONT} {rule}")
    maps = [each for each in runs if isinstance(each.case.recipe, SeededMap)]
    largest = max(maps, key=lambda each: each.case.states, default=None)
    if largest and (lopsided := smallest(["lopsided"], [largest])):
        rule = f"Yours was judged on {largest.case.recipe}. {lopsided.fault.evidence}"
        return withheld(
            easiest_like(smallest(["order", *CONDUCT_KINDS], [largest]), verdicts), f"{SINGLE_FRONT} {rule}"
        )
    return None

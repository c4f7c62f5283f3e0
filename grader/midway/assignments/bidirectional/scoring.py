"""Decides from one style's verdicts which items are earned. "The rubric" in the handout says the same in words.

An item is lost by a fault of its own kinds on its own cases, or else by one of two rules: a one-way search earns only
`paths`, and the items on conduct need expansions that prove the answer. Both rules count the standing cases alone, so
that no share crosses its threshold under some seeds only.
"""

from collections.abc import Mapping

from midway.assignment import ItemResult
from midway.families.boards import SeededBoard
from midway.families.maps import SeededMap
from midway.judging.failures import Failure, smallest
from midway.judging.faults import ANSWER_KINDS, NO_PATH_KINDS
from midway.judging.judge import Verdict
from midway.judging.trial import Trial, is_standing
from midway.searches.items import Item, easiest_like, is_not_odd, is_secret, own_results, unfinished_failure, withheld

ONE_WAY = "Withheld: a one-way search earns only the item for legal paths."
ITEMS = {
    "paths": Item("legal paths on maps and boards", is_standing, NO_PATH_KINDS),
    "random": Item("optimal on maps and boards", is_standing, ANSWER_KINDS),
    "traps": Item("optimal on trap graphs", is_secret, ANSWER_KINDS),
    "meets": Item("two fronts that do not overlap", is_not_odd, ("unreached", "overlap")),
    "order": Item("smaller value first, bounded effort", is_not_odd, ("skipped", "order", "effort")),
}
CONDUCT_ITEMS = ("meets", "order")
CONDUCT_KINDS = ITEMS["meets"].kinds + ITEMS["order"].kinds


def score(trial: Trial, points: Mapping[str, float]) -> dict[str, ItemResult]:
    one_way = one_way_failure(trial.verdicts)
    unproved = unfinished_failure(trial, lambda each: each.proved, "goes on until its expansions prove an answer")
    results = own_results(ITEMS, trial, points)
    for key, result in results.items():
        if one_way and key != "paths":
            results[key] = ItemResult(result.tally, one_way)
        elif key in CONDUCT_ITEMS:
            results[key] = ItemResult(result.tally, result.failure or unproved)
    return results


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

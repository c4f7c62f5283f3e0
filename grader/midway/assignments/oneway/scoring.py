"""Decides from one style's verdicts which items are earned. "The rubric" in the handout says the same in words.

An item is lost by a fault of its own kinds on its own cases, or else by one of two rules. Both rules count cases that
are the same under every seed, so that no share crosses its threshold under some seeds only.
"""

from collections.abc import Mapping

from midway.assignments.oneway.traps import public_trees
from midway.assignments.search_base.items import (
    ItemRule,
    counts_as_trap,
    is_not_odd,
    own_results,
    unfinished_failure,
    withheld,
)
from midway.grading.interface import ItemResult
from midway.judging.failures import Failure, smallest
from midway.judging.faults import ANSWER_KINDS
from midway.judging.judge import Verdict
from midway.judging.style_run import StyleRun, is_ordinary_public

ITEMS = {
    "random": ItemRule("right on maps and boards", is_ordinary_public, ANSWER_KINDS),
    "traps": ItemRule("right on trap graphs", counts_as_trap, ANSWER_KINDS),
    "once": ItemRule("no state expanded twice", is_not_odd, ("twice",)),
    "order": ItemRule("the style's order, up to the goal", is_not_odd, ("unreached", "order", "late")),
}
CONDUCT_ITEMS = ("once", "order")
OTHER_STYLE = (
    "Withheld: a search that is out of order on most of the grader's trees, where there is only one way to each "
    "state, is not of this style."
)


def score(style_run: StyleRun, points: Mapping[str, float]) -> dict[str, ItemResult]:
    other_style = other_style_failure(style_run.verdicts)
    gave_up = unfinished_failure(style_run, lambda each: each.met, "gets as far as seeing the goal")
    results = own_results(ITEMS, style_run, points)
    for key, result in results.items():
        if other_style and (result.is_small_slip or not result.failure):
            results[key] = ItemResult(result.tally, other_style)
        elif key in CONDUCT_ITEMS:
            results[key] = ItemResult(result.tally, result.failure or gave_up)
    return results


def other_style_failure(verdicts: list[Verdict]) -> Failure | None:
    """Returns the failure that marks a search as not of this style, or None.

    Without this rule, one search for all four styles would earn most of their points.
    Only trees count. A search that mishandles a second way to a state is still of its style, and has a bug.
    """
    trees = set(public_trees())
    astray = [each for each in verdicts if each.case.recipe in trees and smallest(["order"], [each])]
    if 2 * len(astray) <= len(trees):
        return None
    return withheld(smallest(["order"], verdicts), OTHER_STYLE)

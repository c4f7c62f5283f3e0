"""Decides from one style's verdicts which items are earned. "The rubric" in the handout says the same in words.

An item is lost by a fault of its own kinds on its own cases, or else by one of two rules. Both rules count cases that
are the same under every seed, so that no share crosses its threshold under some seeds only.
"""

from collections.abc import Mapping

from midway.assignment import ItemResult
from midway.assignments.oneway.traps import public_trees
from midway.judging.failures import Failure, smallest
from midway.judging.faults import ANSWER_KINDS
from midway.judging.judge import Verdict
from midway.judging.trial import Trial, is_standing
from midway.searches.items import Item, is_not_odd, is_secret, own_results, unfinished_failure, withheld

ITEMS = {
    "random": Item("right on maps and boards", is_standing, ANSWER_KINDS),
    "traps": Item("right on trap graphs", is_secret, ANSWER_KINDS),
    "once": Item("no state expanded twice", is_not_odd, ("twice",)),
    "order": Item("the style's order, up to the goal", is_not_odd, ("unreached", "order", "late")),
}
CONDUCT_ITEMS = ("once", "order")
OTHER_STYLE = (
    "Withheld: a search that is out of order on most trees, where there is only one way to each state, "
    "is not of this style."
)


def score(trial: Trial, points: Mapping[str, float]) -> dict[str, ItemResult]:
    other_style = other_style_failure(trial.verdicts)
    gave_up = unfinished_failure(trial, lambda each: each.met, "gets as far as seeing the goal")
    results = own_results(ITEMS, trial, points)
    for key, result in results.items():
        if other_style and (result.is_small_slip or not result.failure):
            results[key] = ItemResult(result.tally, other_style)
        elif key in CONDUCT_ITEMS:
            results[key] = ItemResult(result.tally, result.failure or gave_up)
    return results


def other_style_failure(verdicts: list[Verdict]) -> Failure | None:
    """One search for all four styles would otherwise earn most of their points.

    Only trees count. A search that mishandles a second way to a state is still of its style, and has a bug.
    """
    trees = set(public_trees())
    astray = [each for each in verdicts if each.case.recipe in trees and smallest(["order"], [each])]
    if 2 * len(astray) <= len(trees):
        return None
    return withheld(smallest(["order"], verdicts), OTHER_STYLE)

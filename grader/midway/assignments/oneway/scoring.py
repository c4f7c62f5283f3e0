"""Decides from one style's verdicts which items are earned. "The rubric" in the handout says the same in words.

An item is lost by a fault of its own kinds on its own cases, or else by one of two rules. Both rules count the standing
cases alone, so that no share crosses its threshold under some seeds only.
"""

from collections.abc import Mapping

from midway.judging.failures import Failure, Outcome, smallest
from midway.judging.faults import ANSWER_KINDS, LOAD_KINDS
from midway.judging.judge import Verdict
from midway.judging.trial import Trial
from midway.searches.items import Item, easiest_like, is_any, is_not_standing, is_standing, own_outcomes, withheld

REACHED_SHARE = 0.95  # of the standing cases
ITEMS = {
    "random": Item("right on maps and boards", is_standing, ANSWER_KINDS),
    "traps": Item("right on trap graphs", is_not_standing, ANSWER_KINDS),
    "once": Item("no state expanded twice", is_any, ("twice",)),
    "order": Item("the style's order, up to the goal", is_any, ("unreached", "order", "late")),
}


def score(trial: Trial, points: Mapping[str, float]) -> dict[str, Outcome]:
    other_order, unreached = other_order_failure(trial.verdicts), unreached_goal_failure(trial.verdicts)
    outcomes = {}
    for key, (tally, failure) in own_outcomes(ITEMS, trial, points).items():
        failure = failure or other_order
        if key in ("once", "order"):
            failure = failure or unreached
        outcomes[key] = Outcome(tally, failure)
    return outcomes


def other_order_failure(verdicts: list[Verdict]) -> Failure | None:
    """One search for all four styles would otherwise earn most of their points."""
    standing = [each for each in verdicts if each.case.standing]
    astray = sum(any(fault.kind == "order" for fault in each.conduct) for each in standing)
    if 2 * astray <= len(standing):
        return None
    rule = "Withheld: a search that is out of order on most of the standing maps and boards is not of this style."
    return withheld(smallest(["order"], verdicts), rule)


def unreached_goal_failure(verdicts: list[Verdict]) -> Failure | None:
    """Good conduct earns nothing if the search gives up early. Its example is then the missing answer."""
    standing = [each for each in verdicts if each.case.standing]
    if sum(each.met for each in standing) >= REACHED_SHARE * len(standing):
        return None
    short = [each for each in verdicts if not each.met]
    failure = easiest_like(smallest(ANSWER_KINDS, [each for each in short if each.case.standing]), short)
    if failure and failure.fault.kind in LOAD_KINDS:  # which needs no further word
        return failure
    rule = "Withheld: this needs a search that gets as far as seeing the goal, on 19 in 20 standing maps and boards."
    return withheld(failure, rule)

"""Decides which of a function's items are earned. "The rubric" in the handout says the same in words."""

from typing import NamedTuple

from midway.assignments.heuristic.checking import MAX_COUNTED, Check
from midway.assignments.heuristic.flaws import BASIC_KINDS, KINDS, OVER_LIMIT_KINDS, Flaw, smallest
from midway.grading.interface import ItemResult
from midway.judging.faults import BREAKDOWNS, LOAD_KINDS

ITEMS = {
    "basics": "0 at the goal, never negative",
    "consistent": "consistent",
    **{f"tier{number}": f"saves search, tier {number}" for number in (1, 2, 3, 4)},
}
WITHHELD = "Withheld: each item needs those above it."


class EstimateFailure(NamedTuple):
    check: Check
    flaw: Flaw
    withheld: str = ""  # if the item is lost only because an earlier one is


def score(check: Check) -> dict[str, ItemResult]:
    # A function that gets through the smallest survey keeps "basics", even if it later runs out of time or memory.
    got_going = len(check.history) >= len(check.cases.surveys[0].states)
    basic = smallest(BASIC_KINDS if got_going else BASIC_KINDS + OVER_LIMIT_KINDS, check.flaws)
    unsound = smallest(KINDS, check.flaws)
    outcomes = {
        "basics": ItemResult(tally(check, basic), failure(check, basic, False)),
        "consistent": ItemResult(tally(check, unsound), failure(check, unsound, basic is not None)),
    }
    race = check.cases.races[0]
    count = {"states explored": check.total} if check.total <= MAX_COUNTED else {"or more explored": MAX_COUNTED}
    for number, most in enumerate(check.cases.tiers, 1):
        weak = EstimateFailure(check, Flaw("weak", race.puzzle, race.route[:1])) if check.total > most else None
        outcomes[f"tier{number}"] = (
            ItemResult({}, failure(check, unsound, True)) if unsound else ItemResult(count, weak)
        )
    return outcomes


def failure(check: Check, flaw: Flaw | None, is_withheld: bool) -> EstimateFailure | None:
    if flaw is None:
        return None
    return EstimateFailure(check, flaw, WITHHELD if is_withheld and flaw.kind not in LOAD_KINDS else "")


def tally(check: Check, flaw: Flaw | None) -> dict[str, int]:
    if flaw is None:
        return {"passed": len(check.history)}
    return {BREAKDOWNS[flaw.kind].outcome if flaw.kind in BREAKDOWNS else "shown wrong": 1}

"""Rubric items that are lost by faults of certain kinds on certain cases."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from midway.judging.cases import Case
from midway.judging.failures import Failure, Outcome, smallest, smallest_like
from midway.judging.faults import BREAKDOWNS
from midway.judging.judge import Verdict
from midway.judging.trial import Trial

# The faults of conduct with which an endless search begins, with two fronts and with one.
RUNAWAY_ROOTS = {False: ("effort", "overlap", "unreached"), True: ("twice", "order", "late")}


class Item(NamedTuple):
    name: str
    counts: Callable[[Case], bool]  # whether a case is one of its own
    kinds: tuple[str, ...]  # the faults that lose it


def is_standing(case: Case) -> bool:
    return case.standing


def is_not_standing(case: Case) -> bool:
    return not case.standing


def is_map_or_board(case: Case) -> bool:
    return case.group == "random"


def is_any(case: Case) -> bool:
    return True


def own_outcomes(items: Mapping[str, Item], trial: Trial, points: Mapping[str, float]) -> dict[str, Outcome]:
    """Each item by its own cases alone."""
    outcomes = {}
    for key, item in items.items():
        if item.counts is is_standing and not points["traps"]:  # or the secret maps would count for nothing
            item = item._replace(counts=is_map_or_board)
        outcomes[key] = Outcome(tally(item, trial), own_failure(item, trial.verdicts))
    return outcomes


def own_failure(item: Item, verdicts: list[Verdict]) -> Failure | None:
    return easiest_like(smallest(item.kinds, [each for each in verdicts if item.counts(each.case)]), verdicts)


def easiest_like(failure: Failure | None, verdicts: list[Verdict]) -> Failure | None:
    """What went wrong on a map has usually gone wrong on a trap graph too."""
    failure = failure and smallest_like(failure.fault, verdicts)
    if failure and failure.fault.kind == "slow" and (root := smallest(["twice"], verdicts)):
        return root._replace(preface=f"It gave no answer, because {failure.fault.evidence}. This wastes some of that.")
    if failure is None or failure.fault.kind != "runaway":
        return failure
    preface = (
        f"On {failure.case.recipe} the search does not stop, so it gives no answer: {failure.fault.evidence}. "
        "A small graph runs out of nodes first, and shows how that begins."
    )
    root = smallest(RUNAWAY_ROOTS[failure.case.one_way], verdicts)
    return root._replace(preface=preface) if root else failure


def withheld(failure: Failure | None, rule: str) -> Failure | None:
    return failure and failure._replace(withheld=rule)


def tally(item: Item, trial: Trial) -> dict[str, int]:
    counts = Counter(outcome(verdict, item) for verdict in trial.verdicts if item.counts(verdict.case))
    counts["skipped"] = sum(map(item.counts, trial.skipped))
    return dict(+counts)


def outcome(verdict: Verdict, item: Item) -> str:
    """A case that crashed or ran out of time is counted so under every item."""
    faults = [fault for fault in verdict.faults if fault.kind in item.kinds]
    if faults and verdict.patched and faults[0] is verdict.answer:
        return "right by luck"
    faults += [fault for fault in verdict.faults if fault.kind in BREAKDOWNS]
    if not faults:
        return "passed"
    return BREAKDOWNS[faults[0].kind].outcome if faults[0].kind in BREAKDOWNS else "wrong"

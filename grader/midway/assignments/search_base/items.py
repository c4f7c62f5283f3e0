"""Rubric items that are lost by faults of certain kinds on certain cases."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from midway.grading.interface import ItemResult
from midway.judging.cases import Case
from midway.judging.failures import Failure, smallest, smallest_like
from midway.judging.faults import ANSWER_KINDS, BREAKDOWNS, LOAD_KINDS
from midway.judging.judge import Verdict
from midway.judging.style_run import StyleRun, is_ordinary_public

FINISHED_SHARE = 0.95  # of the public cases
NOT_RUN_KINDS = (*LOAD_KINDS, "slow")  # the file did not load, or the style's time was used up


class ItemRule(NamedTuple):
    name: str
    counts: Callable[[Case], bool]  # whether a case is one of its own
    kinds: tuple[str, ...]  # the faults that lose it


def counts_as_trap(case: Case) -> bool:
    """Whether a case counts for the item on trap graphs, as all do but the public maps and boards."""
    return not is_ordinary_public(case)


def is_map_or_board(case: Case) -> bool:
    return case.group == "random"


def is_not_odd(case: Case) -> bool:
    return not case.is_odd


def own_results(
    items: Mapping[str, ItemRule], style_run: StyleRun, points: Mapping[str, float]
) -> dict[str, ItemResult]:
    """Scores each item by its own cases alone. One of the items must count the cases that `counts_as_trap` picks."""
    traps = next(key for key, item in items.items() if item.counts is counts_as_trap)
    results = {}
    for key, item in items.items():
        if item.counts is is_ordinary_public and not points[traps]:  # or the secret maps would count for nothing
            item = item._replace(counts=is_map_or_board)
        if key != traps:
            results[key] = ItemResult(tally(item, style_run), own_failure(item, style_run.verdicts))
    # A fault of conduct on an odd case costs nothing if that conduct's own item is already lost, or is worth no points.
    charged = [items[key] for key, result in results.items() if points[key] and not result.failure]
    odd_kinds = tuple(dict.fromkeys(kind for item in (items[traps], *charged) for kind in item.kinds))
    results[traps] = traps_result(items[traps], odd_kinds, style_run)
    return {key: results[key] for key in items}  # in the order of the feedback's table


def traps_result(item: ItemRule, odd_kinds: tuple[str, ...], style_run: StyleRun) -> ItemResult:
    """Scores the item on trap graphs.

    Faults on odd cases count here and nowhere else. If they are the only faults, the result is a small slip.
    """
    ordinary = [each for each in style_run.verdicts if item.counts(each.case) and not each.is_odd]
    if failure := easiest_like(smallest(item.kinds, ordinary), style_run.verdicts):
        return ItemResult(tally(item, style_run), failure)
    odd = [each for each in style_run.verdicts if each.is_odd]
    failure = easiest_like(smallest(odd_kinds, odd), odd)
    return ItemResult(tally(item, style_run, odd_kinds), failure, is_small_slip=failure is not None)


def own_failure(item: ItemRule, verdicts: list[Verdict]) -> Failure | None:
    return easiest_like(smallest(item.kinds, [each for each in verdicts if item.counts(each.case)]), verdicts)


def unfinished_failure(style_run: StyleRun, is_finished: Callable[[Verdict], bool], needed: str) -> Failure | None:
    """Returns the failure that withholds the items on conduct, if the search finishes too few public cases.

    Good conduct earns nothing if the search gives up early, however it ends. The example is then a wrong answer.
    """
    public = [each for each in style_run.verdicts if is_ordinary_public(each.case)]
    finished, count = sum(map(is_finished, public)), len(public) + sum(map(is_ordinary_public, style_run.skipped))
    least = math.ceil(FINISHED_SHARE * count)
    if finished >= least:
        return None
    unfinished = [each for each in style_run.verdicts if not is_finished(each)]
    failure = smallest(ANSWER_KINDS, [each for each in unfinished if is_ordinary_public(each.case)])
    if failure is None and len(public) < count:  # the time ran out
        failure = easiest_like(smallest(ANSWER_KINDS, public), public)
    elif (failure := easiest_like(failure, unfinished)) and not failure.fault.strikes and not failure.preface:
        # The example must be an unfinished run too. Hangs and dead processes are exempt, since each try is costly.
        # So is a slow or runaway search, whose example is a small graph on which it does finish.
        failure = failure._replace(meets_rule=is_finished)
    if failure and failure.fault.kind in LOAD_KINDS:  # a failure to load needs no further explanation
        return failure
    return withheld(
        failure,
        f"Withheld: this needs a search that {needed}, on {least} of the {count} public maps and boards. "
        f"Of the {len(public)} that were run, yours did on {finished}.",
    )


def easiest_like(failure: Failure | None, verdicts: list[Verdict]) -> Failure | None:
    """Returns the simplest failure like this one, since a fault on a map usually shows on a trap graph too.

    A slow or runaway search is shown by a fault of conduct, if it has one.
    """
    failure = failure and smallest_like(failure.fault, verdicts)
    if failure and failure.fault.kind == "slow" and (root := smallest(failure.case.kind.slowness_causes, verdicts)):
        return root._replace(preface=f"It gave no answer, because {failure.fault.evidence}. This wastes some of that.")
    if failure is None or failure.fault.kind != "runaway":
        return failure
    preface = (
        f"On {failure.case.recipe} the search does not stop in time, so it gives no answer: {failure.fault.evidence}. "
        "A small graph runs out of nodes first. This one shows the first rule that the long search broke."
    )
    first = next((each.earliest for each in verdicts if each.case is failure.case), None)
    root = smallest([first.kind], verdicts) if first and first.turn else None
    return root._replace(preface=preface) if root else failure


def withheld(failure: Failure | None, rule: str) -> Failure | None:
    return failure and failure._replace(withheld=rule)


def tally(item: ItemRule, style_run: StyleRun, odd_kinds: tuple[str, ...] = ()) -> dict[str, int]:
    """Counts an item's cases by outcome. `odd_kinds` are further faults that count, on the odd cases alone."""
    own = [each for each in style_run.verdicts if item.counts(each.case)]
    counts = Counter(outcome(each, item.kinds + odd_kinds * each.is_odd) for each in own)
    counts["skipped"] = sum(map(item.counts, style_run.skipped))
    return dict(+counts)


def outcome(verdict: Verdict, kinds: tuple[str, ...]) -> str:
    """Names a case's outcome for an item's tally. A crash or a hang does not count against an item on conduct."""
    faults = [fault for fault in verdict.faults if fault.kind in kinds]
    if faults and verdict.patched and faults[0] is verdict.answer and faults[0].kind not in BREAKDOWNS:
        return "right by luck"
    faults += [fault for fault in verdict.faults if fault.kind in NOT_RUN_KINDS]
    if not faults:
        return "passed"
    return BREAKDOWNS[faults[0].kind].outcome if faults[0].kind in BREAKDOWNS else "wrong"

"""Decides from one style's verdicts which items are earned. "The rubric" in the handout says the same in words.

An item is lost by a fault of its own kinds on its own cases, or else by one of two rules: a one-way search earns only
`paths`, and the items on conduct need expansions that prove the answer. Both rules count the standing cases alone, so
that no share crosses its threshold under some seeds only.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from midway.families.boards import SeededBoard
from midway.families.maps import SeededMap
from midway.judging.cases import Case
from midway.judging.failures import Failure, Outcome, smallest
from midway.judging.faults import ANSWER_KINDS, BREAKDOWNS, LOAD_KINDS, NO_PATH_KINDS
from midway.judging.judge import Verdict
from midway.judging.trial import Trial

PROVED_SHARE = 0.95  # of the standing cases
ONE_WAY = "Withheld: a one-way search earns only the item for legal paths."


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
    for key, item in ITEMS.items():
        if item.counts is is_standing and not points["traps"]:  # or the secret maps would count for nothing
            item = item._replace(counts=is_map_or_board)
        failure = own_failure(item, trial.verdicts)
        if key != "paths":
            failure = one_way or failure
        if key in ("meets", "order"):
            failure = failure or unproved
        outcomes[key] = Outcome(tally(item, trial), failure)
    return outcomes


def own_failure(item: Item, verdicts: list[Verdict]) -> Failure | None:
    return easiest_like(smallest(item.kinds, [each for each in verdicts if item.counts(each.case)]), verdicts)


def easiest_like(failure: Failure | None, verdicts: list[Verdict]) -> Failure | None:
    """What went wrong on a map has usually gone wrong on a trap graph too."""
    failure = failure and smallest([failure.fault.kind], verdicts, failure.fault)
    if failure is None or failure.fault.kind != "runaway":
        return failure
    preface = (
        f"On {failure.case.recipe} the search does not stop, so it gives no answer: {failure.fault.evidence}. "
        "A small graph runs out of nodes first, and shows how that begins."
    )
    root = smallest(["effort", "overlap", "unreached"], verdicts)
    return root._replace(preface=preface) if root else failure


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

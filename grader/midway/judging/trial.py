"""Runs one style's cases, and then the cases that their gaps call for."""

from typing import NamedTuple

from midway.judging.cases import Case
from midway.judging.examiner import Examiner
from midway.judging.faults import Fault
from midway.judging.judge import Verdict
from midway.judging.referee import too_slow
from midway.rubric import Rubric

# A hang costs the grader a second, and a dead process a restart. After this many strikes the rest
# of the group is skipped: its items for answers are lost by then anyway.
MAX_STRIKES = 10
MAX_GAPS_TRIED = 25  # a gap nearly always shows at once; only a file that acts by chance needs more tries


class Trial(NamedTuple):
    verdicts: list[Verdict]
    skipped: list[Case]


def run_trial(examiner: Examiner, cases: dict[str, list[Case]], rubric: Rubric) -> Trial:
    stall, seconds = rubric.limits["stall_seconds"], rubric.limits["style_seconds"]
    examiner.restart()
    examiner.runner.allow(stall, seconds)
    random, traps = (run_group(examiner, cases[group], seconds) for group in ("random", "traps"))
    examiner.runner.allow(stall, rubric.long_seconds)
    for standing in (True, False):
        try_gaps(examiner, random, standing)
    try_gaps(examiner, traps, False)
    long = []
    if not any(verdict.answer for verdict in traps):  # or the item that they count for is lost already
        long = run_group(examiner, cases["long"], rubric.long_seconds)
        try_gaps(examiner, long, False)
    skipped = cases["random"][len(random) :] + cases["traps"][len(traps) :] + cases["long"][len(long) :]
    if (leak := examiner.leak) and not any(verdict.faults for verdict in traps + long):
        traps.append(leak._replace(case=leak.case._replace(group="traps", standing=False)))
    return Trial(random + traps + long, skipped)


def run_group(examiner: Examiner, cases: list[Case], seconds: float) -> list[Verdict]:
    verdicts: list[Verdict] = []
    strikes = 0
    for case in cases:
        if strikes >= MAX_STRIKES:
            break
        if examiner.runner.exhausted():
            return [*verdicts, Verdict(case, Fault("slow", too_slow(seconds).message))]
        verdicts.append(examiner.examine(case)[1])
        strikes += sum(fault.strikes for fault in verdicts[-1].faults)
    return verdicts


def try_gaps(examiner: Examiner, verdicts: list[Verdict], standing: bool) -> None:
    """Give a search that was right the edge that it left room for, until one such case makes it wrong."""
    gaps = [at for at, verdict in enumerate(verdicts) if verdict.patch and verdict.case.standing == standing]
    gaps.sort(key=lambda at: verdicts[at].case.size)
    for at in gaps[:MAX_GAPS_TRIED]:
        verdict = verdicts[at]
        assert verdict.patch is not None
        if examiner.runner.exhausted():
            return
        patched = verdict.case.but_on(verdict.patch)._replace(seed=verdict.case.seed)
        answer = examiner.examine(patched)[1].answer
        if answer and answer.kind in ("early", "choice", "missed"):
            verdicts[at] = verdict._replace(answer=answer, patched=patched)
            return

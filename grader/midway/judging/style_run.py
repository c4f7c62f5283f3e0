"""Runs one style's cases, and then the cases that their gaps call for.

A hang must not hide a fault that a wrong answer would have shown. So a case is skipped only if it can no longer cost
a point, or if the style's time is used up.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from midway.course.rubric import Rubric
from midway.guest.stalls import PATIENT_STALLS, STALLS
from midway.judging.cases import Case
from midway.judging.examiner import Examiner
from midway.judging.faults import HANG_KINDS
from midway.judging.hangs import MAX_STRIKES, run_group, strikes_in
from midway.judging.judge import Verdict

MAX_GAPS_TRIED = 25  # a gap nearly always shows at once; only a file that acts by chance needs more tries


class StyleRun(NamedTuple):
    verdicts: list[Verdict]
    skipped: list[Case]


class StyleRunner:
    """Runs one style's cases, group by group, within the rubric's time limits.

    `conduct_counts` says whether the given verdicts earn an item for conduct, which another case could still lose.
    """

    def __init__(self, examiner: Examiner, rubric: Rubric, conduct_counts: Callable[[StyleRun], bool]) -> None:
        self._examiner = examiner
        self._rubric = rubric
        self._conduct_counts = conduct_counts
        self._verdicts: list[Verdict] = []
        self._seconds = 0.0  # the present limit on time
        self._has_struck_out = False  # on the trap graphs

    def run(self, cases: dict[str, list[Case]]) -> StyleRun:
        self._examiner.restart()
        self._run_short([*cases["random"], *cases["traps"]])
        self._allow(self._rubric.long_seconds)
        try_gaps(self._examiner, self._verdicts, is_ordinary_public)
        try_gaps(self._examiner, self._verdicts, lambda case: case.group == "random" and not is_ordinary_public(case))
        try_gaps(self._examiner, self._verdicts, lambda case: case.group == "traps")
        self._run_long(cases["long"])
        self._run_huge(cases["huge"])
        self._allow(self._rubric.long_seconds)
        try_gaps(self._examiner, self._verdicts, lambda case: case.group in ("long", "huge"))
        was_run = {id(verdict.case) for verdict in self._verdicts}
        skipped = [case for group in cases.values() for case in group if id(case) not in was_run]
        return StyleRun(self._verdicts + self._leaks(), skipped)

    def _allow(self, seconds: float) -> None:
        self._seconds = seconds
        self._examiner.runner.allow(self._rubric.limits["stall_seconds"], seconds)

    def _run_short(self, cases: list[Case]) -> None:
        """Runs the random and trap cases, public ones first, so that a run cut short has seen those of every seed."""
        self._allow(self._rubric.limits["style_seconds"])
        ordinary = [case for case in cases if not case.is_odd]
        self._run_group([case for case in ordinary if case.public])
        self._run_group([case for case in ordinary if case.group == "random" and not case.public])
        self._has_struck_out = self._run_group([case for case in ordinary if case.group == "traps"])
        if not self._has_struck_out:  # otherwise the trap graphs have already lost all that the odd cases could
            self._verdicts += run_group(self._examiner, [case for case in cases if case.is_odd], self._seconds)

    def _run_group(self, cases: list[Case]) -> bool:
        """Runs a group of cases, and returns whether they drew too many strikes."""
        verdicts = run_group(self._examiner, cases, self._seconds)
        self._verdicts += verdicts
        self._run_for_conduct(cases[len(verdicts) :], STALLS)
        return sum(map(strikes_in, verdicts)) >= MAX_STRIKES

    def _run_for_conduct(self, cases: list[Case], watch: str) -> None:
        for at, case in enumerate(cases):
            is_checkpoint = at.bit_count() <= 1  # scoring after every case would take longer than the searches
            if self._examiner.runner.exhausted() or (is_checkpoint and not self._could_earn_conduct(cases[at:])):
                return
            verdict = self._examiner.examine(case, watch=watch)[1]
            if watch == STALLS and case.public and was_too_slow(verdict) and not verdict.proved:
                # The limit on steps may have cut a slow turn short, and that would withhold the items for conduct.
                verdict = self._examiner.examine(case, watch=PATIENT_STALLS)[1]
            self._verdicts.append(verdict)

    def _could_earn_conduct(self, remaining: Sequence[Case]) -> bool:
        flawless = [Verdict(case, None, met=True, proved=True) for case in remaining]
        return self._conduct_counts(StyleRun(self._verdicts + flawless, []))

    def _run_long(self, cases: list[Case]) -> None:
        if self._has_lost_traps():
            self._run_for_conduct(cases, STALLS if self._has_struck_out else "")
        else:
            self._run_group(cases)

    def _run_huge(self, cases: list[Case]) -> None:
        """Runs the huge cases. Being too slow for them is no fault, but hanging part of the way through is one.

        The expansions of a search that was too slow still count for its conduct.
        """
        first = len(self._verdicts)
        self._allow(self._rubric.huge_seconds)
        self._run_long(cases)
        verdicts = self._verdicts[first:]
        self._verdicts[first:] = [
            each._replace(answer=None) if was_too_slow(each) else each
            for each in verdicts
            if each.conduct or not was_too_slow(each)
        ]
        stalled = next((each.case for each in verdicts if each.answer and each.answer.kind == "time"), None)
        if stalled and not self._has_lost_traps():
            # With a table, the referee hears of expansions late, and cannot tell a hang from one slow turn.
            self._allow(self._rubric.huge_seconds)
            verdict = self._examiner.examine(stalled._replace(sent_whole=False), fresh=True)[1]
            if verdict.answer and verdict.answer.kind == "time":
                self._verdicts.append(verdict._replace(case=stalled))

    def _has_lost_traps(self) -> bool:
        return any(each.answer and not each.case.public and not each.is_odd for each in self._verdicts)

    def _leaks(self) -> list[Verdict]:
        """Returns a failed trap verdict if the file kept something between calls, whichever case showed that.

        The list is empty if the trap graphs are lost already.
        """
        leak = self._examiner.leak
        if leak is None or self._has_lost_traps():
            return []
        return [leak._replace(case=leak.case._replace(group="traps", public=False))]


def is_ordinary_public(case: Case) -> bool:
    return case.public and not case.is_odd


def was_too_slow(verdict: Verdict) -> bool:
    return verdict.answer is not None and verdict.answer.kind in (*HANG_KINDS, "slow")


def try_gaps(examiner: Examiner, verdicts: list[Verdict], among: Callable[[Case], bool]) -> None:
    """Give a search the edge that it left room for, until one such case makes it wrong."""
    gaps = [at for at, verdict in enumerate(verdicts) if verdict.patch and among(verdict.case)]
    gaps.sort(key=lambda at: verdicts[at].case.size)
    for at in gaps[:MAX_GAPS_TRIED]:
        verdict = verdicts[at]
        assert verdict.patch is not None
        if examiner.runner.exhausted():
            return
        patched = verdict.case.but_on(verdict.patch)._replace(seed=verdict.case.seed)
        answer = examiner.examine(patched)[1].answer
        if answer and (answer.kind in ("early", "choice", "missed") or verdict.fault_like(answer)):
            verdicts[at] = verdict._replace(answer=answer, patched=patched)
            return

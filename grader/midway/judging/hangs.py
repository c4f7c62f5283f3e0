"""Decides when the grader stops waiting out hangs, dead processes and searches that run away.

Each of those draws the strikes that faults.py gives it. Two more measures shorten the wait: after a first hang,
sandbox/meter.py hurries the next, and once the strikes are used up, guest/stalls.py ends a loop by counting its steps.
"""

from collections.abc import Iterator

from midway.judging.cases import Case
from midway.judging.examiner import Examiner
from midway.judging.faults import Fault
from midway.judging.judge import Verdict
from midway.judging.referee import too_slow

# A hang costs the grader a second, and a dead process a restart. After this many strikes in a group of cases, the
# group's answers have lost their item, and the rest of it is run only for its expansions.
MAX_STRIKES = 10


def strikes_in(verdict: Verdict) -> int:
    return sum(fault.strikes for fault in verdict.faults)


def run_group(examiner: Examiner, cases: list[Case], seconds: float) -> Iterator[Verdict]:
    """Runs the cases in order, until they have drawn too many strikes or used up the time."""
    strikes = 0
    for case in cases:
        if strikes >= MAX_STRIKES:
            return
        if examiner.runner.exhausted():
            yield Verdict(case, Fault("slow", too_slow(seconds).message))
            return
        verdict = examiner.examine(case)[1]
        strikes += strikes_in(verdict)
        yield verdict

"""Judges one entry: is every path optimal and proved, and how many expansions did that take?"""

import time

from midway.assignments.challenge.contest import Contest, Scorable
from midway.assignments.challenge.result import Result, Tally
from midway.assignments.challenge.wording import UNPROVED, cut_off, too_slow
from midway.base.errors import GraderFault
from midway.grading.grade import SCORING_SHARE, WALL_SECONDS, started
from midway.judging.examiner import Examiner
from midway.judging.failures import Failure, smallest
from midway.judging.faults import ANSWER_KINDS, NO_PATH_KINDS
from midway.judging.hangs import run_group
from midway.judging.judge import Verdict
from midway.judging.style_run import try_gaps


def judge_entry(source: bytes, contest: Contest, mode: str, wall_seconds: float = WALL_SECONDS) -> Result:
    with started(source, contest.assignment, mode) as runner:
        runner.get_ready()  # the clock starts after any building of the sandbox
        began, scoring_seconds = time.monotonic(), SCORING_SHARE * wall_seconds
        runner.finish_within(scoring_seconds)
        examination = contest.assignment.examination(runner)
        by_family, failure = run_entry(examination.examiner, contest)
        elapsed = time.monotonic() - began
        if failure and failure.fault.kind == "slow":
            reached = cut_off(scoring_seconds) if elapsed >= scoring_seconds else too_slow(contest.assignment.rubric)
            failure = failure._replace(fault=reached)
        runner.finish_within(wall_seconds - elapsed, for_points=False)
        result = Result({name: tally(contest.scored[name], verdicts) for name, verdicts in by_family.items()})
        if failure:
            causes = examination.causes()
            case = causes.file(failure)[2].case
            result.finding, result.states = causes.findings()[0], case.size
            result.replay = f"python demos/challenge.py --case {case.spec()}"
    return result


def run_entry(examiner: Examiner, contest: Contest) -> tuple[dict[str, list[Verdict]], Failure | None]:
    rubric = contest.assignment.rubric
    stall, seconds = rubric.limits["stall_seconds"], rubric.challenge["seconds"]
    examiner.runner.allow(stall, seconds)
    verdicts = list(run_group(examiner, contest.traps, seconds))
    scored = list(run_group(examiner, [each.case for family in contest.scored.values() for each in family], seconds))
    remaining = iter(scored)
    by_family = {name: [v for _, v in zip(family, remaining, strict=False)] for name, family in contest.scored.items()}
    verdicts += scored
    if not any(verdict.answer or verdict.patch for verdict in verdicts):
        verdicts += run_group(examiner, contest.long, seconds)
    if examiner.leak and examiner.leak.answer:
        verdicts.append(examiner.leak)
    examiner.runner.allow(stall, rubric.limits["style_seconds"])  # for a better example of a gap, if there is one
    try_gaps(examiner, verdicts, lambda _: True)
    return by_family, why_not_valid(verdicts)


def why_not_valid(verdicts: list[Verdict]) -> Failure | None:
    """Returns the failure that makes an entry invalid, or None.

    Unlike in the assignment, a gap in the proof is enough, since it would let luck into the score.
    """
    if failure := smallest(ANSWER_KINDS, verdicts):
        return failure
    gaps = [verdict.case for verdict in verdicts if verdict.patch]
    return Failure(min(gaps, key=lambda case: case.size), UNPROVED) if gaps else None


def tally(family: list[Scorable], verdicts: list[Verdict]) -> Tally:
    for (case, floor, _), verdict in zip(family, verdicts, strict=False):
        if verdict.proved and verdict.expansions < floor:
            raise GraderFault(f"{verdict.expansions} expansions proved {case.spec()}, whose floor is {floor}")
    answered = [verdict for verdict in verdicts if not verdict.answer or verdict.answer.kind not in NO_PATH_KINDS]
    expansions = sum(verdict.expansions for verdict in answered) if len(answered) == len(family) else None
    return Tally(expansions, sum(each.floor for each in family), sum(each.astar for each in family))

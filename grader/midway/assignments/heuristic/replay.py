"""What demos/replay.py does for an estimate: one example again, or the whole check with its picture."""

import argparse
import sys
from contextlib import closing
from typing import NamedTuple

from midway.assignments.heuristic import wording
from midway.assignments.heuristic.asking import Estimator
from midway.assignments.heuristic.examination import EstimateExamination, picture
from midway.assignments.heuristic.examples import FlawExample, read_spec, with_transcripts
from midway.assignments.heuristic.flaws import KINDS, smallest
from midway.assignments.heuristic.pictures import page, savings_picture, states_picture
from midway.assignments.heuristic.puzzle import Cases
from midway.assignments.heuristic.scoring import score
from midway.base.text import number
from midway.course.rubric import Rubric
from midway.guest.submission import Ending, Submission
from midway.guest.witness import EVERY_LINE
from midway.judging.batch import Batch
from midway.pictures.trace import CodeTracer
from midway.sandbox.in_process.local import LocalRunner
from midway.sandbox.modes import AT_HOME
from midway.sandbox.runner import SandboxRunner
from midway.transcript.story import Story


class ReplayResult(NamedTuple):
    example: FlawExample | None  # None if it passed
    picture: str
    words: str = ""  # what to print if it passed


class TracingRunner(NamedTuple):
    """Prints each line of the calls that it makes."""

    runner: LocalRunner
    submission: Submission

    def call(self, batch: Batch) -> Ending:
        batch.task = batch.task._replace(watch=EVERY_LINE)
        tracer = CodeTracer(Story(batch.transcript, self.submission.source), sys.stdout)
        batch.transcript.onlookers.append(tracer)
        ending = self.runner.call(batch)
        tracer.finish()
        return ending


def one_example(submission: Submission, rubric: Rubric, function: str, spec: str, trace: str | None) -> ReplayResult:
    """Replays one example in this process, so that prints and a debugger work."""
    puzzle, states, earlier = read_spec(function, spec)
    with LocalRunner(submission, rubric.limits["memory_mb"], listen=lambda _: ()) as runner:
        runner.allow(rubric.limits["stall_seconds"])
        estimator = Estimator(TracingRunner(runner, submission) if trace == "code" else runner, function)
        flaw = smallest(KINDS, estimator.flaws_at(puzzle, states, earlier))
    if trace:
        for (asked, state), estimate in zip(estimator.history, estimator.estimates, strict=True):
            print(f"{function}{(*asked.varying(state), *asked.fixed)} = {number(estimate)}")
    if flaw:
        example = FlawExample(
            function, flaw._replace(states=flaw.states[: 1 if flaw.ending else 2]), next(iter(earlier), None)
        )
        with LocalRunner(submission.unseen_by_a_debugger(), rubric.limits["memory_mb"]) as runner:
            runner.allow(rubric.limits["stall_seconds"])
            example = with_transcripts(example, runner)
        return ReplayResult(example, picture(example))
    estimates = zip(states, estimator.estimates[len(earlier) :], strict=False)
    panels = wording.with_goal(
        [wording.Panel("", puzzle, state, f"estimate {number(value)}") for state, value in estimates]
    )
    return ReplayResult(None, states_picture(panels, "PASSED"), "\n".join(wording.side_by_side(panels)))


def whole_check(submission: Submission, rubric: Rubric, cases: Cases) -> ReplayResult:
    """Runs a function's whole check in a separate process, so that it is timed as in a grade."""
    with closing(SandboxRunner(submission, AT_HOME, rubric.limits["memory_mb"])) as runner:
        examination, points = EstimateExamination(runner, rubric), rubric.points[cases.function]
        check = examination.run_category(cases)
        lost = [failure for key, (_, failure, _) in score(check).items() if failure and (points[key] or check.flaws)]
        if lost:
            example = examination.example(lost[0])
            return ReplayResult(example, picture(example))
    return ReplayResult(None, savings_picture(check), f"{wording.savings(check)}\n{wording.first_race(check)}")


def tell(
    outcome: ReplayResult, submission: Submission, rubric: Rubric, handout: str, options: argparse.Namespace
) -> int:
    """Prints the verdict and writes the pictures. Returns the exit status."""
    title, text = "PASSED", outcome.words
    if example := outcome.example:
        title = wording.title(example) if example.flaw.kind == "weak" else f"FAILED: {wording.title(example)}"
        text = f'{wording.explain(example, submission, rubric.limits)}\nSee "{wording.section(example)}" in {handout}.'
    if options.svg and outcome.picture:
        options.svg.write_bytes(outcome.picture.encode())
    elif options.svg:
        print("There is no state to draw, so no picture was written.")
    if options.html:
        options.html.write_bytes(page(title, text, outcome.picture).encode())
    print(*((title, text) if example else (text, title)), sep="\n")
    return 1 if example else 0

"""What demos/replay.py does for an estimate: one example again, or the whole check with its picture."""

import argparse
from contextlib import closing
from typing import NamedTuple

from midway.assignments.heuristic import words
from midway.assignments.heuristic.asking import Asker
from midway.assignments.heuristic.examination import EstimateExamination, picture
from midway.assignments.heuristic.examples import Example, read_spec
from midway.assignments.heuristic.flaws import KINDS, smallest
from midway.assignments.heuristic.pictures import page, savings_picture, states_picture
from midway.assignments.heuristic.puzzle import Cases
from midway.assignments.heuristic.scoring import score
from midway.guest.submission import Submission
from midway.rubric import Rubric
from midway.running.local import LocalRunner
from midway.sandbox.runner import SandboxRunner, mode_at_home
from midway.text import number


class Outcome(NamedTuple):
    example: Example | None  # None if it passed
    picture: str
    words: str = ""  # of one that passed


def one_example(submission: Submission, rubric: Rubric, function: str, spec: str, traces: bool) -> Outcome:
    """In this process, so that prints and a debugger work."""
    puzzle, states, earlier = read_spec(function, spec)
    with LocalRunner(submission, rubric.limits["memory_mb"], listen=lambda _: ()) as runner:
        runner.allow(rubric.limits["stall_seconds"])
        asker = Asker(runner, function)
        flaw = smallest(KINDS, asker.flaws_at(puzzle, states, earlier))
    if traces:
        for (asked, state), estimate in zip(asker.history, asker.estimates, strict=True):
            print(f"{function}{(*asked.varying(state), *asked.fixed)} = {number(estimate)}")
    if flaw:
        example = Example(
            function, flaw._replace(states=flaw.states[: 1 if flaw.ending else 2]), next(iter(earlier), None)
        )
        return Outcome(example, picture(example))
    estimates = zip(states, asker.estimates[len(earlier) :], strict=False)
    panels = words.with_goal(
        [words.Panel("", puzzle, state, f"estimate {number(value)}") for state, value in estimates]
    )
    return Outcome(None, states_picture(panels, "PASSED"), "\n".join(words.side_by_side(panels)))


def whole_check(submission: Submission, rubric: Rubric, cases: Cases) -> Outcome:
    """In a process of its own, so that it is timed as in a grade."""
    with closing(SandboxRunner(submission, mode_at_home(), rubric.limits["memory_mb"])) as runner:
        examination, points = EstimateExamination(runner, rubric), rubric.points[cases.function]
        check = examination.trial(cases)
        lost = [failure for key, (_, failure, _) in score(check).items() if failure and (points[key] or check.flaws)]
        if lost:
            example = examination.example(lost[0])
            return Outcome(example, picture(example))
    return Outcome(None, savings_picture(check), f"{words.savings(check)}\n{words.first_race(check)}")


def tell(outcome: Outcome, submission: Submission, rubric: Rubric, handout: str, options: argparse.Namespace) -> int:
    """Prints the verdict and writes the pictures. Returns the exit status."""
    title, text = "PASSED", outcome.words
    if example := outcome.example:
        title = f"FAILED: {words.title(example)}"
        text = f'{words.explain(example, submission, rubric.limits)}\nSee "{words.section(example)}" in {handout}.'
    if options.svg and outcome.picture:
        options.svg.write_bytes(outcome.picture.encode())
    elif options.svg:
        print("There is no state to draw, so no picture was written.")
    if options.html:
        options.html.write_bytes(page(title, text, outcome.picture).encode())
    print(*((title, text) if example else (text, title)), sep="\n")
    return 1 if example else 0

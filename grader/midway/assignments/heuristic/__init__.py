"""The assignment on heuristics: two estimates, which must be consistent and earn points for the search they save."""

import argparse
from collections.abc import Mapping
from dataclasses import dataclass

from midway import KIT
from midway.assignments.heuristic import boards, errands, replay, scoring
from midway.assignments.heuristic.asking import Estimator
from midway.assignments.heuristic.checking import Check
from midway.assignments.heuristic.examination import EstimateExamination
from midway.assignments.heuristic.examples import ALL, read_spec
from midway.assignments.heuristic.milestones import milestones
from midway.assignments.heuristic.puzzle import Cases
from midway.base.text import number
from midway.course.rubric import Rubric
from midway.grading.feedback.record import Item
from midway.grading.interface import Assignment, ItemResult, Part
from midway.guest.submission import Submission
from midway.judging.workload import Workload
from midway.problems.family import PUBLIC_SEED
from midway.sandbox.in_process.local import LocalRunner
from midway.sandbox.runner import SandboxRunner

CASES = {"tiles": boards.cases, "errands": errands.cases}
SAMPLED_SURVEYS = 3
RANGES = {"cases.walks": (2, 100)}


@dataclass(frozen=True)
class EstimateAssignment(Assignment):
    """The heuristic assignment, whose categories are the file's two functions."""

    unit = "estimates"
    has_player = False

    def cases(self, seed: int, workload: Workload) -> dict[str, Cases]:
        return {function: CASES[function](self.rubric.cases["walks"], seed) for function in self.categories}

    def sample(self, cases: Cases) -> Cases:
        return cases._replace(surveys=cases.surveys[:SAMPLED_SURVEYS])  # with all the races, so that the count is true

    def time_limits(self) -> str:
        stall, total = (number(self.rubric.limits[key]) for key in ("stall_seconds", "style_seconds"))
        return f"{stall} s for one call, and {total} s for all the calls of one function."

    def examination(self, runner: SandboxRunner) -> EstimateExamination:
        return EstimateExamination(runner, self.rubric)

    def score(self, check: Check, points: Mapping[str, float]) -> Mapping[str, ItemResult]:
        return scoring.score(check)

    def replay(self, submission: Submission, options: argparse.Namespace) -> int:
        if options.case == ALL:
            cases = CASES[options.style](self.rubric.cases["walks"], PUBLIC_SEED)
            outcome = replay.whole_check(submission, self.rubric, cases)
        else:
            outcome = replay.one_example(submission, self.rubric, options.style, options.case, options.trace)
        return replay.tell(outcome, submission, self.rubric, self.handout.name, options)

    def error_behind(self, item: Item, submission: Submission) -> BaseException | None:
        if item.spec == ALL:
            return None
        with LocalRunner(submission, self.rubric.limits["memory_mb"]) as runner:
            runner.allow(self.rubric.limits["stall_seconds"])
            Estimator(runner, item.style).flaws_at(*read_spec(item.style, item.spec))
        return runner.error


def assignment(rubric: Rubric) -> EstimateAssignment:
    return EstimateAssignment(
        main=Part("heuristic.py", "tiles"),
        challenge=None,
        rubric=rubric,
        item_names=scoring.ITEMS,
        handout=KIT / "starter/HANDOUT-heuristic.md",
        milestones=milestones(rubric),
    )

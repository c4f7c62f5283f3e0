"""Examines one file's estimates: first the calls that count for points, then those that find each flaw's example."""

from collections.abc import Sequence
from functools import partial

from midway.assignments.heuristic import wording
from midway.assignments.heuristic.asking import Estimator
from midway.assignments.heuristic.checking import Check, check
from midway.assignments.heuristic.examples import SECONDS_PER_EXAMPLE, ExampleFinder, FlawExample, with_transcripts
from midway.assignments.heuristic.pictures import page, savings_picture, states_picture
from midway.assignments.heuristic.puzzle import Cases
from midway.assignments.heuristic.scoring import EstimateFailure
from midway.base.text import printable
from midway.course.rubric import Rubric
from midway.grading.feedback import record
from midway.grading.feedback.record import Finding, Item
from midway.grading.interface import Examination, Obstacle
from midway.sandbox.runner import SandboxRunner


class EstimateExamination(Examination):
    def __init__(self, runner: SandboxRunner, rubric: Rubric) -> None:
        super().__init__(runner)
        self._rubric = rubric
        self._limits = rubric.limits

    def run_category(self, cases: Cases) -> Check:
        """Checks one function. If its process dies, it gets one more try, in case the machine killed it."""
        found = self._check(cases)
        if any(flaw.kind == "died" for flaw in found.flaws):
            found = self._check(cases)
        self.count += len(found.history)
        return found

    def _check(self, cases: Cases) -> Check:
        self.runner.forget()
        self.runner.allow(self._limits["stall_seconds"], self._limits["style_seconds"])
        return check(Estimator(self.runner, cases.function), cases)

    def findings(self, lost: Sequence[tuple[Item, EstimateFailure]]) -> list[Finding]:
        told: dict[tuple[str, str], tuple[FlawExample, Finding]] = {}
        findings: list[Finding] = []
        for item, failure in lost:
            key = item.style, failure.flaw.kind
            if key not in told:
                example = self.example(failure)
                told[key] = example, self._finding(example)
            example, finding = told[key]
            if finding not in findings:  # a file that does not load is told once, for both functions
                findings.append(finding)
            item.finding, item.withheld = findings.index(finding), failure.withheld
            item.spec, item.states = example.spec(), len(example.flaw.states)
        return findings

    def example(self, failure: EstimateFailure) -> FlawExample:
        example = ExampleFinder(self.runner, failure.check, self._limits["stall_seconds"]).example(failure.flaw)
        self.runner.allow(self._limits["stall_seconds"], SECONDS_PER_EXAMPLE)
        return with_transcripts(example, self.runner)

    def _finding(self, example: FlawExample) -> Finding:
        text = wording.explain(example, self.runner.submission, self._limits)
        shown = record.Example(text, picture(example), *wording.lesson(example, self._limits))
        title, section, output = wording.title(example), wording.section(example), printable(example.output)
        return Finding(wording.kind_of(example), title, [shown], section, output, example.flaw.seed)

    def obstacle(self, failure: EstimateFailure) -> Obstacle:
        example = self.example(failure)
        return Obstacle(
            kind=example.flaw.kind,
            title=wording.title(example),
            text=partial(wording.explain, example, self.runner.submission, self._limits),
            evidence=wording.evidence(example, self._limits),
            section=wording.section(example),
            output=printable(example.output),
            replay_options=(example.function, example.spec(), ""),
            picture=partial(picture, example),
            player=lambda: "",
        )

    def page(self, item: Item, finding: Finding, title: str) -> str:
        """Returns the page of a lost item from its stored example. There are no steps to play, so nothing is rerun."""
        example = finding.examples[item.example]
        return page(title, example.text, example.picture)


def picture(example: FlawExample) -> str:
    if example.flaw.kind == "weak" and example.check:
        return savings_picture(example.check)
    return states_picture(wording.panels(example), wording.title(example))

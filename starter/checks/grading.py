"""Grades one submission: first the score, then an example for each cause of lost points."""

from collections.abc import Sequence

from checks.cases import GRADED_STYLES, Case, make_case
from checks.faults import KINDS, Fault
from checks.feedback import explain, is_drawn, section_for
from checks.record import Finding, Grade, Item
from checks.referee import Runner
from checks.scoring import RULES, Failure, StyleResult
from checks.shrink import Example, Shrinker, earlier_graph
from checks.submission import Submission
from checks.suite import Suite
from views.svg import example_picture
from views.text import printable


def grade(submission: Submission, runner: Runner, suite: Suite, styles: Sequence[str] = GRADED_STYLES) -> Grade:
    results = {style: StyleResult(runner, suite, style) for style in styles}
    findings = Findings(submission, Shrinker(runner, suite.rubric.limits["stall_seconds"]))
    items = []
    for style, result in results.items():
        for key, points in suite.rubric.points[style].items():
            if not points:
                continue
            item = Item(style, key, f"{style}: {RULES[key].name}", points, points, result.outcomes(key))
            if failure := result.failure(key):
                item.score = 0
                item.finding, item.replay = findings.file(failure)
            items.append(item)
    return Grade(items, findings.found, sum(result.searches for result in results.values()))


class Findings:
    """One finding for each cause. Two styles share one when its graph trips both in the same way."""

    def __init__(self, submission: Submission, shrinker: Shrinker) -> None:
        self.found: list[Finding] = []
        self._submission = submission
        self._shrinker = shrinker
        self._shown: list[tuple[Case, Fault]] = []
        self._filed: dict[object, tuple[int, str]] = {}

    def file(self, failure: Failure) -> tuple[int, str]:
        """The finding that explains the failure, and the command that replays it under its own style."""
        key = failure.case.style, failure.fault.cause, failure.kind
        if key not in self._filed:
            self._filed[key] = self._shared(failure) or self._new(failure)
        return self._filed[key]

    def _shared(self, failure: Failure) -> tuple[int, str] | None:
        for index, (shown, fault) in enumerate(self._shown):
            if fault.cause == failure.fault.cause and self.found[index].kind == kind_of(failure):
                case = make_case(failure.case.style, shown.recipe, earlier_graph(shown))
                if fault.kind == "slow" or self._shrinker.reproduce(case, fault):
                    return index, case.replay()
        return None

    def _new(self, failure: Failure) -> tuple[int, str]:
        case, fault = failure.case, failure.fault
        example = None if fault.kind == "slow" else self._shrinker.reproduce(case, fault)
        if example is not None:
            example = self._shrinker.shrink(example)
            case, fault = example.case, example.fault
        self.found.append(self._finding(failure, case, fault, example))
        self._shown.append((case, fault))
        return len(self.found) - 1, case.replay()

    def _finding(self, failure: Failure, case: Case, fault: Fault, example: Example | None) -> Finding:
        run = example.run if example else None
        picture = ""
        if is_drawn(case, fault):
            picture = example_picture(case.problem, run.expansions if run else [], run and run.path, case.optimum.path)
        return Finding(
            kind=kind_of(failure),
            title=KINDS[kind_of(failure)].title,
            text=explain(self._submission, case, run, fault, failure.preface),
            section=section_for(case, fault),
            output=printable(run.output) if run else "",
            states=case.size,
            seed=failure.case.seed,
            picture=picture,
        )


def kind_of(failure: Failure) -> str:
    return failure.kind or failure.fault.kind

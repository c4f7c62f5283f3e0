"""The cases that a style skips could not have changed its score."""

import random
from functools import cache
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from midway.assignments import load_assignment
from midway.assignments.search_base.rulebook import StyleStakes
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.judging.faults import Fault
from midway.judging.judge import Verdict
from midway.judging.style_run import StyleRunner
from stages import STAGES

ANSWERS = ("crashed", "early", "illegal", "runaway")
CONDUCT = {"bidirectional": ("overlap", "order"), "oneway": ("twice", "order")}
CHANCES = (0, 0, 0.02, 0.5, 1)


@cache
def suite(name):
    return build_suite(load_assignment(name=name), 1)


def made_up_verdicts(name, cases, seed):
    """Each group of cases draws each fault with a chance of its own."""
    dice, verdicts, chances = random.Random(seed), {}, {}

    def happens(case, what):
        return dice.random() < chances.setdefault((case.group, case.public, case.is_odd, what), dice.choice(CHANCES))

    for case in (case for group in cases.values() for case in group):
        answer = Fault(dice.choice(ANSWERS), "") if happens(case, "answer") else None
        conduct = tuple(Fault(kind, "") for kind in CONDUCT[name] if happens(case, kind))
        remarks = (Fault("one-way", ""),) if conduct and happens(case, "one-way") else ()
        is_finished = not (answer and happens(case, "gives up"))
        verdicts[id(case)] = Verdict(case, answer, conduct, remarks, met=is_finished, proved=is_finished)
    return verdicts


class ThoroughRunner(StyleRunner):
    def _public_is_settled(self, cases, remaining):
        return False

    def _has_faults(self):
        return False


@pytest.mark.parametrize("name", CONDUCT)
@settings(max_examples=40)
@given(seed=st.integers(), worths=st.lists(st.sampled_from([4, 4, 0]), min_size=5, max_size=5))
def test_skipping_changes_no_item(name, seed, worths):
    assignment, cases = suite(name).assignment, suite(name).cases["cost"]
    cases = cases | {"traps": cases["traps"][:150]}
    points = dict(zip(assignment.item_names, worths, strict=False))
    verdicts = made_up_verdicts(name, cases, seed)
    examiner = SimpleNamespace(
        runner=SimpleNamespace(allow=lambda *_: None, exhausted=lambda: False),
        examine=lambda case, **_: (None, verdicts[id(case)]),
        restart=lambda: None,
        leak=None,
    )

    def losses(runner):
        style_run = runner(examiner, assignment.rubric, StyleStakes(assignment.rulebook, points)).run(cases)
        results = assignment.score(style_run, points)
        return {key: each.is_small_slip for key, each in results.items() if each.failure and points[key]}

    assert losses(StyleRunner) == losses(ThoroughRunner)


@pytest.mark.parametrize("step", [0, 1])
def test_the_files_that_every_student_starts_with_run_few_cases(step):
    grade = grade_source(STAGES[step].encode(), suite("bidirectional"), "kernel", ["cost"])
    assert grade.score == 0 and grade.searches < 150 and all(item.states <= 5 for item in grade.items)

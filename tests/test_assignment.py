"""A second assignment needs nothing but an Assignment of its own."""

from pathlib import Path

import pytest

from midway.assignment import Assignment, Part, Rulebook
from midway.families.maps import MAPS
from midway.feedback.advice import TITLES, Advice
from midway.feedback.report import report
from midway.grading import grade_source
from midway.judging.conduct import Conduct
from midway.judging.failures import Outcome, smallest
from midway.judging.faults import ANSWER_KINDS, Fault
from midway.rubric import DEFAULT_RUBRIC, read_rubric
from midway.suite import build_suite


class ForwardOnly(Conduct):
    def faults(self, forward, backward):
        return [Fault("backward", "It expanded a state backward.")] if backward.expanded else []


def score(trial, points):
    kinds = {"answers": ANSWER_KINDS, "direction": ["backward"]}
    return {key: Outcome({}, smallest(kinds[key], trial.verdicts)) for key in points}


@pytest.fixture(scope="module")
def suite(quick):
    titles = TITLES | {"backward": "The search went backward"}
    rulebook = Rulebook(
        items={"answers": "best paths", "direction": "from the start"},
        conduct=ForwardOnly,
        effort=lambda case: len(case.optimum.ahead),
        score=score,
        advice=Advice(titles, dict.fromkeys(titles, "Going forward"), ()),
    )
    rubric = read_rubric(quick[1], defaults=DEFAULT_RUBRIC)._replace(points={"cost": {"answers": 7, "direction": 3}})
    return build_suite(Assignment(Part("forward.py", "find"), None, (MAPS,), rulebook, rubric, Path(), {}), 1)


def test_it_is_graded_by_its_own_rules(suite):
    assert grade_source(b"def find(solver):\n    return solver.solve()", suite, "kernel").score == 10


def test_it_is_told_in_its_own_words_on_a_small_graph(suite):
    grade = grade_source(b"def find(solver):\n    return solver.solve(False)", suite, "kernel")
    assert (grade.score, grade.items[1].name, grade.items[1].states) == (7, "cost: from the start", 2)
    assert "The search went backward (cost; 3 points)" in report(grade) and 'See "Going forward"' in report(grade)

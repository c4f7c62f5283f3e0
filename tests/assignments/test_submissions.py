"""Every test submission gets a score in its range, and an example that is small and true."""

import io
from argparse import Namespace
from contextlib import redirect_stdout
from functools import cache

import pytest

from midway.assignments import load_assignment
from midway.assignments.bidirectional.scoring import ITEMS
from midway.assignments.search_base.replay import Replay
from midway.grading.feedback.advice import chosen_fault
from midway.grading.feedback.explain import drawing
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.judging.faults import LOAD_KINDS
from midway.problems.family import case_seed
from midway.student.demos.options import read_submission
from puzzles.grain import GRAIN
from puzzles.graph import Graph
from support import RIGHT, ROOT, SOLUTION, WRONG, expected_range, sweep

# The files in which the feedback must find each cause. It may accuse no other.
CAUSES = {"values": "adds_a_value ranks_by_value", "style": "style_is_astar"}
# These are graded in the default run, and the rest in the sweep.
HANDFUL = ("beginner_if_chains", "first_touch", "halves_swapped", "astar_front_by_cost")
FILES = [path if path.stem in HANDFUL else sweep(path) for path in RIGHT + WRONG]


def causes_of(path):
    return {kind for kind, names in CAUSES.items() if path.stem in names.split()}


@cache
def suite():
    return build_suite(load_assignment(), 2026)


def every_case():
    return [case for groups in suite().cases.values() for cases in groups.values() for case in cases]


def replayed(path, item):
    """The first line that its replay prints, the case, and the fault that it tells of."""
    case = suite().assignment.rulebook.case(item.style, item.spec)
    assignment, options = suite().assignment, Namespace(trace=None, svg=None, html=None)
    replay = Replay(assignment.rulebook, assignment.rubric, read_submission(path), options, case, "")
    fault = chosen_fault(replay.verdict, item.fault)
    with redirect_stdout(io.StringIO()) as printed:
        replay.tell(fault, "HANDOUT.md")
    return printed.getvalue().partition("\n")[0], case, fault


def assert_consistent(problem):
    assert problem.estimateToGoal(problem.goal) == problem.estimateToStart(problem.start) == 0
    for a, b, cost in problem.edges():
        assert cost >= 0 and not cost % GRAIN and not problem.estimateToGoal(a) % GRAIN
        assert problem.estimateToGoal(a) - problem.estimateToGoal(b) <= cost
        assert problem.estimateToStart(b) - problem.estimateToStart(a) <= cost


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_score_and_examples(path):
    grade = grade_source(path.read_bytes(), suite(), "kernel")
    low, high = expected_range(path)
    assert low <= grade.score <= high
    assert {finding.kind for finding in grade.findings} & set(CAUSES) == causes_of(path)
    lost = [item for item in grade.items if item.score < item.max_score]
    replays = {item.replay: replayed(path, item) for item in {item.replay: item for item in lost}.values()}
    for item in lost:
        (headline, case, fault), finding = replays[item.replay], grade.findings[item.finding]
        assert headline == f"FAILED: {finding.title}" and replayed(SOLUTION, item)[0] == "PASSED"
        assert item.states == case.size and drawing(case)
        assert finding.examples[item.example].picture or fault.kind in LOAD_KINDS
        assert "line" in finding.examples[item.example].text.lower() or fault.kind in LOAD_KINDS
        assert_consistent(case.problem)
        is_cut_off = "does not stop" in finding.examples[item.example].text  # which no small graph can show
        assert fault.kind in ITEMS[item.key].kinds or item.rule or is_cut_off or fault.kind in LOAD_KINDS


def test_every_case_is_fair_and_can_be_rebuilt_from_its_spec():
    cases = every_case()
    assert len(cases) > 1500
    for case in cases:
        assert suite().assignment.rulebook.case(case.style, case.spec()).optimum == case.optimum
        root = case.problem.estimateToGoal(case.problem.start)
        assert root == case.problem.estimateToStart(case.problem.goal)
        assert root >= 3 or root == 0 == suite().assignment.rulebook.case("cost", case.spec()).optimum.length
        if isinstance(case.problem, Graph):
            assert_consistent(case.problem)


def test_a_cases_seed_is_a_hash_of_the_grades():
    assert case_seed(0, "corridor") == int("f65e999f1b", 16)
    assert not {case.seed for case in every_case()} & {case_seed(2027, "corridor"), 2026}


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["first_touch", "greedy"])
def test_copying_a_shortcut_from_the_kit_earns_at_most_15(name):
    assert grade_source((ROOT / f"demos/shortcuts/{name}.py").read_bytes(), suite(), "kernel").score <= 15

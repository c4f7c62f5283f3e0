"""Every one-way and heuristic test submission gets a score in its range, its mistake named, and a true example."""

import io
from argparse import Namespace
from contextlib import redirect_stdout
from functools import cache

import pytest

from midway.assignments import load_assignment
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.student.demos.options import read_submission
from support import ROOT, expected_range, samples, sweep

# The files in which the feedback must find each cause. It may accuse no other.
CAUSES = {"falsy": "falsy_successor_skipped", "kept": "cache_omits_columns default_argument_set tree_cache_omits_maze"}
# These are graded in the default run, and the rest in the sweep.
HANDFUL = {
    "oneway": ("recursive_dfs", "goal_on_first_sight", "stale_entries_expanded", "dfs_tests_last_neighbour"),
    "heuristic": ("conflicts_prim_cached", "manhattan_farthest_maze", "admissible_inconsistent", "cache_omits_columns"),
}
FILES = [
    (pytest.param if path.stem in stems else sweep)(name, path, id=f"{name}-{path.stem}")
    for name, stems in HANDFUL.items()
    for path in samples(name)
]


@cache
def suite(name):
    return build_suite(load_assignment(name=name), 2026)


def replayed(assignment, path, item):
    options = Namespace(style=item.style, case=item.spec, fault=item.fault, trace=None, svg=None, html=None)
    with redirect_stdout(io.StringIO()) as printed:
        assignment.replay(read_submission(path, assignment.main), options)
    return printed.getvalue().splitlines()


@pytest.mark.parametrize(("name", "path"), FILES)
def test_score_and_examples(name, path):
    assignment, grade = suite(name).assignment, grade_source(path.read_bytes(), suite(name), "kernel")
    low, high = expected_range(path)
    assert low <= grade.score <= high and (grade.score == 50) == (path.parent.name == "right")
    named = {kind for kind, stems in CAUSES.items() if path.stem in stems.split()}
    assert {finding.kind for finding in grade.findings} & set(CAUSES) == named
    for at, finding in enumerate(grade.findings):
        example, item = grade.examples(at)[0]
        assert example.picture
        if not path.stem.startswith("solves"):  # whether time or memory runs out first depends on the machine
            assert "FAILED: " * (finding.kind != "weak") + finding.title in replayed(assignment, path, item)
        if item.spec != "all":
            assert replayed(assignment, ROOT / f"solution/{name}.py", item)[-1] == "PASSED"

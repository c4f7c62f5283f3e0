"""How a search ends makes no difference to its conduct, and a crash or a hang never raises a score."""

import ast
from functools import cache

import pytest

from midway.assignments import load_assignment
from midway.grading.feedback.record import Grade
from midway.grading.grade import run_categories, scored, started
from midway.grading.suite import build_suite
from support import ROOT, SUBMISSIONS, expected_range, samples

ENDINGS = {"none": "return None", "raise": "raise ValueError", "hang": "while True: pass"}
# These ask for the most time, and how much of it they get depends on the machine.
MACHINE_DEPENDENT = {"no_check_on_pop"}
ALWAYS = {"by_value_but_first_touch", "goal_on_first_sight"}


@cache
def suite(name):
    return build_suite(load_assignment(name=name), 2026)


def score_of(source, name):
    """Without the feedback, which takes as long again."""
    assignment = suite(name).assignment
    with started(source.encode(), assignment, "kernel", len(assignment.categories)) as runner:
        category_runs = run_categories(assignment.examination(runner), suite(name), assignment.categories)
    return Grade([item for item, _ in scored(category_runs, assignment)], [], 0).score


def with_a_raise(source):
    """One version of the file for each `return` in `search`, which still works out its value."""
    for at in range(len(returns_in(ast.parse(source)))):
        tree = ast.parse(source)
        block, place = returns_in(tree)[at]
        block[place] = ast.parse(f"raise ValueError([{ast.unparse(block[place].value or ast.Constant(None))}])").body[0]
        yield ast.unparse(tree)


def returns_in(tree):
    searches = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "search"]
    nodes = [node for search in searches for node in ast.walk(search)]
    blocks = [block for node in nodes for _, block in ast.iter_fields(node) if isinstance(block, list)]
    return [(block, at) for block in blocks for at, each in enumerate(block) if isinstance(each, ast.Return)]


def ending_with(source, ending):
    wrapper = f"whole_search = search\ndef search(*arguments):\n    whole_search(*arguments)\n    {ENDINGS[ending]}\n"
    return f"{source}\n{wrapper}"


def files():
    """Every third of those that have a point to lose and a point to gain."""
    for name in ("bidirectional", "oneway"):
        paths = [path for path in samples(name) if expected_range(path)[1] < 50 and path.stem not in MACHINE_DEPENDENT]
        paths = [path for path in paths if "hang" not in path.stem and returns_in(ast.parse(path.read_text()))]
        for at, path in enumerate(paths):
            if path.stem in ALWAYS or at % 3 == 0:
                yield pytest.param(name, path, id=f"{name}-{path.stem}")


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "path"), list(files()))
def test_a_raise_in_place_of_a_return_never_raises_the_score(name, path):
    scores = [score_of(source, name) for source in with_a_raise(path.read_text())]
    assert scores and max(scores) <= expected_range(path)[1]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "path", "score"),
    [
        ("bidirectional", SUBMISSIONS / "wrong/expands_explored_states.py", 16),
        ("bidirectional", ROOT / "solution/bidirectional.py", 20),
        ("bidirectional", SUBMISSIONS / "wrong/first_touch.py", 7),
        ("bidirectional", SUBMISSIONS / "wrong/keeps_best_between_calls.py", 20),
        ("oneway", SUBMISSIONS / "oneway/wrong/last_parallel_edge.py", 16),
        ("oneway", SUBMISSIONS / "oneway/wrong/caps_its_queue.py", 13),
        ("oneway", SUBMISSIONS / "oneway/wrong/default_argument_set.py", 22),
        ("oneway", SUBMISSIONS / "oneway/wrong/own_heap_with_a_tolerance.py", 22),
    ],
    ids=lambda value: getattr(value, "stem", None),
)
def test_a_crash_a_hang_and_a_missing_answer_earn_the_same(name, path, score):
    scores = {ending: score_of(ending_with(path.read_text(), ending), name) for ending in ENDINGS}
    assert scores == dict.fromkeys(ENDINGS, score)

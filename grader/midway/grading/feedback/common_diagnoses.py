"""Diagnoses that apply to any search. Each names a mistake, if the run or an experiment bears it out."""

import ast
import warnings

from midway.grading.feedback.advice import Diagnosis, Inquiry
from midway.guest.syntax import MAX_TREE_BYTES
from midway.problems import styles
from midway.problems.smallgraph import SmallGraph

PLAINEST = SmallGraph((("S", "A", 2), ("A", "G", 2), ("A", "S", 2), ("G", "A", 2)))


def kept_state(inquiry: Inquiry) -> Diagnosis | None:
    case = inquiry.case
    if case.earlier and inquiry.cured_by(case._replace(earlier=None)):
        return Diagnosis("kept", "As the first call to search in a program, this case does not have the fault.")
    return None


def falsy_state(inquiry: Inquiry) -> Diagnosis | None:
    graph = inquiry.case.recipe
    if not isinstance(graph, SmallGraph) or not graph.falsy:
        return None
    if not inquiry.cured_by(inquiry.case.but_on(graph._replace(falsy=()))):
        return None
    words = (
        f"This happens only while {' and '.join(graph.falsy)} counts as false, and so do the actions that lead to it, "
        "as 0 and () do. Test a state or an action with `is None`, not with `if` or `not`."
    )
    return Diagnosis("falsy", words)


def style_by_identity(inquiry: Inquiry) -> Diagnosis | None:
    tests = identity_tests(inquiry.source)
    if not tests or not inquiry.cured_by(inquiry.case, "same style"):
        return None
    style = inquiry.case.style
    # A file may rightly use `is` on its fronts. So a line is named only if it speaks of the style, or is the only one.
    likely = [test for word in (style, "style", *styles.ALL) for test in tests if word in ast.unparse(test).lower()]
    line = (likely or tests)[0].lineno if likely or len(tests) == 1 else 0
    words = (
        "`is` asks whether two strings are one object, and solver.style need not be the one in your file. "
        "Compare the style with == or !=, and this fault goes away."
    )
    return Diagnosis("style", words, line)


def identity_tests(source: bytes) -> list[ast.Compare]:
    """Returns the source's `is` and `is not` tests, except those against a constant such as None, True or False."""
    if len(source) > MAX_TREE_BYTES:
        return []
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tests = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Compare)]
    except (SyntaxError, ValueError, RecursionError):
        return []
    return [
        test for test in tests if isinstance(test.ops[0], ast.Is | ast.IsNot) and not is_singleton(test.comparators[0])
    ]


def is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and not isinstance(node.value, str)


def unreturned_path(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a search that finds the path and returns None, and does so on the plainest of graphs too."""
    if inquiry.fault.kind != "missed" or not inquiry.verdict.proved:
        return None
    _, verdict = inquiry.examine(inquiry.case.but_on(PLAINEST), "")
    if verdict.proved and verdict.fault_like(inquiry.fault):
        return Diagnosis("unreturned", "On this case, the expansions hold a best path, and prove it.")
    return None

"""Mistakes in any search that an experiment can prove: it puts the mistake right, and the fault goes."""

import ast

from midway.grading.feedback.advice import Diagnosis, Inquiry
from midway.guest.witness import SAME_STYLE
from midway.problems.smallgraph import SmallGraph
from midway.transcript.story import Story


def kept_state(inquiry: Inquiry) -> Diagnosis | None:
    case = inquiry.case
    if case.earlier and inquiry.cured_by(case._replace(earlier=None)):
        return Diagnosis("kept", "The fault goes away if this case is the first that a program searches.")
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
    line = line_with_is_on_the_style(inquiry)
    if not line or not inquiry.cured_by(inquiry.case, SAME_STYLE):
        return None
    words = (
        "`is` asks whether two strings are one object, and solver.style need not be the one in your file. "
        "Compare the style with == or !=, and this fault goes away."
    )
    return Diagnosis("style", words, line)


def line_with_is_on_the_style(inquiry: Inquiry) -> int:
    if inquiry.run.transcript is None:
        return 0
    story, style = Story(inquiry.run.transcript, inquiry.source), repr(inquiry.case.style)
    for at, step in enumerate(story.steps):
        styles = {name for name, text in step.values if text == style}
        for test in (part for part in story.statement(at).parts if styles and isinstance(part, ast.Compare)):
            sides = {ast.unparse(test.left), ast.unparse(test.comparators[0])}
            if isinstance(test.ops[0], ast.Is | ast.IsNot) and sides <= styles | {style}:
                return step.line
    return 0


ALL = (kept_state, style_by_identity, falsy_state)

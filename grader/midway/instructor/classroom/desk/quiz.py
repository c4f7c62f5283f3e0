"""Turns the ticks on a quiz's key into points by hand."""

from collections.abc import Mapping

from werkzeug.datastructures import MultiDict

from midway.base.text import number
from midway.instructor.classroom.desk.forms import key_of
from midway.instructor.classroom.marks.deciding import Request
from midway.instructor.classroom.marks.record import NONE
from midway.instructor.quiz.sheet import ITEM, QUESTIONS


def with_ticks(
    requests: dict[str, Request], form: MultiDict[str, str], by_hand: Mapping[str, float]
) -> dict[str, Request]:
    """Adds the ticks to the decision on the quiz. Points that were typed count in place of the ticks' own."""
    student, ticks = form.get("ticked-for", ""), tuple(form.getlist("tick")[:QUESTIONS])
    key = key_of(student, ITEM)
    if ITEM not in by_hand or not student:
        return requests
    if f"set{key}" in form:  # the Undo button
        ticks = tuple(filter(None, form.get("undo-ticks", "").split(",")))
    if key in requests:
        return requests | {key: requests[key]._replace(ticks=() if requests[key].value == NONE else ticks)}
    if ",".join(ticks) == form.get("was-ticked", ""):
        return requests
    points = number(round(by_hand[ITEM] * len(ticks) / QUESTIONS, 2))
    return requests | {key: Request(student, ITEM, points, ticks=ticks)}

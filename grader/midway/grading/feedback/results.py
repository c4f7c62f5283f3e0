"""A grade in the shape of Gradescope's results.json."""

import base64
from html import escape
from typing import Any

from midway.base.text import number as spelled
from midway.course.rubric import Rubric
from midway.grading.feedback.record import Grade, Item
from midway.grading.feedback.report import closing_line, item_text


def still_by_hand(rubric: Rubric) -> list[str]:
    """Returns a line on the points given by hand, so that the autograder's score is not taken for the whole mark."""
    items = ", ".join(f"{rubric.spellings[item]} {spelled(worth)}" for item, worth in rubric.by_hand.items())
    return [f"The assignment has {spelled(rubric.total)} points. The rest are given by hand: {items}."] if items else []


def results_json(result: Grade, with_pictures: bool = False) -> dict[str, Any]:
    """Returns the grade as results.json data. Pictures make a test's output HTML: good for Gradescope, not scripts."""
    return {
        "score": result.score,
        "output": closing_line(result),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "extra_data": {result.unit: result.searches},
        "tests": [item_json(result, item, number, with_pictures) for number, item in enumerate(result.items, 1)],
    }


def item_json(result: Grade, item: Item, number: int, with_pictures: bool) -> dict[str, Any]:
    extra_data: dict[str, Any] = {"outcomes": item.outcomes}
    output, output_format = item_text(result, item), "text"
    if item.finding is not None:
        finding = result.findings[item.finding]
        extra_data |= {"states": item.states, "replay": item.replay, "seed": finding.seed, "kind": finding.kind}
        if with_pictures and (picture := finding.examples[item.example].picture):
            output, output_format = illustrated(output, picture), "html"
    return {
        "name": item.name,
        "number": str(number),
        "score": item.score,
        "max_score": item.max_score,
        "status": "passed" if item.finding is None else "failed",
        "output": output,
        "output_format": output_format,
        "tags": [item.style],
        "visibility": "visible",
        "extra_data": extra_data,
    }


def illustrated(text: str, picture: str) -> str:
    """Returns HTML of the text and its picture, which has no caption since Gradescope may strip the picture.

    The text says all that the picture shows.
    """
    return (
        f"<pre>{escape(text, quote=False)}</pre>"
        '<p><img alt="" style="max-width: 100%" '
        f'src="data:image/svg+xml;base64,{base64.b64encode(picture.encode()).decode()}"></p>'
    )

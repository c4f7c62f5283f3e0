"""The box at the top of a handout, which holds all that the course decides.

The rest of a handout is the same for every course, and names no number that a rubric can change. So no rubric can
make it false.
"""

import re

from midway.assignments.challenge import wording
from midway.assignments.challenge.result import TIERS, points_on_offer
from midway.assignments.search_base.assignment import stall_limit
from midway.base.text import number
from midway.course.late import by_hand_sentence, late_sentences
from midway.course.rubric import Rubric
from midway.grading.interface import Assignment
from midway.pictures.web.markdown import literal, quoted


def with_box(name: str, source: str, assignment: Assignment, policy: str) -> str:
    """Returns the page of this name with the course's box, if it has a place for one. `policy` is Markdown."""
    rubric = assignment.rubric
    paragraphs = challenge_box(rubric) if name == wording.PAGE else [*course_box(assignment), policy]
    return with_block(source, "course", "\n" + quoted("\n\n".join(filter(None, paragraphs))) + "\n")


def with_block(document: str, name: str, block: str) -> str:
    """Replaces what stands between <!-- name --> and <!-- /name -->."""
    return re.sub(
        rf"(<!-- {name} -->).*?(<!-- /{name} -->)", lambda m: f"{m[1]}\n{block}\n{m[2]}", document, flags=re.S
    )


def course_box(assignment: Assignment) -> list[str]:
    rubric, due = assignment.rubric, assignment.rubric.course.due
    late = late_sentences(rubric.late, bool(points_on_offer(rubric)))
    families = ", ".join(literal(f"course/{file.name}") for file in rubric.families)
    return [
        " · ".join(filter(None, [f"**{literal(rubric.title)}**", literal(rubric.course.name)])),
        labelled("Due", f"{due:%A %Y-%m-%d, %H:%M %Z}".rstrip() if due else ""),
        labelled("Lateness", " ".join(late)),
        labelled("Points", totals(rubric)),
        points_table(assignment),
        *by_hand(rubric),
        labelled("Not graded", not_graded(assignment)),
        labelled("More cases", families and f"The problems in {families} count with the maps and boards."),
        labelled("Limits", f"{number(rubric.limits['memory_mb'])} MB of memory. {assignment.time_limits()}"),
    ]


def challenge_box(rubric: Rubric) -> list[str]:
    credit = ", ".join(f"{number(rubric.challenge[tier])} for *{tier}*" for tier in TIERS)
    return [
        labelled("Extra credit", f"{credit}." if points_on_offer(rubric) else "None. An entry is still told its tier."),
        labelled("Time", f"{number(rubric.challenge['seconds'])} s for all the searches. {stall_limit(rubric)}"),
    ]


def labelled(label: str, words: str) -> str:
    return words and f"**{label}:** {words}"


def totals(rubric: Rubric) -> str:
    words = f"{number(rubric.total)} in all"
    if rubric.by_hand:
        words += f", of which the autograder gives {number(rubric.auto_total)}"
    credit = points_on_offer(rubric)
    return f"{words}." + f" The challenge can add up to {number(credit)} as extra credit." * bool(credit)


def points_table(assignment: Assignment) -> str:
    points = assignment.rubric.points
    rows = [[name, *(number(worth[key]) for worth in points.values())] for key, name in assignment.item_names.items()]
    return table(["Item", *points], rows)


def by_hand(rubric: Rubric) -> list[str]:
    rows = [[literal(rubric.spellings[item]), number(worth)] for item, worth in rubric.by_hand.items()]
    return [table(["Marked by hand", "Points"], rows), by_hand_sentence(rubric.late)] if rows else []


def table(headings: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *rows])


def not_graded(assignment: Assignment) -> str:
    """Names what is worth 0, since the handout teaches it all the same."""
    points, graded = assignment.rubric.points, assignment.categories
    names = [f"`{category}`" for category in points if category not in graded]
    for key, name in assignment.item_names.items():
        if among := [f"`{category}`" for category in graded if not points[category][key]]:
            names.append(f"“{name}”" + f" for {' and '.join(among)}" * (len(among) < len(graded)))
    remark = (
        "This page still teaches the whole assignment, and the items that have points can depend on the others, "
        "as [The rubric](#the-rubric) says. `next.py` may leave steps out, and number the rest anew."
    )
    return f"{'; '.join(names)}. {remark}" if names else ""

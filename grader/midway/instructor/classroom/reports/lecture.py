"""Renders lecture.html, for projecting in class. Its template is given nothing that belongs to any one student."""

from typing import NamedTuple

from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.classroom.reports.pages import render

FEWEST = 3  # students that a figure must cover to be shown
MAX_MISTAKES = 8


class Screen(NamedTuple):
    title: str
    students: int  # how many made the mistake, or 0 if they are too few to tell
    rule: str
    happened: str
    picture: str


def lecture_page(view: Overview) -> bytes:
    """Renders the histogram, and a screen for each common mistake that has a picture."""
    bands, rubric, screens = crowded(view.auto_spread), view.rubric, []
    for title, makers, slide in view.mistakes:
        if slide and slide.example.picture:
            count, example = len(makers) if len(makers) >= FEWEST and len(bands) > 1 else 0, slide.example
            screens.append(Screen(title, count, example.rule, example.happened, example.picture))
    heading = ", ".join(filter(None, [rubric.course.name, rubric.title]))
    return render("lecture.html", heading=heading, total=rubric.auto_total, bands=bands, screens=screens[:MAX_MISTAKES])


def crowded(bands: list[tuple[str, int]]) -> list[tuple[str, int]]:
    """Joins each band that has too few students to the one below it, and lets the lowest begin at 0."""
    joined, waiting = [], 0
    for label, count in reversed(bands):
        waiting += count
        if waiting >= FEWEST:
            joined.append((label, waiting))
            waiting = 0
    if len(joined) > 1:
        joined[-1] = (f"under {joined[-2][0].removesuffix('+')}", joined[-1][1] + waiting)
    return joined[::-1]

"""Renders lecture.html, for projecting in class. Its template is given nothing that belongs to any one student."""

from midway.course.rubric import Rubric
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.reports.mistakes import CommonMistake
from midway.instructor.classroom.reports.pages import histogram, render

FEWEST = 3  # students that a figure must cover to be shown
MAX_MISTAKES = 8


def lecture_page(marks: list[Mark], mistakes: list[CommonMistake], rubric: Rubric) -> bytes:
    """Renders the histogram and the common mistakes. Examples appear without their text, which quotes student code."""
    scores = [mark.work.auto.score for mark in marks if mark.work.auto]
    bands = crowded(histogram(scores, rubric.auto_total))
    slides = [
        (title, len(makers) if len(makers) >= FEWEST and len(bands) > 1 else 0, example.picture if example else "")
        for title, makers, example in mistakes[:MAX_MISTAKES]
    ]
    heading = ", ".join(filter(None, [rubric.course.name, rubric.title]))
    return render("lecture.html", heading=heading, total=rubric.auto_total, bands=bands, slides=slides)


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

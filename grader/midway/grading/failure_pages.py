"""Runs a grade's failures again, confined, and makes a page of each."""

from collections.abc import Iterator

from midway.grading.feedback.record import Grade, Item
from midway.grading.grade import started
from midway.grading.interface import Assignment, Examination


def failure_pages(source: bytes, grade: Grade, assignment: Assignment, mode: str) -> Iterator[tuple[str, bytes]]:
    """Yields a title and an HTML page for each example under each category."""
    failures = {(item.finding, item.example, item.style): item for item in grade.items if item.finding is not None}
    with started(source, assignment, mode) as runner:
        examination = assignment.examination(runner)
        for _, item in sorted(failures.items()):
            yield title_of(item, grade), page_of(item, grade, examination).encode()


def failure_page(source: bytes, grade: Grade, item: Item, assignment: Assignment, mode: str) -> str:
    """Returns the page for one item that was lost."""
    with started(source, assignment, mode) as runner:
        return page_of(item, grade, assignment.examination(runner))


def page_of(item: Item, grade: Grade, examination: Examination) -> str:
    return examination.page(item, grade.findings[item.finding or 0], title_of(item, grade))


def title_of(item: Item, grade: Grade) -> str:
    return f"{grade.findings[item.finding or 0].title} ({item.style})"

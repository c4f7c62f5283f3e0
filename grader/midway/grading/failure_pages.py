"""Runs a grade's failures again, confined, and makes a page of each."""

from collections.abc import Iterator

from midway.grading.feedback.record import Grade
from midway.grading.grade import started
from midway.grading.interface import Assignment


def failure_pages(source: bytes, grade: Grade, assignment: Assignment, mode: str) -> Iterator[tuple[str, bytes]]:
    """Yields a title and an HTML page for each example under each category."""
    failures = {(item.finding, item.example, item.style): item for item in grade.items if item.finding is not None}
    with started(source, assignment, mode) as runner:
        examination = assignment.examination(runner)
        for (finding, _, style), item in sorted(failures.items()):
            title = f"{grade.findings[finding].title}, under {style}"
            yield title, examination.page(item, grade.findings[finding], title).encode()

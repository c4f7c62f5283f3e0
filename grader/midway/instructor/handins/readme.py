"""The README.md of a student's kit. It is here because a hand-in may hold it, and it must not count as their readme."""

from midway.base.files import read_text
from midway.grading.interface import Assignment


def kit_readme(assignment: Assignment) -> bytes:
    page, heading = assignment.handout, read_text(assignment.handout).splitlines()[0]
    where = f"Open {page.stem}.html in a browser, or read [starter/{page.name}](starter/{page.name})."
    return f"{heading}\n\n{where} Run its commands from this folder.\n".encode()

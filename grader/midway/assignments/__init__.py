"""The assignments, one room each. A room holds its cases, rules, items and words, and gives an Assignment."""

from collections.abc import Callable
from pathlib import Path

from midway import KIT
from midway.assignment import Assignment
from midway.assignments import bidirectional
from midway.rubric import DEFAULT_RUBRIC, read_rubric

COURSE_RUBRIC = KIT / "course/rubric.toml"  # a release puts the instructor's rubric here


def load_assignment(rubric_path: Path = DEFAULT_RUBRIC, find: Callable[[str], Path] | None = None) -> Assignment:
    return bidirectional.assignment(read_rubric(rubric_path, find))


def course_assignment() -> Assignment:
    """The one that a student's own tools go by."""
    return load_assignment(COURSE_RUBRIC if COURSE_RUBRIC.exists() else DEFAULT_RUBRIC)

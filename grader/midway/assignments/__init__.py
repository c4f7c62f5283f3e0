"""The assignments, each in a folder of its own with its cases, rules, items and wording.

An assignment's package gives `assignment(rubric)`, and as `RANGES` the limits on its rubric's own numbers.
"""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from midway import KIT
from midway.base.errors import InputError
from midway.course.rubric import ASSIGNMENTS, DEFAULT_ASSIGNMENT, assignment_for, default_rubric, read_rubric
from midway.grading.interface import Assignment

COURSE_RUBRIC = KIT / "course/rubric.toml"  # a release puts the instructor's rubric here


def package_of(name: str) -> str:
    """Assignments are imported by name, and never by shared code, so that a kit holds just one."""
    return f"{__name__}.{name}"


def load_assignment(path: Path | None = None, find: Callable[[str], Path] | None = None, name: str = "") -> Assignment:
    """By the rubric at `path`, or else by the default one. For `find`, see read_rubric."""
    path = path or default_rubric(name or DEFAULT_ASSIGNMENT)
    name = assignment_for(path, name)
    package = import_module(package_of(name))
    assignment: Assignment = package.assignment(read_rubric(path, name, package.RANGES, find))
    return assignment


def course_assignment(name: str = "", guess: str = "") -> Assignment:
    """The one that a student's own tools go by: the kit's. A checkout has all, so there a guess counts too."""
    if not COURSE_RUBRIC.exists():
        return load_assignment(name=name or guess)
    assignment = load_assignment(COURSE_RUBRIC)
    if name not in ("", assignment.name):
        raise InputError(f"this kit is for the {assignment.name} assignment. Use your kit for {name}")
    return assignment


def named_for(path: Path) -> str:
    """The assignment whose file this is, going by its name, or "". A second copy is called oneway (1).py."""
    stem = re.sub(r"(-\d+| ?\(\d+\))*(\.py)+$", "", path.name.lower())
    return stem if stem in ASSIGNMENTS else ""

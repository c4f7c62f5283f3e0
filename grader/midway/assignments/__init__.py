"""The assignments, each in a folder of its own with its cases, rules, items and wording.

Each assignment's package defines `assignment(rubric)`, and `RANGES`: the limits on its rubric's own numbers.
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
    """Returns an assignment's package name. Shared code imports it only by name, so that a kit can hold just one."""
    return f"{__name__}.{name}"


def load_assignment(path: Path | None = None, find: Callable[[str], Path] | None = None, name: str = "") -> Assignment:
    """Loads an assignment with the rubric at `path`, or else with its default rubric.

    `find` locates the files that the rubric names, if they are not beside it.
    """
    path = path or default_rubric(name or DEFAULT_ASSIGNMENT)
    name = assignment_for(path, name)
    package = import_module(package_of(name))
    assignment: Assignment = package.assignment(read_rubric(path, name, package.RANGES, find))
    return assignment


def course_assignment(name: str = "", guess: str = "") -> Assignment:
    """Returns the assignment that a student's tools use: the kit's own.

    A checkout holds every assignment, so there `name`, or else `guess`, picks one.
    """
    if not COURSE_RUBRIC.exists():
        return load_assignment(name=name or guess)
    assignment = load_assignment(COURSE_RUBRIC)
    if name not in ("", assignment.name):
        raise InputError(f"this kit is for the {assignment.name} assignment. Use your kit for {name}")
    return assignment


def named_for(path: Path) -> str:
    """Returns the assignment that a file is named after, or "". Names of copies, such as "oneway (1).py", count."""
    stem = re.sub(r"(-\d+| ?\(\d+\))*(\.py)+$", "", path.name.lower())
    return stem if stem in ASSIGNMENTS else ""

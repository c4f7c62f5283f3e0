"""The assignments, one room each. A room holds its cases, rules, items and words, and gives an Assignment."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from midway import KIT
from midway.assignment import Assignment
from midway.errors import InputError
from midway.rubric import ASSIGNMENTS, DEFAULT_ASSIGNMENT, default_rubric, read_rubric

COURSE_RUBRIC = KIT / "course/rubric.toml"  # a release puts the instructor's rubric here


def room(name: str) -> str:
    """No module imports a room of another assignment than its own, so a kit holds just one."""
    return f"{__name__}.{name}"


def load_assignment(path: Path | None = None, find: Callable[[str], Path] | None = None, name: str = "") -> Assignment:
    """By the rubric at `path`, or else by the default one. For the other two, see read_rubric."""
    rubric = read_rubric(path or default_rubric(name or DEFAULT_ASSIGNMENT), find, name)
    assignment: Assignment = import_module(room(rubric.assignment)).assignment(rubric)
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

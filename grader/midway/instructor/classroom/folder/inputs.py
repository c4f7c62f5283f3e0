"""The rubric and the gradebook of a run: those that it is given, or else those that the folder remembers."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from midway.assignments import load_assignment
from midway.assignments.challenge.result import points_on_offer
from midway.base.errors import InputError
from midway.base.files import read_bytes
from midway.course.rubric import assignment_in
from midway.grading.interface import Assignment
from midway.instructor.classroom.folder.ledger import Ledger, Remembered
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.inputs import MarkingRules


class Source(NamedTuple):
    path: Path  # where to read the file
    place: str  # the path that the ledger remembers
    is_copy: bool = False

    def remembered(self, saved: Saved) -> Remembered:
        return Remembered(self.place, saved.keep(read_bytes(self.path)))


def source_of(given: Path | None, remembered: Remembered, root: Path) -> Source | None:
    """Returns where to read an input: the given path, or else the remembered file, if any.

    A remembered file is read in place, so that edits to it count, or from the folder's copy once it has gone.
    """
    if given:
        if given.exists() and not given.is_file():
            raise InputError(f"{given} must be an ordinary file, so that the folder can keep a copy")
        return Source(given, place_of(given, root))
    path = Path(os.path.normpath(root.resolve() / remembered.path))
    if remembered.path and path.is_file():
        return Source(path, remembered.path)
    return Source(Saved(root).path(remembered.copy), remembered.path, is_copy=True) if remembered.copy else None


def place_of(path: Path, root: Path) -> str:
    """Returns the path relative to the output folder, so that a copy of the course's folder reads its own files."""
    with suppress(ValueError):  # on another drive
        return Path(os.path.relpath(path.resolve(), root.resolve())).as_posix()
    return str(path.resolve())


def choose_assignment(asked: str | None, rubric: Source | None, ledger: Ledger) -> None:
    """Notes in the ledger the assignment that --assignment or the rubric names. A folder holds only one."""
    name = asked or (assignment_in(rubric.path) if rubric else "")
    if name and name != ledger.assignment and ledger.handins:
        raise InputError(f"this folder holds the {ledger.assignment} assignment. Give {name} an --out of its own")
    ledger.assignment = name or ledger.assignment


def open_assignment(source: Source | None, ledger: Ledger, saved: Saved) -> Assignment:
    if source is None or not source.is_copy:
        return load_assignment(source.path if source else None, name=ledger.assignment)
    return load_assignment(source.path, lambda name: saved.path(ledger.families.get(name, name)), ledger.assignment)


def as_last_graded(ledger: Ledger, root: Path) -> Assignment:
    """Loads the assignment from the folder's copy of the last rubric, even if the original has changed or gone."""
    return open_assignment(source_of(None, Remembered("", ledger.rubric.copy), root), ledger, Saved(root))


def rules_of(assignment: Assignment) -> MarkingRules:
    rubric = assignment.rubric
    due, offers_credit = rubric.course.due, bool(points_on_offer(rubric))
    return MarkingRules(
        assignment.main,
        rubric.total,
        rubric.auto_total,
        rubric.by_hand,
        rubric.spellings,
        rubric.late,
        due,
        offers_credit,
    )

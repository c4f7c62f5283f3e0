"""What the migrations share: all that an older format remembered, and its names for a student."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.text import number
from midway.instructor.classroom.folder.ledger import Ledger
from midway.instructor.classroom.marks.changes import Result
from midway.instructor.classroom.marks.deciding import read_number
from midway.instructor.classroom.marks.people import Person, Roster
from midway.instructor.classroom.marks.sheets import Cell
from midway.instructor.classroom.marks.submitters import submitters_of
from midway.instructor.classroom.sheet import cell_number
from midway.instructor.classroom.sites.canvas.names import ANONYMOUS_SITE
from midway.instructor.classroom.sites.gradebook import Gradebook
from midway.instructor.classroom.sites.reading import read_gradebook
from midway.instructor.classroom.sites.site import Wanted
from midway.instructor.names import Identity

TYPED = "gradebook.csv"  # formats 1 and 2 let one type marks into it
Typed = dict[str, str]  # by "grade KEY" or "comment KEY"


class Basis(NamedTuple):
    """What format 3 remembered that a cell was first applied to."""

    handin: str  # the one that had brought the work to what it was, when the cell was applied or last confirmed
    total: float
    first_handin: str
    turn: int  # greater for a cell of a later run
    sheet: str
    partners: dict[str, str]  # a fingerprint of the work of each, by key


@dataclass
class Old:
    """An older folder: the ledger without its decisions, and what is needed to make them."""

    ledger: Ledger
    total: float = 0  # if the folder does not hold the rubric that it was graded with
    cells: list[Cell] = field(default_factory=list)  # decisions that are in no sheet
    bases: dict[str, Basis] = field(default_factory=dict)
    given: dict[str, tuple[float, float]] = field(default_factory=dict)  # by key: the last mark uploaded, and its total
    choices: dict[str, str] = field(default_factory=dict)  # what became of each keep and replace
    credit: dict[str, float] = field(default_factory=dict)  # for the challenge, by key
    unapplied: set[str] = field(default_factory=set)  # the ids of the decisions from cells that no run had read

    def __post_init__(self) -> None:
        self._results: dict[str, Result] = {}

    def result(self, person: Person) -> Result | None:
        self._results = self._results or {key: each for each in reversed(self.ledger.results) for key in each.keys}
        return next((self._results[key] for key in person.keys if key in self._results), None)

    def basis(self, person: Person, field: str, text: str) -> Basis | None:
        text = text if field in ("file", "gradebook") else repr(read_number(field, text))
        return next(filter(None, (self.bases.get(f"{field} {text} {key}") for key in person.keys)), None)


class Student(NamedTuple):
    """A student as the older formats stored one.

    Do not rename the class or its fields: its repr goes into the digest in the name of a student's folder.
    """

    name: str
    id: str
    system: str

    def identity(self, section: str = "") -> Identity:
        if not self.system:
            name = self.name.removeprefix(f"{section} ") if section else self.name
            return Identity(name, name, "", name, section)
        if (self.system, self.name) == ("Canvas", "anon"):
            return Identity(self.name, self.id, ANONYMOUS_SITE)
        login = self.id if self.system == "Blackboard" else ""
        return Identity(self.name, self.id, self.system.removesuffix(" team"), login)

    def misreading(self) -> str:
        """Returns a HandIn.trace pattern for a student whom format 1 may have misread, or else "".

        Format 1 took team_7_103_905_… for user 7, and some sites' names for plain folders.
        """
        if self.system == "Canvas":
            return rf"(^|/)(LATE_)?{re.escape(self.name)}_(LATE_)?{re.escape(self.id)}_"
        rest = "[-_ ./]" if re.search(r"\d[-_]\d", self.name) else "/"
        return "" if self.system else rf"(^|/){re.escape(self.name)}{rest}"


def old_gradebook(path: Path, wanted: Wanted) -> Gradebook | None:
    """Reads a gradebook, or returns None if it is refused now: an older midway may have misread the file."""
    with suppress(InputError):
        return read_gradebook(path, wanted)
    return None


def roster_of(ledger: Ledger, book: Gradebook | None) -> Roster:
    return Roster(submitters_of(ledger.handins, ledger.downloads), book, [])


def typed_cells(typed: Typed, roster: Roster, total: float) -> list[Cell]:
    """Returns the decisions that the marks and comments typed into gradebook.csv stand for."""
    cells = []
    for person, row in ((person, person.row) for person in roster.people if person.row):
        grade, values = typed.get(f"grade {row.identity.key}"), {"comment": typed.get(f"comment {row.identity.key}")}
        if grade and (value := cell_number(grade)) is not None:
            values["score"] = number(value * total / (row.maximum or total))
        if grade not in (None, "", "-") and "score" not in values:  # such as EX
            values["gradebook"] = f"keep {grade}"
        elif grade is not None and row.cell and row.cell != grade:
            values["gradebook"] = f"replace {row.cell}"
        cells += [Cell(TYPED, row.line, roster.handles[person], name, text) for name, text in values.items() if text]
    return cells

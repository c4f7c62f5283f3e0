"""What the migrations share: the old names for a student, and the marks that were typed into gradebook.csv."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.text import number
from midway.grading.interface import Part
from midway.instructor.classroom.folder.adjustments import create_sheet, read_lines, sheets_in
from midway.instructor.classroom.folder.ledger import Ledger
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.cells import cell_key
from midway.instructor.classroom.marks.decisions import Decided, Decider
from midway.instructor.classroom.marks.lines import Line
from midway.instructor.classroom.marks.people import Person, directory_of, gather
from midway.instructor.classroom.marks.rulings import Basis, memory_key, rule_on
from midway.instructor.classroom.marks.submitters import submitters_of
from midway.instructor.classroom.sheet import cell_number, text_cell
from midway.instructor.classroom.sites.canvas.names import ANONYMOUS_SITE
from midway.instructor.classroom.sites.gradebook import Gradebook
from midway.instructor.classroom.sites.reading import read_gradebook
from midway.instructor.classroom.sites.site import Wanted
from midway.instructor.names import Identity

TYPED_SHEET = "adjustments-from-gradebook.csv"

Rows = Sequence[list[str]]  # of TYPED_SHEET
Typed = dict[str, str]  # by "grade KEY" or "comment KEY"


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


def people_in(ledger: Ledger, book: Gradebook | None, lines: Sequence[Line] = ()) -> list[Person]:
    return gather(submitters_of(ledger.handins, ledger.downloads), book, list(lines))[0]


def move_typed(
    typed: Typed, people: list[Person], book: Gradebook, ledger: Ledger, total: float, root: Path, pinned: Rows = ()
) -> None:
    directory, rows = directory_of(people), list(pinned)
    for person, row in ((person, person.row) for person in people if person.row):
        grade, comment = typed.get(f"grade {row.identity.key}"), typed.get(f"comment {row.identity.key}", "")
        key, score, on_cell = cell_key(book.column_id, row.identity.key), "", ""
        if grade and (value := cell_number(grade)) is not None:
            score = number(value * total / (row.maximum or total))
        if grade not in (None, "", "-") and not score:  # such as EX
            ledger.cells.foreign[key], on_cell = grade or "", f"keep {grade}"
        elif grade is not None and (held := row.cell or ledger.cells.foreign.get(key)) and held != grade:
            on_cell = f"replace {held}"
        if score or on_cell or comment:
            cells = [directory.handle(person.identity), score, on_cell, comment, person.identity.name]
            rows.append([text_cell(text) for text in cells])
    if rows:
        create_sheet(root / TYPED_SHEET, [["student", "score", "gradebook", "comment", "note"], *rows], Saved(root))


def decided_in(people: list[Person], part: Part, root: Path) -> dict[Person, Decided]:
    """Returns each person's decisions from the adjustments files. A bad row is skipped: the run reports it later."""
    decider = Decider(people, directory_of(people))
    for line in (line for path in sheets_in(root) for line in read_lines(path, part, Saved(root))):
        with suppress(InputError):
            decider.read([line])
    return decider.decided


def tie_decisions(people: list[Person], ledger: Ledger, part: Part, total: float, root: Path) -> None:
    """Ties each decision to the hand-ins and the total that the folder has now, since this run may bring others."""
    for person, decided in decided_in(people, part, root).items():
        scores = [each for each in decided.decisions if each.column == "score"]
        typed = {each.text for each in scores if each.line.sheet == TYPED_SHEET}
        overruled = {  # the older formats let a typed mark override a score
            memory_key(person.keys[0], "score", each.text): Basis("a typed mark", total, "", 0, each.line.sheet)
            for each in scores
            if typed and each.text not in typed
        }
        with suppress(InputError):
            ledger.bases |= rule_on({person: decided}, overruled, total, {}, [])[1]

"""Migrates a folder of format 1.

Its class.json holds no marks or hand-ins, so the marks come from its tables, and the files from students/.
"""

import html
import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from midway.assignments import load_assignment
from midway.base.errors import InputError
from midway.base.files import digest
from midway.base.text import number
from midway.course.rubric import DEFAULT_RUBRIC
from midway.grading.interface import Assignment, Part
from midway.instructor.classroom.folder.ledger import Ledger, Remembered
from midway.instructor.classroom.folder.migrations.common import (
    Old,
    Student,
    Typed,
    old_gradebook,
    roster_of,
    typed_cells,
)
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.changes import Result
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.sheet import Sheet, cell_number
from midway.instructor.classroom.sites.gradebook import Gradebook
from midway.instructor.classroom.sites.site import Wanted
from midway.instructor.handins.history import Download, HandIn, Kept, Stamp
from midway.instructor.handins.work_files import Find

SYSTEMS = ("Canvas", "Moodle", "Blackboard", "Brightspace", "")
INDEX_ROW = re.compile(r'<td>(.*)</td>\s*<td>(.*)</td>\s*<td class="number">(.*)</td>\s*<td>(.*?)(, late)?</td>')
PAGE_ITEM = re.compile(r'<td>\w+: .*</td>\s*<td class="number">.* / (.*)</td>')
PAGE_TITLE = re.compile(r'<p class="quiet">(.*?)(, handed in late)?</p>')
README = re.compile(r"readme\.(txt|pdf|docx|odt|rtf)")


class OldMark(NamedTuple):
    name: str
    id: str
    score: str
    status: str
    late: bool


def from_format_1(data: dict[str, Any], root: Path, rubric: Path | None) -> Old:
    ledger, assignment = Ledger(int(data["seed"]), dict(data["written"])), load_assignment(rubric or DEFAULT_RUBRIC)
    old = Old(ledger, old_total(root, assignment, is_given=bool(rubric)))
    for mark in list(old_marks(ledger, root)):
        take_in(mark, old, root, assignment.main)
    if ledger.handins:
        ledger.downloads = [Download([handin.id for handin in ledger.handins], is_first=True)]
    set_aside("index.html", ledger, root)
    for name in versions("gradebook", ledger, root)[-1:]:
        take_gradebook(root / name, old, assignment)
    return old


def take_gradebook(path: Path, old: Old, assignment: Assignment) -> None:
    """Adopts the filled gradebook as the export, since format 1 kept none. The marks typed in it are decisions."""
    root, book = path.parent, old_gradebook(path, Wanted(assignment.rubric.title, last_used=filled_column(path)))
    if book is None:
        return
    old.ledger.gradebook, old.ledger.column = Remembered("", Saved(root).keep(path.read_bytes())), book.title
    if is_edited(path.name, old.ledger, root):
        roster = roster_of(old.ledger, book)
        old.cells = typed_cells(typed_into(book, roster.people, old), roster, old.total)


def old_total(root: Path, assignment: Assignment, is_given: bool) -> float:
    """Returns the total that the folder was graded out of, as a student's feedback page shows it.

    Format 1 kept no rubric. If none is given and the page's title or points differ from the default's, this raises
    InputError.
    """
    rubric = assignment.rubric
    for page in (path.read_text("utf-8", "replace") for path in root.glob("students/*/feedback.html")):
        if points := [cell_number(text) or 0 for text in PAGE_ITEM.findall(page)]:
            title = html.unescape(match[1]) if (match := PAGE_TITLE.search(page)) else rubric.title
            if is_given or (title, points) == (rubric.title, [rubric.points[s][key] for s, key in assignment.items]):
                return sum(points)
            raise InputError(
                f"{root} was graded by an earlier midway with a rubric that it does not hold ({title!r}, "
                f"{number(sum(points))} points). Run midway class with that one as --rubric, once"
            )
    return rubric.total


def versions(table: str, ledger: Ledger, root: Path) -> list[str]:
    """Returns the names under which midway wrote a table, such as grades.csv and grades.new.csv, shortest first.

    Format 1 wrote each table under the first of these names that had not been edited.
    """
    return sorted((path.name for path in root.glob(f"{table}*.csv") if path.name in ledger.written), key=len)


def is_edited(name: str, ledger: Ledger, root: Path) -> bool:
    return digest((root / name).read_bytes()) not in ledger.written[name]


def old_marks(ledger: Ledger, root: Path) -> Iterator[OldMark]:
    """Yields the marks as midway gave them. They come from index.html if grades.csv was edited by hand."""
    tables, index = versions("grades", ledger, root), root / "index.html"
    unedited = [name for name in tables if not is_edited(name, ledger, root)]
    if not unedited and index.is_file():
        for *cells, late in INDEX_ROW.findall(index.read_text("utf-8", "replace")):
            name, id, score, status = map(html.unescape, cells)
            yield OldMark(name, id, score, status, bool(late))
        return
    for table in (unedited or tables)[:1]:
        for row in (row for row in Sheet(root / table).below.values() if len(row) > 4):
            name, id = (re.sub(r"^'(?=\s*[-=+@])", "", text) for text in row[:2])
            yield OldMark(name, id, row[2], row[3], row[4] == "yes")


def folder_of(student: Student) -> str:
    label = student.name if student.id in ("", student.name) else f"{student.name} ({student.id})"
    letters = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode().lower()
    return "students/" + "-".join([*re.findall("[a-z0-9]+", letters[:60]), digest(ascii(student).encode())[:8]])


def take_in(old: OldMark, folder_so_far: Old, root: Path, part: Part) -> None:
    ledger = folder_so_far.ledger
    students = [Student(old.name, old.id, system) for system in SYSTEMS]
    student = next((each for each in students if (root / folder_of(each)).is_dir()), students[-1])
    folder, score, identity, saved = folder_of(student), cell_number(old.score), student.identity(), Saved(root)
    readmes = [path for path in sorted((root / folder).glob("*")) if README.fullmatch(path.name)]
    readme = Kept(readmes[0].name, saved.keep(readmes[0].read_bytes())) if readmes else None
    stamp = Stamp(late=old.late) if student.system == "Canvas" else Stamp()
    finds = finds_of(old.status, root / folder / part.file, part, saved)
    handin = HandIn(identity, 1, finds, readme=readme, stamp=stamp, trace=student.misreading())
    for name in (part.file, "feedback.html", *(path.name for path in readmes)):
        set_aside(f"{folder}/{name}", ledger, root)
    source = finds[0].digest if finds else ""
    ledger.handins.append(handin)
    ledger.results.append(Result(identity, [identity.key], folder, old.status, score, score, source))
    if score is not None:
        folder_so_far.given[identity.key] = score, folder_so_far.total


def finds_of(status: str, code: Path, part: Part, saved: Saved) -> tuple[Find, ...]:
    if status in ("graded", "grader fault") and code.is_file():
        source = code.read_bytes()
        return (Find(part.file, "stub" if part.is_stub(source) else "named", saved.keep(source)),)
    trouble = f"an earlier midway kept no file ({status}), so give their download again"
    return () if status == "no file" else (Find(part.file, "sealed", trouble=trouble),)


def filled_column(path: Path) -> str:
    """Returns the title of the column that format 1 would have filled by default, or "" if there is none."""
    with suppress(InputError):
        return next((title for title in Sheet(path).header if "bidirectional" in title.lower()), "")
    return ""


def typed_into(book: Gradebook, people: list[Person], old: Old) -> Typed:
    """Returns the grade cells that hold something other than a mark that midway gave.

    They all count as typed, because nothing tells a typed cell from one that came in the export.
    """
    typed = {}
    for person in people:
        if (row := person.row) and row.cell:
            marks = [old.given[key] for key in (row.identity.key, person.identity.key) if key in old.given]
            if cell_number(row.cell) not in [book.value(score, total, row) for score, total in marks]:
                typed[f"grade {row.identity.key}"] = row.cell
    return typed


def set_aside(name: str, ledger: Ledger, root: Path) -> None:
    """Copies a file to saved/format-1/, and notes it as midway's own so that the run may replace it.

    Format 1 kept no digests of its pages, so an edit to one cannot be detected.
    """
    copy = Saved(root).folder / "format-1" / name
    if (root / name).is_file():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(root / name, copy)
        ledger.written.setdefault(name, []).append(digest(copy.read_bytes()))

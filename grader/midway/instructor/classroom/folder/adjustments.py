"""Reads every adjustments*.csv in the folder. midway may create such a file, but never changes one."""

import csv
import io
import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from midway.base.errors import InputError
from midway.base.files import read_text, write_whole
from midway.course.rubric import PRIVATE_COLUMNS, SHEET_COLUMNS, field_name
from midway.grading.interface import Part
from midway.instructor.classroom.marks.sheets import FOR_A_HANDIN, Cell
from midway.instructor.classroom.notices import Question
from midway.instructor.classroom.sheet import MAX_BYTES, Cells, Sheet, as_csv, cell
from midway.instructor.handins.listing import File, open_file
from midway.instructor.handins.work_files import code_in, is_named_for

MAIN_SHEET = "adjustments.csv"
SHEET = re.compile(r"adjustments.*\.csv", re.I | re.S)
# Names that suggest an adjustments file, except a spreadsheet's lock file and midway's own markers.csv.
MEANT_AS_ONE = re.compile(r"(?![.~]|markers(\.new)*\.csv$|.*\.jsonl$).*(adjustments|markers).*", re.I | re.S)


def sheets_in(root: Path) -> list[Path]:
    """Returns the paths of the folder's adjustments files, the main one first."""
    paths = [path for path in root.iterdir() if SHEET.fullmatch(path.name) and path.is_file()]
    return sorted(paths, key=lambda path: (path.name != MAIN_SHEET, path.name))


def read_sheets(root: Path, part: Part) -> list[Cell]:
    return [cell for path in sheets_in(root) for cell in read_cells(path, part)]


def unread_in(root: Path, written: Container[str], by_hand: Iterable[str]) -> Iterator[Question]:
    """Asks about each file that is not read, although its name or its header says that it holds decisions."""
    for path in sorted(path for path in root.iterdir() if path.is_file() and not SHEET.fullmatch(path.name)):
        if MEANT_AS_ONE.fullmatch(path.name) or (path.name not in written and has_the_header(path, by_hand)):
            yield Question(
                f"{path.name} is not read, so its decisions count for nothing. Save a copy here as 'CSV UTF-8', "
                "under a name that begins with adjustments, and then move the original out of the folder."
            )


def has_the_header(path: Path, by_hand: Iterable[str]) -> bool:
    """A gradebook and a copy of grades.csv have a column for students too, but they also have one for ids."""
    with suppress(InputError):
        titles = set(open_sheet(path)[1]) if path.suffix.lower() in (".csv", ".tsv", ".txt", ".xls") else set()
        return "student" in titles and "id" not in titles and len(titles & {*SHEET_COLUMNS, *by_hand}) > 1
    return False


def create_main_sheet(root: Path, by_hand: Iterable[str], scratch: Path) -> None:
    if not (root / MAIN_SHEET).exists():  # with a BOM, Excel saves it as UTF-8 too
        write_whole(root / MAIN_SHEET, as_csv([[*SHEET_COLUMNS, *by_hand]], "utf-8-sig"), scratch)


def open_sheet(path: Path) -> tuple[Sheet, list[str]]:
    """Returns an adjustments file as a Sheet, and the normalised names of its columns."""
    sheet = Sheet(path, known=lambda row: sum(field_name(title) in SHEET_COLUMNS for title in row))
    return sheet, [field_name(title) for title in sheet.header]


def read_cells(path: Path, part: Part) -> Iterator[Cell]:
    sheet, titles = open_sheet(path)
    text = read_text(path, MAX_BYTES)
    if "student" not in titles and text.strip():
        raise InputError(f"{path} has no column titled student. Its first line should be {','.join(SHEET_COLUMNS)}")
    read = {at: title for at, title in enumerate(titles) if title and title not in PRIVATE_COLUMNS}
    if twice := [title for title in read.values() if titles.count(title) > 1]:
        raise InputError(f"{path} has two columns titled {twice[0]}")
    check_quotes(text, sheet)
    name_column, note_column = sheet.column("name"), sheet.column("notes?")
    for number, row in sheet.body.items():
        check_titles(f"{path}, line {number}", row, titles)
        texts = {title: cell(row, at) for at, title in read.items() if cell(row, at)}
        student = texts.pop("student", "")
        if not texts:
            check_is_not_pasted(f"{path}, line {number}", student or cell(row, 0))
        about = texts.get("same_as", ""), cell(row, name_column), cell(row, note_column)
        for field, text in texts.items():
            typed = match[1] if (match := FOR_A_HANDIN.fullmatch(text)) else text
            repair = repaired_copy(typed, path.parent, part) if field == "file" else None
            yield Cell(path.name, number, student, field, text, *about, repair)


def check_is_not_pasted(where: str, text: str) -> None:
    """Raises InputError if a row's only cell holds a whole row. A name has at most one comma, and no number."""
    if re.search(r"[,;\t].*[,;\t]|[,;\t]\s*[-+]?[0-9]", text):
        raise InputError(f"{where}: {text!r} is all in one cell. Put each value under its own column's title")


def check_quotes(text: str, sheet: Sheet) -> None:
    """Raises InputError if a quote is never closed, since it would swallow the rows below it into one comment."""
    try:
        list(csv.reader(io.StringIO(text, newline=""), delimiter=sheet.delimiter, strict=True))
    except csv.Error as error:
        if "end of data" in str(error):
            raise InputError(f"{sheet.path}, line {max(sheet.rows)}: a quote is never closed") from None


def check_titles(where: str, row: Cells, titles: list[str]) -> None:
    if stray := [text for at, text in enumerate(row) if cell(row, at) and not cell(titles, at)]:
        raise InputError(
            f"{where}: {stray[0]!r} is under no column's title. Add one, or put quotes round a cell with a comma"
        )


def repaired_copy(text: str, root: Path, part: Part) -> bytes | None:
    """Returns the code at a path from the output folder or from the current one, or None if there is no such file."""
    typed = text.strip('"').replace("\\", "/")  # Windows copies a path with quotes
    # A bare name that students use must not pick up somebody else's file from the current folder.
    is_common = "/" not in typed and is_named_for(part, typed)
    for path in [root / typed] if is_common else [root / typed, Path(typed)]:
        with suppress(OSError):  # such as a name that is too long
            if path.is_file():
                return code_in(File((path.name,), partial(open_file, path)))
    return None

"""Reads every adjustments*.csv in the folder. midway may create such a file, but never changes one."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from midway.base.errors import InputError
from midway.base.files import digest, read_bytes, read_text, write_whole
from midway.course.rubric import DECISIONS, PRIVATE_COLUMNS
from midway.grading.interface import Part
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.lines import MAIN_SHEET, Line
from midway.instructor.classroom.notices import Question
from midway.instructor.classroom.sheet import MAX_BYTES, Cells, Sheet, as_csv, cell
from midway.instructor.handins.listing import File, open_file
from midway.instructor.handins.work_files import Find, code_in, is_named_for
from midway.instructor.names import folded

SHEET = re.compile(r"adjustments.*\.csv", re.I | re.S)
# Names that suggest an adjustments file, except a spreadsheet's lock file and midway's own markers.csv.
MEANT_AS_ONE = re.compile(r"(?![.~]|markers(\.new)*\.csv$).*(adjustments|markers).*", re.I | re.S)


def sheets_in(root: Path) -> list[Path]:
    """Returns the paths of the folder's adjustments files, the main one first."""
    paths = [path for path in root.iterdir() if SHEET.fullmatch(path.name) and path.is_file()]
    return sorted(paths, key=lambda path: (path.name != MAIN_SHEET, path.name))


def unread_in(root: Path) -> list[Question]:
    return [
        Question(
            f"{path.name} is not read, so its decisions count for nothing. Save it in this folder as 'CSV UTF-8', "
            "under a name that begins with adjustments, and then move it out of the folder."
        )
        for path in sorted(root.iterdir())
        if MEANT_AS_ONE.fullmatch(path.name) and not SHEET.fullmatch(path.name) and path.is_file()
    ]


def fingerprint(root: Path) -> str:
    return " ".join(digest(read_bytes(path)) for path in sheets_in(root))


def create_sheet(path: Path, rows: list[list[str]], saved: Saved) -> bool:
    """Writes the rows to a new CSV file unless the path exists. Returns whether it wrote the file."""
    if path.exists():
        return False
    write_whole(path, as_csv(rows, "utf-8-sig"), saved.scratch)  # with a BOM, Excel saves it as UTF-8 too
    return True


def column_name(title: str) -> str:
    return folded(title.replace("-", " ")).replace(" ", "_")


def open_sheet(path: Path) -> tuple[Sheet, list[str]]:
    """Returns an adjustments file as a Sheet, and the normalised names of its columns."""
    sheet = Sheet(path, known=lambda row: sum(column_name(title) in DECISIONS for title in row))
    return sheet, [column_name(title) for title in sheet.header]


def read_lines(path: Path, part: Part, saved: Saved) -> Iterator[Line]:
    sheet, titles = open_sheet(path)
    text = read_text(path, MAX_BYTES)
    if "student" not in titles and text.strip():
        raise InputError(f"{path} has no column titled student. Its first line should be {','.join(DECISIONS)}")
    read = {at: title for at, title in enumerate(titles) if title and title not in PRIVATE_COLUMNS}
    if twice := [title for title in read.values() if titles.count(title) > 1]:
        raise InputError(f"{path} has two columns titled {twice[0]}")
    check_quotes(text, sheet)
    name_column = sheet.column("name")
    for number, row in sheet.body.items():
        check_titles(f"{path}, line {number}", row, titles)
        cells = {title: cell(row, at) for at, title in read.items() if cell(row, at)}
        if cells.keys() - {"student"}:
            repaired = repaired_copy(cells["file"], path.parent, part, saved) if "file" in cells else None
            yield Line(path.name, number, cells, repaired, cell(row, name_column))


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


def repaired_copy(text: str, root: Path, part: Part, saved: Saved) -> Find | None:
    typed = text.strip('"').replace("\\", "/")  # Windows copies a path with quotes
    # A bare name that students use must not pick up somebody else's file from the current folder.
    is_common = "/" not in typed and is_named_for(part, typed)
    for path in [root / typed] if is_common else [root / typed, Path(typed)]:
        with suppress(OSError):  # such as a name that is too long
            if path.is_file():
                return Find(path.name, "repaired", saved.keep(code_in(File((path.name,), partial(open_file, path)))))
    return None

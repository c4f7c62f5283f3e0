"""A gradebook with a column for each assignment, as Canvas, Blackboard and Brightspace have.

An import may take an empty cell as "erase the grade". So an upload holds only the assignment's column, and only the
students whose cell in it changes.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from midway.base.errors import InputError
from midway.instructor.classroom.sheet import Cells, Sheet, cell, cell_number
from midway.instructor.classroom.sites.gradebook import Gradebook, Parcel, Row, Upload, grade_cell
from midway.instructor.classroom.sites.site import Wanted
from midway.instructor.names import Identity, folded


class Column(NamedTuple):
    """One assignment's column in a gradebook."""

    at: int
    name: str  # the title, without what the site adds to it
    id: str  # it stays when the title changes; "" if there is none
    maximum: str  # as the site spells it


class ColumnBook(Gradebook):
    how_to_import = ""
    kept = ""  # a pattern for the titles of the other columns that the site's import needs

    def __init__(self, sheet: Sheet, column: Column, rows: list[Row], points: Cells | None = None) -> None:
        """`points` is a row, such as Canvas's "Points Possible", that the upload needs below its header."""
        super().__init__(sheet, column.at, rows)
        self._column, self._top = column, [sheet.header, points] if points else [sheet.header]

    @property
    def column_id(self) -> str:
        return self._column.id or self._column.name

    def filled(self, parcels: list[Parcel]) -> Upload:
        places = sorted([*self.sheet.columns(self.kept), self.column])

        def narrowed(cells: Cells, grade: str) -> Cells:
            return [grade if at == self.column else cells[at] if at < len(cells) else "" for at in places]

        values = {each.row.line: each.value for each in parcels if each.row and each.value is not None}
        grades = {line: grade_cell(values[line], self._column.maximum) for line in sorted(values)}
        rows = [narrowed(cells, cell(cells, self.column)) for cells in self._top]
        rows += [narrowed(self.sheet.rows[line], grade) for line, grade in grades.items()]
        return Upload("gradebook.csv", self.sheet.spelled(rows), [self.how_to_import])


def rows_of(sheet: Sheet, column: Column, identify: Callable[[Cells], tuple[Identity, list[str]]]) -> list[Row]:
    """Returns the students' rows, leaving out any without an id. `identify` gives a row's identity and aliases."""
    maximum = cell_number(column.maximum)
    if maximum is None and column.maximum:
        raise InputError(
            f"{sheet.path}: cannot tell how many points {column.maximum!r} is, under {sheet.header[column.at]!r}. "
            "Write it as a plain number"
        )
    rows = [Row(line, *identify(cells), cell(cells, column.at), maximum) for line, cells in sheet.body.items()]
    for row in (row for row in rows if row.cell == "-"):
        row.cell = ""
    return [row for row in rows if row.identity.id]


def last_name_first(sheet: Sheet, cells: Cells) -> str:
    return ", ".join(filter(None, (cell(cells, sheet.column(title)) for title in ("last ?name", "first ?name"))))


def our_column(sheet: Sheet, columns: list[Column], wanted: Wanted) -> Column:
    """Returns the column that --column names, now or in an earlier run, or else the one with the rubric's title."""

    def titled(text: str) -> list[Column]:
        return [each for each in columns if folded(text) in (sheet.titles[each.at], folded(each.name))]

    if wanted.column:
        found = titled(wanted.column)
    else:
        renamed = [each for each in columns if each.id and re.search(rf"[(|]{each.id}\)?$", wanted.last_used)]
        found = titled(wanted.last_used) or renamed or titled(wanted.title)
    if len(found) != 1:
        choices = ", ".join(repr(sheet.header[each.at]) for each in columns) or "none"
        raise InputError(
            f"{sheet.path} has no one column titled {wanted.column or wanted.title!r}. Give --column TITLE, which the "
            f"folder remembers. Its assignments in points: {choices}"
        )
    return found[0]

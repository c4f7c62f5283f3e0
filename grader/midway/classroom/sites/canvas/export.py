"""Canvas's gradebook export, and the files for its import.

Canvas imports every column, and takes an empty cell as "erase the grade". So an upload holds only the assignment's
column, and only the students who get a mark in it.
"""

import re
from collections import Counter

from midway.classroom.names import Identity, folded, is_same_name, name_key, squashed
from midway.classroom.sheet import Cells, Sheet, as_csv, cell, cell_number, is_decoded, text_cell, whole_id
from midway.classroom.sites.canvas.names import ANONYMOUS_SITE, SITE
from midway.classroom.sites.gradebook import Gradebook, Match, Parcel, Row, Upload, grade_cell, one_of, withheld
from midway.classroom.sites.site import Wanted
from midway.errors import InputError
from midway.text import number

NAMING = re.compile(r"student|(last|first) ?name|(sis user |sis login |integration )?id|section|root account")
TOTALS = re.compile(r"notes|.*(current|final|override) (score|points|grade).*")
NUMBERED = re.compile(r"\s*\((\d+)\)$")  # Canvas titles a column "Title (id)"
ANONYMOUS_REMEDY = "Turn off anonymous grading in Canvas, and download the submissions again"
IMPORT = "In Canvas, open Grades, choose Import, give it {}, and check the changes that it shows."


class CanvasExport(Gradebook):
    site = SITE

    def __init__(self, sheet: Sheet, column: int, rows: list[Row], points: Cells) -> None:
        super().__init__(sheet, column, rows)
        self._points = points

    @property
    def column_id(self) -> str:
        return match[1] if (match := NUMBERED.search(self.title)) else self.title

    def match(self, sender: Identity) -> Match:
        if sender.site == ANONYMOUS_SITE:
            return Match([], doubt=f"is anonymous. {ANONYMOUS_REMEDY}")
        if sender.site != SITE:
            return super().match(sender)
        match = one_of(self.with_id(sender.id))
        if match.rows and not is_named_for(sender, match.rows[0]):
            doubt = f"goes by its id to {match.rows[0].identity.name}. If it is a group, give the others as partners"
            return match._replace(doubt=doubt)
        return match

    def filled(self, parcels: list[Parcel]) -> Upload:
        naming = [at for at, title in enumerate(self.sheet.titles) if NAMING.fullmatch(title)]
        maximum = cell(self._points, self.column)

        def narrowed(cells: Cells, grade: str) -> Cells:
            return [cells[at] if at < len(cells) else "" for at in naming] + [grade]

        values = {each.row.line: each.value for each in parcels if each.row and each.value is not None}
        rows = [narrowed(self.sheet.header, self.title)]
        if self._points:
            rows.append(narrowed(self._points, maximum))
        rows += [narrowed(self.sheet.rows[line], grade_cell(values[line], maximum)) for line in sorted(values)]
        steps = ["If anybody has changed these grades in Canvas since the export, run this again with a fresh one."]
        return Upload("gradebook.csv", self.sheet.spelled(rows), [*steps, IMPORT.format("gradebook.csv")], [])


def is_named_for(sender: Identity, row: Row) -> bool:
    """A group's files have the group's name, and one member's id."""
    return not is_decoded(row.identity.name) or is_same_name(sender.name, row.identity.name)


def read_export(sheet: Sheet, wanted: Wanted) -> CanvasExport | None:
    id_column, naming = sheet.column("id"), [sheet.column(title) for title in ("student", "last ?name", "first ?name")]
    if id_column is None or naming[:2] == [None, None]:
        return None
    logins = [sheet.column(title) for title in ("sis login id", "sis user id")]
    students = {line: cells for line, cells in sheet.body.items() if whole_id(cell(cells, id_column)).isdecimal()}
    others = [cells for line, cells in sheet.below.items() if line not in students and not cell(cells, id_column)]
    # "Points Possible" is in the site's language. It is the one row that has numbers and no student.
    points = next((cells for cells in others if any(text.strip()[:1].isdecimal() for text in cells)), [])
    column = our_column(sheet, wanted, points, list(students.values()))
    maximum = cell_number(cell(points, column))
    if maximum is None and cell(points, column):
        raise InputError(
            f"{sheet.path}: cannot tell how many points {cell(points, column)!r} is, under {sheet.header[column]!r}. "
            "Write it as a plain number"
        )
    rows = []
    for line, cells in students.items():
        name = cell(cells, naming[0]) or ", ".join(filter(None, (cell(cells, at) for at in naming[1:])))
        identity = Identity(name, whole_id(cell(cells, id_column)), SITE, login=cell(cells, logins[0]))
        grade = cell(cells, column)
        rows.append(Row(line, identity, [cell(cells, at) for at in logins], "" if grade == "-" else grade, maximum))
    return CanvasExport(sheet, column, rows, points)


def our_column(sheet: Sheet, wanted: Wanted, points: Cells, students: list[Cells]) -> int:
    titles = {at: title for at, title in enumerate(sheet.titles) if title and not NAMING.fullmatch(title)}
    titles = {at: title for at, title in titles.items() if NUMBERED.search(title) or not TOTALS.fullmatch(title)}

    def titled(text: str) -> list[int]:
        return [at for at, title in titles.items() if folded(text) in (title, NUMBERED.sub("", title))]

    if wanted.column:
        found = titled(wanted.column)
    else:
        id = NUMBERED.search(wanted.last_used)
        found = titled(wanted.last_used) or [at for at in titles if id and titles[at].endswith(f"({id[1]})")]
        found = found or titled(wanted.title) or beyond_doubt(titles, wanted, points, students)
    if len(found) != 1:
        given = f" titled {wanted.column!r}" if wanted.column else " that is surely this assignment's"
        choices = ", ".join(repr(sheet.header[at]) for at in titles) or "none"
        raise InputError(f"{sheet.path} has no one column{given}. Give --column TITLE. Its assignments: {choices}")
    return found[0]


def beyond_doubt(titles: dict[int, str], wanted: Wanted, points: Cells, students: list[Cells]) -> list[int]:
    """A column with another title is ours only if every sign points to it, and none to another."""
    mentioning = [at for at, title in titles.items() if squashed(wanted.title) in squashed(title)]
    empty = [at for at in titles if not any(cell(cells, at) for cells in students)]
    fitting = [at for at in empty if cell_number(cell(points, at)) == wanted.total]
    return fitting if mentioning == fitting or len(titles) == 1 else []


def user_id(parcel: Parcel) -> str:
    """Another site's number must not be taken for a Canvas id: it could be somebody else's."""
    identities = [parcel.row.identity, parcel.identity] if parcel.row else [parcel.identity]
    return next((each.id for each in identities if each.site == SITE), "")


def canvas_csv(parcels: list[Parcel], book: Gradebook | None, wanted: Wanted) -> Upload:
    """With an export, the column is that one's: Canvas does not scale marks for an assignment that exists."""
    named = [each for each in parcels if each.identity.site != ANONYMOUS_SITE]
    remarks = [f"canvas.csv has no anonymous student. {ANONYMOUS_REMEDY}."] if len(named) < len(parcels) else []
    if remarks and all(each.score is None for each in named):
        return withheld("canvas.csv", f"it has no user ids. {ANONYMOUS_REMEDY}")
    if book and book.site == SITE:
        title = book.title if is_decoded(book.title) else wanted.title
        maximum = next((row.maximum for row in book.rows), None) or wanted.total
        values = [(each, each.value) for each in named if each.value is not None]
        return Upload("canvas.csv", table(title, maximum, values), [], remarks)
    without_id = [each.identity for each in named if not user_id(each)]
    spellings = Counter(name_key(each.login or each.name) for each in without_id)
    if namesakes := [each.label for each in without_id if spellings[name_key(each.login or each.name)] > 1]:
        return withheld("canvas.csv", f"it has no ids for these namesakes: {'; '.join(namesakes[:8])}")
    values = [(each, each.score) for each in named if each.score is not None]
    step = f"{IMPORT.format('canvas.csv')} Without --gradebook, midway cannot see which grades it replaces."
    is_in_use = len(without_id) < len(named)
    return Upload("canvas.csv", table(wanted.title, wanted.total, values), [step] if is_in_use else [], remarks)


def table(title: str, maximum: float, values: list[tuple[Parcel, float]]) -> bytes:
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", text_cell(title)],
        ["Points Possible", "", "", "", "", number(maximum)],
    ]
    for parcel, value in values:
        login = "" if user_id(parcel) else text_cell(parcel.identity.login)
        rows.append([text_cell(parcel.identity.name), user_id(parcel), "", login, "", number(value)])
    return as_csv(rows)

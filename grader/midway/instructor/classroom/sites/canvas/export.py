"""Canvas's gradebook export, and the files for its import."""

import re
from collections import Counter
from collections.abc import Iterator

from midway.base.text import number
from midway.instructor.classroom.sheet import Cells, Sheet, as_csv, cell, is_decoded, text_cell, whole_id
from midway.instructor.classroom.sites.canvas.names import ANONYMOUS_SITE, SITE
from midway.instructor.classroom.sites.columns import Column, ColumnBook, last_name_first, our_column, rows_of
from midway.instructor.classroom.sites.gradebook import Gradebook, Match, Parcel, Row, Upload, one_of, withheld
from midway.instructor.classroom.sites.site import Wanted
from midway.instructor.names import Identity, is_same_name, name_key

NAMING = r"student|(last|first) ?name|(sis user |sis login |integration )?id|section|root account"
TOTALS = r"notes|.*(current|final|override) (score|points|grade).*"
NUMBERED = re.compile(r"(?P<name>.*?) ?\((?P<id>\d+)\)")
ANONYMOUS_REMEDY = "Turn off anonymous grading in Canvas, and download the submissions again"
IMPORT = "In Canvas, open Grades, choose Import, give it {}, and check the changes that it shows."


class CanvasExport(ColumnBook):
    site, kept, how_to_import = SITE, NAMING, IMPORT.format("gradebook.csv")

    def match(self, submitter: Identity) -> Match:
        if submitter.site == ANONYMOUS_SITE:
            return Match([], doubt=f"is anonymous. {ANONYMOUS_REMEDY}")
        if submitter.site != SITE:
            return super().match(submitter)
        match = one_of(self.with_id(submitter.id))
        if match.rows and not is_named_for(submitter, match.rows[0]):
            doubt = f"goes by its id to {match.rows[0].identity.name}. If it is a group, give the others as partners"
            return match._replace(doubt=doubt)
        return match


def is_named_for(submitter: Identity, row: Row) -> bool:
    """Returns whether the submitter has the row's name, or that name is unreadable.

    A group's files fail this, since they have the group's name and one member's id.
    """
    return not is_decoded(row.identity.name) or is_same_name(submitter.name, row.identity.name)


def read_export(sheet: Sheet, wanted: Wanted) -> CanvasExport | None:
    id_column, student = sheet.column("id"), sheet.column("student")
    if id_column is None or sheet.column("student|last ?name") is None:
        return None
    logins = [sheet.column(title) for title in ("sis login id", "sis user id")]

    def identify(cells: Cells) -> tuple[Identity, list[str]]:
        name, id = cell(cells, student) or last_name_first(sheet, cells), whole_id(cell(cells, id_column))
        aliases = [cell(cells, at) for at in logins]
        return Identity(name, id if id.isdecimal() else "", SITE, login=aliases[0]), aliases

    others = [cells for cells in sheet.below.values() if not cell(cells, id_column)]
    # "Points Possible" is in the site's language. It is the one row that has numbers and no student.
    points = next((cells for cells in others if any(text.strip()[:1].isdecimal() for text in cells)), [])
    students = [cells for cells in sheet.body.values() if cell(cells, id_column)]
    column = our_column(sheet, list(assignments(sheet, points)), wanted, students)
    return CanvasExport(sheet, column, rows_of(sheet, column, identify), points)


def assignments(sheet: Sheet, points: Cells) -> Iterator[Column]:
    for at, title in enumerate(sheet.titles):
        if numbered := NUMBERED.fullmatch(title):
            yield Column(at, numbered["name"], numbered["id"], cell(points, at))
        elif title and not re.fullmatch(f"{NAMING}|{TOTALS}", title):
            yield Column(at, sheet.header[at].strip(), "", cell(points, at))


def user_id(parcel: Parcel) -> str:
    """Returns the person's Canvas id, or "". Another site's number is never used: it could be somebody else's id."""
    identities = [parcel.row.identity, parcel.identity] if parcel.row else [parcel.identity]
    return next((each.id for each in identities if each.site == SITE), "")


def canvas_csv(parcels: list[Parcel], book: Gradebook | None, wanted: Wanted) -> Upload:
    """Builds canvas.csv for Canvas's import.

    With a Canvas export, it takes that column's title and scale, since Canvas does not scale the marks for an
    assignment that exists.
    """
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

"""Canvas's gradebook export, and the file for its import."""

import re
from collections.abc import Iterator

from midway.instructor.classroom.sheet import Cells, Sheet, cell, is_decoded, whole_id
from midway.instructor.classroom.sites.canvas.names import ANONYMOUS_SITE, SITE
from midway.instructor.classroom.sites.columns import Column, ColumnBook, last_name_first, our_column, rows_of
from midway.instructor.classroom.sites.gradebook import Match, Parcel, Row, one_of
from midway.instructor.classroom.sites.site import Wanted
from midway.instructor.names import Identity, is_same_name

NAMING = r"student|(last|first) ?name|(sis user |sis login |integration )?id|section|root account"
TOTALS = r"notes|.*(current|final|override) (score|points|grade).*"
NUMBERED = re.compile(r"(?P<name>.*?) ?\((?P<id>\d+)\)")
ANONYMOUS_REMEDY = "Turn off anonymous grading in Canvas, and download the submissions again"


class CanvasExport(ColumnBook):
    site, kept, has_late_policy = SITE, NAMING, True
    how_to_import = "In Canvas, open Grades, choose Import, give it gradebook.csv, and check the changes that it shows."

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
    # Other sites' tables have a name and an ID too, so without Student it takes Canvas's numbered titles.
    is_numbered = any(map(NUMBERED.fullmatch, sheet.titles))
    if id_column is None or not (student is not None or (sheet.column("last ?name") is not None and is_numbered)):
        return None
    logins = [sheet.column(title) for title in ("sis login id", "sis user id")]

    def identify(cells: Cells) -> tuple[Identity, list[str]]:
        name, id = cell(cells, student) or last_name_first(sheet, cells), whole_id(cell(cells, id_column))
        aliases = [cell(cells, at) for at in logins]
        return Identity(name, id if id.isdecimal() else "", SITE, login=aliases[0]), aliases

    others = [cells for cells in sheet.below.values() if not cell(cells, id_column)]
    # "Points Possible" is in the site's language. It is the one row that has numbers and no student.
    points = next((cells for cells in others if any(text.strip()[:1].isdecimal() for text in cells)), [])
    column = our_column(sheet, list(assignments(sheet, points)), wanted)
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

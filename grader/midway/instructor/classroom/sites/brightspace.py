"""Brightspace. A download has <id>-<id> - [student number - ]Name - <time>, as a folder or followed by - <file>."""

import re
from collections import defaultdict

from midway.course.times import read_time
from midway.instructor.classroom.sheet import Cells, Sheet, cell
from midway.instructor.classroom.sites.columns import Column, ColumnBook, last_name_first, our_column, rows_of
from midway.instructor.classroom.sites.gradebook import Gradebook
from midway.instructor.classroom.sites.site import Claim, Clues, Site, Wanted
from midway.instructor.handins.history import Stamp
from midway.instructor.handins.listing import File
from midway.instructor.names import Identity

SITE = "Brightspace"
ROWS_SITE = "Brightspace, gradebook"  # its ids are not those of a download
UNBROKEN = r"(?:(?! - ).)"  # a character within one part of the name
NAME = re.compile(
    r"(?P<ids>(?P<id>\d+)-\d+) - (?:(?P<number>[A-Za-z]*\d{4,}\w*)(?: -)? )?(?P<name>.+?) ?- "
    rf"(?P<time>{UNBROKEN}{{0,40}}20\d\d{UNBROKEN}{{0,20}}\d\d{UNBROKEN}{{0,6}})(?: - (?P<file>.+))?",
    re.S,
)
IN_POINTS = re.compile(r"(?P<name>.*) points grade <numeric maxpoints:(?P<maximum>[\d.,]+)( .*)?>")


class Grades(ColumnBook):
    site, kept = SITE, "orgdefinedid|username|(last|first) name|end-of-line indicator"
    how_to_import = "In Brightspace, open Grades, choose Import, give it gradebook.csv, and check its preview."


class Brightspace(Site):
    name = SITE

    def recognises(self, name: str) -> bool:
        return bool(NAME.fullmatch(name))

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        matches = [match for file in files if (match := NAME.fullmatch(file.parts[0]))]
        known = {each.id: each.name for each in clues.submitters if each.site == SITE}
        names: dict[str, set[str]] = defaultdict(set)
        for id, name in [*known.items(), *((match["id"], match["name"]) for match in matches)]:
            names[id.partition("-")[0]].add(name)

        def id_of(match: re.Match[str]) -> str:
            """Returns the first number, unless two names share it. Then it is no student's, and it takes both."""
            is_own = known.get(match["id"]) == match["name"] or len(names[match["id"]]) == 1
            return match["id"] if is_own and match["ids"] not in known else match["ids"]

        return {match[0]: self._claim(match, id_of(match)) for match in matches}

    def _claim(self, match: re.Match[str], id: str) -> Claim:
        submitter = Identity(match["name"], id, self.name, login=match["number"] or "")
        time = read_time(match["time"])
        return Claim(submitter, match["file"] or "", Stamp(time.isoformat()) if time else Stamp(unread=match["time"]))

    def read_gradebook(self, sheet: Sheet, wanted: Wanted) -> Gradebook | None:
        if sheet.column("end-of-line indicator") is None or sheet.column("orgdefinedid|username") is None:
            return None
        places = [sheet.column(title) for title in ("orgdefinedid", "username", "email")]

        def identify(cells: Cells) -> tuple[Identity, list[str]]:
            number, login, email = (cell(cells, at).removeprefix("#") for at in places)
            return Identity(last_name_first(sheet, cells), number or login, ROWS_SITE, login), [number, login, email]

        matches = {at: match for at, title in enumerate(sheet.titles) if (match := IN_POINTS.fullmatch(title))}
        columns = [Column(at, match["name"], "", match["maximum"]) for at, match in matches.items()]
        column = our_column(sheet, columns, wanted)
        return Grades(sheet, column, rows_of(sheet, column, identify))

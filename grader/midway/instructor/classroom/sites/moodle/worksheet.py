"""Moodle's offline grading worksheet. Its titles are in the site's language, so some columns go by their place."""

import html
import re
from collections import defaultdict
from string import digits
from typing import NamedTuple

from midway.base.errors import InputError
from midway.instructor.classroom.sheet import Cells, Sheet, cell, cell_number, is_decoded, width
from midway.instructor.classroom.sites.gradebook import Gradebook, Match, Parcel, Row, Upload, grade_cell
from midway.instructor.classroom.sites.moodle.status import timing
from midway.instructor.classroom.sites.site import Wanted
from midway.instructor.names import Identity, folded, is_same_name, squashed

SITE = "Moodle"
PARTICIPANT = re.compile(r"(?P<word>[^\d@]{3,}?)(?P<id>\d+)")  # "Participant 17", in any language
GROUP = "group|gruppe|groupe|grupo|gruppo|groep"
STATUS = "status|statut|estado|stato|état"
FIRST_NAME = "first name|vorname|prénom|nombre|nome|voornaam"
LAST_NAME = r"last name|surname|nachname|nom|nom de famille|apellido.*|sobrenome|apelido|cognome|achternaam"
NO = ("no", "nein", "non", "não", "nee")
STEP = 'On the assignment\'s page in Moodle, choose "Upload grading worksheet", and give it gradebook.csv.'


class Columns(NamedTuple):
    identifier: int
    grade: int
    maximum: int
    group: int | None
    comments: int | None


class Worksheet(Gradebook):
    site, has_late_policy = SITE, True

    def __init__(self, sheet: Sheet, columns: Columns, rows: list[Row]) -> None:
        super().__init__(sheet, columns.grade, rows)
        self._columns, self.has_groups = columns, columns.group is not None
        self._by_group: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for row in rows:
            for group in self._groups(row):
                self._by_group[squashed(group)][folded(group)].append(row)

    def _groups(self, row: Row) -> set[str]:
        """Returns what may name the row's group: its group cell, or its aliases if no group column is recognised."""
        cells = [cell(self.sheet.rows[row.line], self._columns.group)] if self.has_groups else row.aliases
        return {text for text in cells if squashed(text)}

    def match(self, submitter: Identity) -> Match:
        if submitter.site != SITE:
            return super().match(submitter)
        rows = self.with_id(submitter.id)
        is_theirs = len(rows) == 1 and self._is_named_for(submitter.name, rows[0])
        members = self._members(submitter.name)
        if members and (self.has_groups or not is_theirs):
            return Match(members, team=submitter.name)
        if is_theirs:
            return Match(rows)
        if teams := [group for row in rows for group in self._groups(row) if is_member_folder(submitter, group, row)]:
            return Match(rows, team=teams[0])
        owner = f"its id is that of {rows[0].identity.name}" if rows else "nobody has its id"
        return Match([], doubt=f"fits nobody in the worksheet: {owner}, and no one group has its name")

    def _members(self, team: str) -> list[Row]:
        """Returns the rows of the group that a folder is named for. Moodle drops some punctuation from that name."""
        groups = self._by_group.get(squashed(team), {})
        return groups.get(folded(team)) or (next(iter(groups.values())) if len(groups) == 1 else [])

    def _is_named_for(self, name: str, row: Row) -> bool:
        identifier = cell(self.sheet.rows[row.line], self._columns.identifier)  # blind marking names a folder for it
        names = (row.identity.name, identifier, identifier.rstrip(digits))
        is_legible = is_decoded(row.identity.name) or self.has_groups
        return not is_legible or any(is_same_name(name, each) for each in names)

    def value(self, score: float, total: float, row: Row) -> float:
        """Returns the score on the row's scale, capped at the maximum because Moodle skips a grade above it."""
        return min(super().value(score, total, row), row.maximum or total)

    def filled(self, parcels: list[Parcel]) -> Upload:
        rows, columns, zeros = [self.sheet.header], self._columns, []
        for parcel in parcels:
            if parcel.row is None or parcel.value is None:
                continue
            rows.append(cells := padded(self.sheet.rows[parcel.row.line], len(self.sheet.header)))
            cells[columns.grade] = grade_cell(parcel.value, cells[columns.maximum])
            if columns.comments is not None and parcel.comment is not None:
                cells[columns.comments] = self._as_html(parcel.comment)
            if not parcel.value and cell_number(parcel.row.cell) != 0:
                zeros.append(parcel.identity.label)
        steps = [STEP]
        if zeros:
            steps.append(f"Some versions of Moodle skip a grade of 0, so check those of: {'; '.join(zeros)}.")
        if columns.comments is None:
            steps.append("The worksheet has no column for comments. Turn on 'Feedback comments' in Moodle for one.")
        return Upload("gradebook.csv", self.sheet.spelled(rows), steps)

    def _as_html(self, comment: str) -> str:
        text = html.escape(comment, quote=False)
        return text if self.sheet.is_utf8 else text.encode("ascii", "xmlcharrefreplace").decode()


def is_member_folder(submitter: Identity, group: str, row: Row) -> bool:
    """Returns whether the folder is named like "Team A-Ann Lee".

    An older Moodle gives each member of a team such a folder, with the member's own id.
    """
    return is_same_name(submitter.name, f"{group} {row.identity.name}")


def padded(cells: Cells, length: int) -> Cells:
    return cells + [""] * (length - len(cells))


def read_worksheet(sheet: Sheet, wanted: Wanted) -> Worksheet | None:
    identifier = sheet.column("identifier") or 0
    matches = {line: PARTICIPANT.fullmatch(cell(cells, identifier)) for line, cells in sheet.body.items()}
    ids = {line: match["id"] for line, match in matches.items() if match}
    is_one_word = len({folded(match["word"]) for match in matches.values() if match}) == 1
    is_only_a_title = sheet.below and ids.keys().isdisjoint(sheet.below)  # such as HW 3, above the header
    is_of_names = sheet.column("student") == identifier  # Canvas's first column, which may hold Student 1
    if (
        is_only_a_title
        or is_of_names
        or not is_one_word
        or 2 * len(ids) < sum(width(cells) > 1 for cells in sheet.below.values())
    ):
        return None
    grade, maximum = grade_columns(sheet, [sheet.rows[line] for line in ids], wanted.column)
    columns = Columns(identifier, grade, maximum, sheet.column(GROUP), comments_column(sheet, maximum))
    return Worksheet(sheet, columns, read_rows(sheet, columns, ids))


def grade_columns(sheet: Sheet, rows: list[Cells], given: str) -> tuple[int, int]:
    """Returns the indexes of the grade's column and of its maximum's.

    In any language, the grade stands just before its maximum, which is the same number on every row.
    """
    grade, maximum = sheet.column(r"grade( \(.*\))?"), sheet.column("maximum grade")
    if grade is not None and maximum is not None:
        pairs = [(grade, maximum)]
    else:
        # "Last modified (...)" follows both, and a number before the status is the student's.
        places = range((sheet.column(STATUS) or 1) + 1, len(sheet.titles) - 1)
        pairs = [(at, at + 1) for at in places]
    pairs = [pair for pair in pairs if is_graded_in_points(rows, *pair)]
    if not pairs:
        raise InputError(
            f"{sheet.path} is a Moodle worksheet without one maximum grade in points on every row. midway cannot fill "
            'a scale, such as pass or fail. Set the assignment\'s grade type to "Point", and download it again'
        )
    named = [pair for pair in pairs if not given or sheet.titles[pair[0]] == folded(given)]
    if not named:
        raise InputError(f"{sheet.path} has its grades under {sheet.header[pairs[-1][0]]!r}, and not under {given!r}")
    return named[-1]


def is_graded_in_points(rows: list[Cells], grade: int, maximum: int) -> bool:
    maxima = {cell_number(cell(cells, maximum)) for cells in rows}
    grades = {cell(cells, grade) for cells in rows}
    are_grades = all(len(text) < 4 or cell_number(text) is not None for text in grades)
    return len(maxima) == 1 and bool(maxima.pop()) and are_grades


def is_bracketed(title: str) -> bool:
    """Returns whether the title ends in a bracket.

    After the maximum, only "Last modified (submission)" and "Last modified (grade)" do, in any language.
    """
    return title.endswith((")", "\uff09"))


def comments_column(sheet: Sheet, maximum: int) -> int | None:
    """Returns the feedback comments' column, if any. In any language it is the last, after "Last modified (grade)"."""
    if (named := sheet.column("feedback comments")) is not None or sheet.column("maximum grade") is not None:
        return named
    *_, before, last = ["", *filter(None, sheet.titles[maximum:])]
    is_last = is_bracketed(before) and not is_bracketed(last)
    return sheet.titles.index(last) if is_last or re.search("feedback", last) else None


def read_rows(sheet: Sheet, columns: Columns, ids: dict[int, str]) -> list[Row]:
    status, changeable = sheet.column(STATUS), sheet.column("grade can be changed") or columns.maximum + 1
    bracketed = [at for at, title in enumerate(sheet.titles) if at > columns.maximum and is_bracketed(title)]
    modified = sheet.column(r"last modified \(submission\)") or (bracketed[0] if len(bracketed) == 2 else None)
    about = [at for at in range(columns.identifier + 1, columns.grade) if at not in (status, columns.group)]
    naming = name_columns(sheet, about)
    rows = []
    for line, id in ids.items():
        cells = sheet.rows[line]
        identifier = cell(cells, columns.identifier)
        name = " ".join(cell(cells, at) for at in naming) or identifier.rstrip(digits).strip()  # blind marking has none
        aliases = [identifier, *(cell(cells, at) for at in about if at not in naming)]
        grade, maximum = cell(cells, columns.grade), cell_number(cell(cells, columns.maximum))
        row = Row(line, Identity(name, id, SITE), aliases, "" if grade == "-" else grade, maximum)
        row.comment = None if columns.comments is None else cell(cells, columns.comments)
        row.timing = timing(cell(cells, status), cell(cells, modified))
        row.is_locked = folded(cell(cells, changeable)) in NO
        rows.append(row)
    return rows


def name_columns(sheet: Sheet, about: list[int]) -> list[int]:
    full, first, last = (sheet.column(title) for title in ("full name", FIRST_NAME, LAST_NAME))
    if full is not None:
        return [full]
    return about[:1] if first is None or last is None else [first, last]

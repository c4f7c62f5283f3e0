"""A site's gradebook, as the rest of midway sees it."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from midway.base.text import number
from midway.instructor.classroom.sheet import Sheet
from midway.instructor.names import Identity, NameIndex, words

NUMBER = re.compile(r"[A-Za-z]?0*([0-9]+)")  # a student number
CLONES = "If the folders are clones named ASSIGNMENT-LOGIN, give the download again with --site clones"


class Lateness(NamedTuple):
    late: bool | None = None  # None if nothing tells
    days: int | None = None
    doubt: str = ""  # why the days are not known, for work that is late or may well be
    minutes: int | None = None  # if they are known, the rubric's grace decides the days
    is_extended: bool = False


class Timing(NamedTuple):
    """What a row says of the student's latest hand-in."""

    moment: str  # it differs from one hand-in to the next; "" if the row tells of none
    lateness: Lateness
    time: str = ""  # in ISO form, if it can be read
    is_dated: bool = False  # if false, `moment` is only the text of the row's status


@dataclass(eq=False)
class Row:
    line: int
    identity: Identity
    aliases: list[str]  # whatever else says who it is: login, email, student number
    cell: str  # the grade that it holds; "" for none
    maximum: float | None
    comment: str | None = None  # None if the gradebook takes none
    timing: Timing | None = None
    is_locked: bool = False


class Match(NamedTuple):
    """The gradebook rows that a submitter's hand-ins belong to."""

    rows: list[Row]
    team: str = ""
    doubt: str = ""  # why there is no row; or else what the instructor should know


class Parcel(NamedTuple):
    """All that an upload may say of one person."""

    identity: Identity
    submitters: list[Identity]
    row: Row | None
    value: float | None  # for the row's cell; None if that is to be no number
    comment: str | None  # None to leave the gradebook's
    has_partners: bool
    team: str


class Upload(NamedTuple):
    name: str
    content: bytes | None  # None if it would not be safe
    steps: list[str]  # what to do with it, and what it lacks


def withheld(name: str, reason: str) -> Upload:
    return Upload(name, None, [f"{name} is not written: {reason}."])


class Gradebook(ABC):
    site = ""
    has_late_policy = False  # true if the site can take a late penalty off an imported mark

    def __init__(self, sheet: Sheet, column: int, rows: list[Row]) -> None:
        self.sheet, self.column, self.rows = sheet, column, rows
        self.title = sheet.header[column].strip()
        self._index: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self._names = NameIndex[Row]()
        for row in rows:
            self._names.add(row, row.identity.name)
            self._index["id", row.identity.id].append(row)
            for login in {text.casefold() for alias in row.aliases for text in (alias, alias.partition("@")[0])}:
                self._index["login", login].append(row)

    @property
    def column_id(self) -> str:
        """An id that tells this column from the gradebook's others, even under a new title."""
        return ""

    def with_id(self, id: str) -> list[Row]:
        return self._having("id", id)

    def _having(self, kind: str, text: str) -> list[Row]:
        return self._index.get((kind, text), []) if text else []

    def match(self, submitter: Identity) -> Match:
        """Finds a submitter's row by a login or a whole name that only one row has.

        Another site's id means nothing here.
        """
        by_alias, by_name = (
            self._having("login", submitter.alias.casefold()),
            self._names.with_words(submitter.name),
        )
        if by_alias and by_name and by_alias[0] not in by_name:  # lee-ann may be Ann Lee, or the login ann
            by_alias = by_alias + by_name
        rows = self._having("login", submitter.login.casefold()) or by_alias or by_name
        if not rows and submitter.site and len(words(submitter.name)) == 1 and submitter.name != submitter.login:
            rows = self._names.with_words_joined(words(submitter.name))  # the site wrote the name as one word
        if not rows and not self.sheet.is_utf8:
            return Match([], doubt="is not in the gradebook, whose accents cannot be read. Save it as 'CSV UTF-8'")
        if not rows and not (submitter.site or submitter.alias) and "-" in submitter.name:
            return Match([], doubt=f"is not in the gradebook. {CLONES}")
        if len(rows) == 1 and rows is by_name and has_another_number(submitter, rows[0]):
            return Match([], doubt=f"has the name of {rows[0].identity.label}, but another student number and login")
        return one_of(rows)

    def value(self, score: float, total: float, row: Row) -> float:
        """Returns the score on the row's scale, as its cell would hold it."""
        return round(score * (row.maximum or total) / total, 2)

    @abstractmethod
    def filled(self, parcels: list[Parcel]) -> Upload:
        """Returns the file for the site's import, with a row for each parcel, all of which have a row and a value."""


def has_another_number(submitter: Identity, row: Row) -> bool:
    """Returns whether the submitter and the row both have student numbers, and they differ.

    Leading zeros are ignored, since a spreadsheet may have dropped them.
    """
    own, *theirs = (NUMBER.fullmatch(text) for text in (submitter.alias, *row.aliases))
    return bool(own and any(theirs) and own[1] not in (each[1] for each in theirs if each))


def one_of(rows: list[Row]) -> Match:
    if len(rows) > 1:
        return Match([], doubt=f"could be {' or '.join(row.identity.label for row in rows[:8])} in the gradebook")
    return Match(rows, doubt="" if rows else "is not in the gradebook")


def grade_cell(value: float, like: str) -> str:
    """Formats a grade, with a decimal comma if `like`, a number that the site wrote, has one."""
    return number(value).replace(".", ",") if "," in like[-3:] else number(value)

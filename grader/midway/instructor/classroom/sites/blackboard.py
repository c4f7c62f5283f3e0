"""Blackboard. A download has <assignment>_<username>_attempt_<time>_<file>, and a .txt receipt for each attempt."""

import re
from contextlib import suppress
from os.path import commonprefix

from midway.base.errors import InputError
from midway.instructor.classroom.sheet import Cells, Sheet, cell
from midway.instructor.classroom.sites.columns import Column, ColumnBook, last_name_first, our_column, rows_of
from midway.instructor.classroom.sites.gradebook import Gradebook, Match, one_of
from midway.instructor.classroom.sites.site import Claim, Clues, Site, Wanted
from midway.instructor.handins.history import Stamp
from midway.instructor.handins.listing import MB, File, Refused
from midway.instructor.names import Identity, folded

SITE = "Blackboard"
# The word "attempt" is in the site's language.
NAME = re.compile(r"(?P<prefix>.[^_]*_.+?)_[^_\d]+_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)", re.S)
IN_POINTS = re.compile(r"(?P<name>.*?) ?\[total pts: (up to )?(?P<maximum>[\d.,]+)( score)?\]( ?\|(?P<id>\d+))?")
UNGRADED = re.compile(r"(needs grading|in progress) ?(\(.*\))?")  # it may show an earlier attempt's grade


class GradeCenter(ColumnBook):
    site, kept = SITE, "(last|first) name|username|student id"
    how_to_import = (
        "In Blackboard's gradebook, choose Upload, give it gradebook.csv, and check the column that it shows."
    )

    def match(self, submitter: Identity) -> Match:
        """Matches a Blackboard submitter by username only: a row that fitted by name alone would be a namesake's."""
        return (
            one_of(self._having("login", submitter.id.casefold()))
            if submitter.site == SITE
            else super().match(submitter)
        )


class Blackboard(Site):
    name = SITE

    def recognises(self, name: str) -> bool:
        return bool(NAME.fullmatch(name))

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        matches = {file: match for file in files if (match := NAME.fullmatch(file.parts[0]))}
        receipts = [(match["prefix"], file) for file, match in matches.items() if not match["file"]]
        submitters = {prefix: submitter for prefix, file in receipts if (submitter := self._from_receipt(prefix, file))}
        prefixes = {match["prefix"] for match in matches.values()}
        shared = commonprefix(list(prefixes))  # noqa: RUF071 (not paths)
        for prefix in prefixes - submitters.keys():
            submitters[prefix] = self._from_prefix(prefix, shared, clues)
        return {
            match[0]: Claim(
                submitters[match["prefix"]],
                match["file"] or "receipt.txt",
                Stamp("{}-{}-{}T{}:{}:{}".format(*match["time"].split("-"))),
            )
            for match in matches.values()
        }

    def _from_receipt(self, prefix: str, receipt: File) -> Identity | None:
        """Returns the submitter that a receipt names, or None.

        Only the receipt is sure, since both the assignment's name and a username may hold underscores.
        """
        with suppress(Refused):
            match = re.match(r"Name: (.+) \((.+)\)", receipt.read(MB).decode("utf-8-sig", "replace")[:500])
            if match and prefix.endswith(f"_{match[2]}"):
                return Identity(match[1], match[2], self.name, login=match[2])
        return None

    def _from_prefix(self, prefix: str, shared: str, clues: Clues) -> Identity:
        """Infers the submitter from a file's prefix, taking what all the files share as the assignment's name.

        With only one student, the usernames of earlier downloads decide where that name ends.
        """
        username = prefix[shared.rfind("_") + 1 :]
        if shared == prefix:
            known = [each.id for each in clues.submitters if each.site == self.name and prefix.endswith(f"_{each.id}")]
            username = max(known, key=len, default=username)
        return Identity(username, username, self.name, login=username)

    def read_gradebook(self, sheet: Sheet, wanted: Wanted) -> Gradebook | None:
        username = sheet.column("username")
        if not sheet.columns(r".*\[total pts:.*") or username is None:
            return None

        def identify(cells: Cells) -> tuple[Identity, list[str]]:
            login, number = cell(cells, username), cell(cells, sheet.column("student id"))
            return Identity(last_name_first(sheet, cells), login, SITE, login), [login, number]

        matches = {at: match for at, title in enumerate(sheet.titles) if (match := IN_POINTS.fullmatch(title))}
        columns = [Column(at, match["name"], match["id"] or "", match["maximum"]) for at, match in matches.items()]
        check_is_in_points(sheet, columns, wanted)
        column = our_column(sheet, columns, wanted)
        rows = rows_of(sheet, column, identify)
        for row in (row for row in rows if UNGRADED.fullmatch(folded(row.cell))):
            row.cell = ""
        return GradeCenter(sheet, column, rows)


def check_is_in_points(sheet: Sheet, columns: list[Column], wanted: Wanted) -> None:
    """Raises InputError if the assignment's column shows a percentage or a letter, or if every column does."""
    others = [at for at in sheet.columns(r".*\[total pts:.*") if at not in (each.at for each in columns)]
    named = folded(wanted.column or wanted.last_used or wanted.title).partition(" [")[0]
    for at in others:
        if not columns or sheet.titles[at].partition(" [")[0] == named:
            raise InputError(
                f"{sheet.path}: {sheet.header[at]!r} does not show points. Change the column to Score in Blackboard, "
                "and download the gradebook again"
            )

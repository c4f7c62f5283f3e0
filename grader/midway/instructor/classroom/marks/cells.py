"""Works out an upload from the marks, an export, and the last value that midway wrote for each cell."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from midway.base.files import digest
from midway.base.text import number, one_line
from midway.instructor.classroom.marks.decisions import with_other_work
from midway.instructor.classroom.marks.final import Mark, headline
from midway.instructor.classroom.marks.record import NONE, Decision, cell_key
from midway.instructor.classroom.notices import Answer, Notice, Question, Remark, Topic
from midway.instructor.classroom.sheet import cell_number
from midway.instructor.classroom.sites.gradebook import Gradebook, Row
from midway.instructor.names import squashed

EMPTY, OWN, REPLACED = "the cell is empty", "the cell holds what midway last wrote", "a marker chose to replace it"
AGAIN = "the cell is empty, although an earlier upload had a mark for it"


class Written(NamedTuple):
    value: float
    time: int  # in nanoseconds, as are the other times here


@dataclass
class Uploaded:
    """What midway has put in uploads."""

    time: int = 0  # of the last one
    export: int = 0  # the time of the export that it was made from
    column: str = ""
    cells: dict[str, Written] = field(default_factory=dict)  # by the row's key
    comments: list[str] = field(default_factory=list)  # their fingerprints
    used: list[str] = field(default_factory=list)  # the ids of the decisions to replace a cell, which serve once


class Entry(NamedTuple):
    """What becomes of one student's cell."""

    row: Row
    holds: str
    value: float | None  # midway's mark, on the cell's scale
    is_own: bool  # whether the cell holds what midway last wrote there
    why: str = ""  # the reason that the upload changes the cell; "" if it leaves it
    comment: str | None = None  # None to leave the gradebook's
    decision: Decision | None = None  # to keep or to replace what the cell holds
    question: Question | None = None

    @property
    def agrees(self) -> bool:
        """Whether the cell will show midway's mark once the upload is imported."""
        return self.value is not None and (bool(self.why) or cell_number(self.holds) == self.value)


class Clerk:
    def __init__(self, book: Gradebook, exported: int, total: float, uploaded: Uploaded) -> None:
        """`exported` is the export's time."""
        self._book, self._exported, self._total = book, exported, total
        self._uploaded = uploaded if uploaded.column in ("", book.column_id) else replace(uploaded, cells={})
        self._comments, self._used = set(uploaded.comments), set(uploaded.used)

    def entry(self, mark: Mark, row: Row, handle: str, is_in_question: bool) -> Entry:
        last = self._uploaded.cells.get(row.identity.key)
        # An export from before the last upload does not show it yet.
        holds = number(last.value) if last and last.time > self._exported else row.cell
        value = None if mark.score is None else self._book.value(mark.score, self._total, row)
        is_own = last is not None and cell_number(holds) == last.value
        entry = Entry(row, holds, value, is_own, decision=mark.decided.get("gradebook", cell_key(holds)))
        if not is_in_question:
            entry = self._settled(entry, mark)
        if entry.question:
            return entry._replace(question=entry.question._replace(student=handle))
        return entry if is_in_question else entry._replace(comment=self._comment(mark, entry))

    def _settled(self, entry: Entry, mark: Mark) -> Entry:
        holds, value, is_own, decision = entry.holds, entry.value, entry.is_own, entry.decision
        keep = Answer("to leave the cell", "gradebook", f"keep {holds}")

        def ask(text: str, *answers: Answer) -> Entry:
            return entry._replace(question=Question(f"{mark.label}{text}", answers=answers))

        last = self._uploaded.cells.get(entry.row.identity.key)
        kept = [each for each in mark.decided.in_force.values() if is_keep(each)]
        if entry.agrees or (decision and is_keep(decision) and (value is None or still_holds(decision, mark))):
            return entry
        if value is None:
            text = (
                f" has no mark now, and the gradebook still holds {holds}. No upload erases a cell, so clear it there."
            )
            return ask(text, keep) if is_own else entry
        if entry.row.is_locked:
            return ask(
                f": the gradebook's row is locked, so {number(value)} is not entered. Unlock it, and export again."
            )
        comment = entry.row.comment or ""
        if (
            self.is_foreign(comment)
            and "Final mark:" in comment
            and headline(mark.score, "", self._total) not in comment
        ):
            return ask(
                ": somebody added to midway's comment, which gives an older mark. Take that out, and export again."
            )
        if not holds and kept:
            return ask(f": the cell is empty, in spite of {kept[-1]}.", Answer("to fill it", "gradebook", NONE))
        if not holds or (is_own and not (decision and is_keep(decision))):
            return entry._replace(why=OWN if holds else AGAIN if last else EMPTY)
        if decision and not is_keep(decision) and decision.id not in self._used:
            return entry._replace(why=REPLACED)
        text = f": the gradebook holds {holds}, and midway has {number(value)}."
        if decision and is_keep(decision):
            text += f" Their work or mark has changed since {decision}."
        elif last:
            text += f" Its last upload had {number(last.value)}: that was not imported, or the cell was changed since."
        if mark.lateness.late and self._book.has_late_policy:
            text += " If the site took off its own late penalty, keep the cell, with by_site under [late]."
        return ask(text, Answer(f"to enter {number(value)}", "gradebook", f"replace {holds}"), keep)

    def _comment(self, mark: Mark, entry: Entry) -> str | None:
        """Returns the comment to enter, or None if the gradebook takes none, has it, or has somebody else's."""
        row = entry.row
        is_outdated = entry.decision and row.comment not in ("", "-") and cell_number(entry.holds) is not None
        if row.comment is None or row.is_locked or self.is_foreign(row.comment) or not (entry.agrees or is_outdated):
            return None
        text = comment_for(mark, self._total) if entry.agrees else "Your mark is the grade that is shown here."
        return None if fingerprint(html.escape(text)) == fingerprint(row.comment) else text

    def is_foreign(self, comment: str) -> bool:
        return comment not in ("", "-") and fingerprint(comment) not in self._comments

    def notices(self, mark: Mark, entry: Entry) -> Iterator[Notice]:
        told = []
        if entry.question:
            yield entry.question
        elif entry.decision and is_keep(entry.decision) and not entry.agrees:
            told.append(f"{entry.holds} stays in the gradebook, by {entry.decision}, so no feedback is returned")
        if entry.why and entry.holds and entry.value is not None:
            told.append(f"an upload changes the cell from {entry.holds} to {number(entry.value)}")
        if entry.why and entry.value == entry.row.maximum and (mark.score or 0) > self._total:
            told.append("the site skips a grade above the maximum, so the maximum is entered")
        if entry.why and self.is_foreign(entry.row.comment or ""):
            told.append("the feedback comment is kept, since midway did not write it")
        yield from (Remark(Topic.GRADEBOOK, f"{mark.label}: {text}.") for text in told)

    def is_behind(self, entries: list[Entry]) -> bool:
        """Returns whether the export lacks a whole upload, where a cell or two may just have been cleared."""
        cells = self._uploaded.cells
        shown = max((cells[each.row.identity.key].time for each in entries if each.is_own), default=0)
        return any(cells[each.row.identity.key].time > shown for each in entries if each.why == AGAIN)

    def after(self, entries: list[Entry], time: int, export: int) -> Uploaded:
        """Returns the record of what has been uploaded, with these entries added."""
        old, changed = self._uploaded, [each for each in entries if each.why]
        cells = {each.row.identity.key: Written(each.value or 0, time) for each in changed}
        comments = [fingerprint(html.escape(each.comment)) for each in entries if each.comment]
        used = [each.decision.id for each in changed if each.decision]
        return Uploaded(time, export, self._book.column_id, old.cells | cells, old.comments + comments, old.used + used)


def is_keep(decision: Decision) -> bool:
    return decision.field == "gradebook" and decision.value.startswith("keep ")


def still_holds(keep: Decision, mark: Mark) -> bool:
    """Returns whether a decision to keep a cell was made on the mark as it is: this work, and these decisions."""
    later = {each.field for each in mark.decided.records if each.time > keep.time} - {"comment", "note", "gradebook"}
    return not (later or with_other_work(keep, mark.group))


def comment_for(mark: Mark, total: float) -> str:
    parts = [f"{headline(mark.score, mark.status, total)}.", *mark.steps]
    if mark.shown.auto and mark.shown.auto.mistakes:
        parts.append(f"What lost points: {'; '.join(mark.shown.auto.mistakes)}.")
    if mark.comment:
        parts.append(f"From the instructor: {mark.comment}")
    return one_line(" ".join(" ".join(parts).split()))


def fingerprint(comment: str) -> str:
    """Returns a digest that is the same after a trip through the site, which may add or strip markup."""
    return digest(squashed(html.unescape(re.sub(r"</?(p|br|div|span)\b[^<>]*>", "", comment))).encode())[:16]

"""Decides what may be entered in each row of the gradebook. Only a cell that is empty or midway's own is filled."""

import html
import re
from dataclasses import dataclass, field

from midway.base.files import digest
from midway.base.text import number, one_line
from midway.instructor.classroom.marks.decisions import CellChoice
from midway.instructor.classroom.marks.final import Mark, headline
from midway.instructor.classroom.notices import Answer, Notice, Question, Remark, Topic
from midway.instructor.classroom.sheet import cell_number
from midway.instructor.classroom.sites.gradebook import Gradebook, Parcel, Row
from midway.instructor.names import squashed

SPENT = "spent"  # a `replace` whose cell has since held something else


@dataclass
class CellMemory:
    given: dict[str, list[tuple[float, float]]] = field(default_factory=dict)  # by key: each mark so far, and its total
    foreign: dict[str, str] = field(default_factory=dict)  # by cell_key: what an export held that midway had not given
    comments: dict[str, bool] = field(default_factory=dict)  # the fingerprints of midway's own, as a set in order
    choices: dict[str, str] = field(default_factory=dict)  # by choice_key: midway's value at first, or SPENT


def cell_key(column_id: str, row_key: str) -> str:
    return f"{column_id} {row_key}"


def choice_key(key: str, choice: CellChoice) -> str:
    return f"{key} {'keep' if choice.is_kept else 'replace'} {choice.cell}"


class Clerk:
    """`memory` is a copy, with what this run has seen and given."""

    def __init__(self, book: Gradebook | None, total: float, memory: CellMemory) -> None:
        self._book, self._total, self._choices = book, total, memory.choices
        self.memory = CellMemory(dict(memory.given), dict(memory.foreign), dict(memory.comments))
        self.notices: list[Notice] = []

    def parcel(self, mark: Mark, handle: str) -> Parcel:
        person, score, value, comment = mark.person, mark.score, None, None
        key = (person.row or person).identity.key
        given = self.memory.given.get(key) or self.memory.given.get(person.identity.key, [])
        if self._book and person.row:
            given, is_ours = since_shown(given, self._book, person.row)
            value = self._value(mark, handle, self._book, person.row, is_ours)
            comment = None if value is None else self._comment(mark, person.row)
        if score is not None and (value is not None or not self._book) and given[-1:] != [(score, self._total)]:
            given = [*given, (score, self._total)]
        if given:
            self.memory.given[key] = given
        submitters, has_partners = (
            [submitter.identity for submitter in person.submitters],
            bool(mark.ruling.decided.partners),
        )
        return Parcel(person.identity, submitters, person.row, score, value, comment, has_partners, person.team)

    def _say(self, mark: Mark, text: str) -> None:
        self.notices.append(Remark(Topic.GRADEBOOK, f"{mark.label}: {text}."))

    def _value(self, mark: Mark, handle: str, book: Gradebook, row: Row, is_ours: bool) -> float | None:
        value = None if mark.score is None else book.value(mark.score, self._total, row)
        key, on_cells = cell_key(book.column_id, row.identity.key), mark.ruling.decided.on_cells
        on_this = mark.ruling.decided.choice_on(row.cell, value)
        held = self._obstacle(key, row, value, is_ours) or (row.cell if on_this and on_this.is_kept else "")
        choice = mark.ruling.decided.choice_on(held, value)
        for other in (each for each in on_cells if each is not choice):
            self._say(mark, f"{other.line.cells['gradebook']} ({other.line.place}) does not apply now")
        self._remember_choices(on_cells, key, row, choice, value)
        if held and (choice is None or not self._still_holds(key, choice, value)):
            self._ask(mark, handle, row, held, value, is_ours)
            return None
        if choice and (choice.is_kept or value is None):
            self._say(mark, f"{held} stays in the gradebook ({choice.line.place})")
            return None
        if choice and held != row.cell:  # it has been replaced
            del self.memory.foreign[key]
        return None if value is None else self._entered(mark, row, value)

    def _remember_choices(
        self, choices: list[CellChoice], key: str, row: Row, used: CellChoice | None, value: float | None
    ) -> None:
        """One whose row has been deleted is forgotten."""
        for choice in (choice for choice in choices if choice.against is None):
            basis = self._choices.get(choice_key(key, choice), repr(value) if choice is used else "")
            has_moved_on = row.cell and not choice.is_about(row.cell)
            if basis:
                self.memory.choices[choice_key(key, choice)] = SPENT if has_moved_on and not choice.is_kept else basis

    def _still_holds(self, key: str, choice: CellChoice, value: float | None) -> bool:
        """`keep` is for the mark that it was decided against, and `replace` serves once."""
        basis = self._choices.get(choice_key(key, choice))
        if basis is None or choice.against is not None or value is None:  # without a mark, nothing is entered anyway
            return True
        return basis == repr(value) if choice.is_kept else basis != SPENT

    def _obstacle(self, key: str, row: Row, value: float | None, is_ours: bool) -> str:
        """What the gradebook holds that no upload may touch unasked. An export that lacks it may be the older one."""
        foreign = self.memory.foreign
        if row.cell and not is_ours:
            foreign[key] = row.cell
        if value is not None and cell_number(foreign.get(key, "")) == value:  # the two agree, so it is midway's again
            del foreign[key]
        return foreign.get(key, row.cell if value is None else "")

    def _ask(self, mark: Mark, handle: str, row: Row, held: str, value: float | None, is_ours: bool) -> None:
        outdated = mark.ruling.decided.choice_on(held, value)
        which = f"{held} against {number(value)}" if outdated and value is not None else held
        keep = Answer("to leave the cell", {"student": handle, "gradebook": f"keep {which}"})
        if value is None and is_ours and held == row.cell:
            text = f"{mark.label} has no mark now, and the gradebook still holds {held}. No upload erases a cell."
            advice = "If they are to have no mark, clear it on the course site, and give a fresh export."
            self.notices.append(Question(f"{text} {advice}", (keep,)))
        elif value is not None and cell_number(row.cell) != value:
            where = "the gradebook holds" if held == row.cell else "another export of the gradebook held"
            replace = Answer(f"to enter {number(value)}", {"student": handle, "gradebook": f"replace {which}"})
            text = f"{mark.label}: {where} {held}, and midway has {number(value)}. The upload leaves that cell alone."
            if outdated:
                text += f" Things have changed since {outdated.line.place} was applied."
            if mark.lateness.late:
                text += " If the site took off its own late penalty, keep the cell, with by_site under [late]."
            self.notices.append(Question(text, (replace, keep)))

    def _entered(self, mark: Mark, row: Row, value: float) -> float | None:
        if cell_number(row.cell) == value:
            return value
        if row.is_locked:
            text = f"{mark.label}: the gradebook's row is locked, so {number(value)} is not entered."
            self.notices.append(Question(f"{text} Unlock it on the course site, and give a fresh export."))
            return None
        if row.cell:
            self._say(mark, f"the upload changes the cell from {row.cell} to {number(value)}")
        if value == row.maximum and (mark.score or 0) > self._total:
            self._say(mark, f"the site skips a grade above the maximum, so {number(value)} is entered")
        return value

    def _comment(self, mark: Mark, row: Row) -> str | None:
        if row.comment is None:
            return None
        if row.comment not in ("", "-") and fingerprint(row.comment) not in self.memory.comments:
            self._say(mark, "the feedback comment is kept, since midway did not write it")
            return None
        text = comment_for(mark, self._total)
        self.memory.comments[fingerprint(html.escape(text))] = True
        return text


def since_shown(given: list[tuple[float, float]], book: Gradebook, row: Row) -> tuple[list[tuple[float, float]], bool]:
    """Once an export shows a mark, those before it are forgotten: a return to one of them is a regrade."""
    values = [book.value(score, total, row) for score, total in given]
    shown = cell_number(row.cell)
    return (given[values.index(shown) :], True) if shown is not None and shown in values else (given, False)


def comment_for(mark: Mark, total: float) -> str:
    parts = [f"{headline(mark.score, mark.status, total)}.", *mark.steps]
    if mark.shown.auto and mark.shown.auto.mistakes:
        parts.append(f"What lost points: {'; '.join(mark.shown.auto.mistakes)}.")
    if mark.comment:
        parts.append(f"From the instructor: {mark.comment}")
    return one_line(" ".join(" ".join(parts).split()))


def fingerprint(comment: str) -> str:
    """The same after a trip through the site, which may add or strip markup."""
    return digest(squashed(html.unescape(re.sub(r"</?(p|br|div|span)\b[^<>]*>", "", comment))).encode())[:16]

"""Makes decisions of the new cells in the sheets. A cell is read once, so a copy or an older file is harmless."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.files import digest
from midway.base.text import one_line
from midway.instructor.classroom.directory import Unknown
from midway.instructor.classroom.marks.deciding import Request, drafts, signed
from midway.instructor.classroom.marks.record import NOBODY, NONE, Decision, standing
from midway.instructor.classroom.marks.term import Term
from midway.instructor.classroom.notices import Answer, Notice, Question, Remark, Topic
from midway.instructor.names import folded

FOR_A_HANDIN = re.compile(r"(.+?)\s+for\s+([0-9]{1,3})", re.I)
FIRST = ("same_as", "partner")  # in this order, since they change whom and what the other cells are about
JOINED = ("partner", "comment")  # several rows of one sheet make one value
CONFIRM = "confirm"  # a column of the header that decides nothing
MAX_ERRORS = 20


class Cell(NamedTuple):
    """A cell that is not empty, with what else its row says."""

    sheet: str  # the file's name
    line: int
    student: str
    field: str
    text: str
    owner: str = ""  # the row's same_as
    name: str = ""  # which a marker goes by
    note: str = ""
    repair: bytes | None = None  # the code at the path that the text gives, if there is any

    @property
    def place(self) -> str:
        return f"{self.sheet}, line {self.line}"

    @property
    def spellings(self) -> tuple[str, ...]:
        """How a decision notes that it was read from this cell: its words, and then the same with any repaired code."""
        words = f"{folded(self.student)}, {self.field}, {' '.join(self.text.split())}"
        words = words if len(words) < 80 else f"{words[:60]} {digest(ascii(words).encode())[:16]}"
        return (words,) if self.repair is None else (words, f"{words}, {digest(self.repair)[:16]}")


def with_sheets(term: Term, cells: list[Cell], time: str) -> Term:
    """Adds the sheets' new cells to the decisions. Any mistake stops the run, since marks without it would be wrong."""
    errors: dict[Cell, InputError] = {}
    sheets: dict[tuple[int, str], list[Cell]] = defaultdict(list)
    for cell in (cell for cell in cells if cell.field != CONFIRM):
        sheets[(*FIRST, cell.field).index(cell.field), cell.sheet].append(cell)
    for _, some in sorted(sheets.items(), key=lambda pair: pair[0][0]):
        term = term.plus([signed(each, some[0].sheet, time) for each in new_decisions(some, term, errors)])
    if errors:
        lines = [one_line(f"{cell.place}: {error}") for cell, error in sorted(errors.items(), key=lambda e: e[0][:2])]
        is_unknown = any(isinstance(error, Unknown) for error in errors.values()) and not term.facts.book
        hint = " A student who handed in nothing is known only from --gradebook." if is_unknown else ""
        raise InputError("\n".join([*list(dict.fromkeys(lines))[:MAX_ERRORS], f"No mark was changed.{hint}"]))
    return term


def new_decisions(cells: list[Cell], term: Term, errors: dict[Cell, InputError]) -> Iterator[Decision]:
    """Yields an unsigned decision for each value in one sheet that the log has never had for its student and field."""
    known = {spelling for decision in term.decisions.values() for spelling in decision.cells}
    if all(cell.spellings[0] in known for cell in cells):
        return
    slots: dict[tuple[object, ...], list[tuple[Cell, Decision]]] = defaultdict(list)
    for cell in (cell for cell in cells if cell.field in JOINED or cell.spellings[0] not in known):
        try:
            for draft in drafts_of(cell, term):
                about = draft.handin if draft.field == "late_days" else ""
                slots[draft.student.keys, draft.field, about].append((cell, draft))
        except InputError as error:
            if cell.spellings[0] not in known:
                errors[cell] = error
    for pairs in slots.values():
        if new := [pair for pair in pairs if pair[0].spellings[0] not in known and not has_had(*pair, term)]:
            (first, draft), *others = new
            for cell in (cell for cell, other in others if other.meaning != draft.meaning and cell.field not in JOINED):
                errors[cell] = InputError(f"{first.place} gives {draft.student.label} another {cell.field}. Keep one")
            yield from_the_sheet(joined(pairs) if draft.field in JOINED else new[:1], term)


def drafts_of(cell: Cell, term: Term) -> list[Decision]:
    """Reads one cell. A row with same_as is about whoever now has that hand-in, and a dropped name has no decisions."""
    student = cell.student if cell.field == "same_as" or folded(cell.owner) in ("", NONE) else cell.owner
    if not cell.student:
        raise InputError("the student cell is empty")
    if cell.field != "same_as" and (folded(cell.owner) == NOBODY or term.roster.is_dropped(student)):
        return []
    match = FOR_A_HANDIN.fullmatch(cell.text) if cell.field in ("late_days", "file") else None
    text, handin = (match[1], int(match[2])) if match else (cell.text, 0)
    found = drafts(Request(student, cell.field, text, handin, cell.repair), term)
    named = term.roster.directory.called(cell.name)  # the columns fall out of step when only part of a sheet is sorted
    if named and cell.field != "same_as" and not set(named) & set(term.roster.find(student)):
        raise InputError(f"student is {found[0].student.label}, but name is {named[0].identity.label}")
    return [each._replace(cells=cell.spellings, why=cell.note) for each in found]


def earlier(draft: Decision, term: Term) -> list[Decision]:
    """Returns all the decisions so far on the draft's student and field."""
    if draft.field == "same_as":
        return [each for each in term.moves if each.student.keys[0] in draft.student.keys]
    records = term.decided[term.roster.having(draft.student)[0]].records
    return [each for each in records if each.field == draft.field]


def has_had(cell: Cell, draft: Decision, term: Term) -> bool:
    """Returns whether the log has had this value. A cell that names no hand-in must not land on a later one."""
    names_its_handin = draft.field in ("late_days", "file") and FOR_A_HANDIN.fullmatch(cell.text)
    records = [each for each in earlier(draft, term) if each.handin == draft.handin or not names_its_handin]
    is_a_name = draft.field == "file" and draft.repair is None
    return any(each.meaning == draft.meaning or (is_a_name and each.value == draft.value) for each in records)


def joined(pairs: list[tuple[Cell, Decision]]) -> list[tuple[Cell, Decision]]:
    """Returns the rows that make one value together. A last row of `none` withdraws all those above it."""
    return pairs[-1:] if pairs[-1][1].value == NONE else [pair for pair in pairs if pair[1].value != NONE]


def from_the_sheet(pairs: list[tuple[Cell, Decision]], term: Term) -> Decision:
    """Returns one decision for the cells. It replaces one from the same sheet, and is a rival to anybody else's."""
    (cell, first), parts = pairs[0], [draft for _, draft in pairs]
    rivals = [term.decisions[id] for id in first.replaces]
    return first._replace(
        value=("; " if first.others else "\n").join(dict.fromkeys(each.value for each in parts)),
        others=tuple(dict.fromkeys(who for each in parts for who in each.others)),
        seen={key: last for each in parts for key, last in each.seen.items()},
        cells=tuple(spelling for each in parts for spelling in each.cells),
        replaces=tuple(each.id for each in rivals if folded(each.marker) == folded(cell.sheet) or each.value == NONE),
    )


def about_old_cells(cells: list[Cell], term: Term) -> Iterator[Notice]:
    """Lists the cells that no longer count. If a sheet has gone back to its earlier value, asks which is meant."""
    live = {spelling for each in standing(term.decisions.values()) for spelling in each.cells}
    present = {(cell.sheet, cell.spellings[0]) for cell in cells}
    if any(cell.field == CONFIRM for cell in cells):
        yield Remark(Topic.DECISIONS, "The column confirm is not read. To let a decision stand, make it again.")
    for cell in (cell for cell in cells if cell.spellings[-1] not in live and cell.field != CONFIRM):
        try:
            found = drafts_of(cell, term)
        except InputError:  # it was read in an earlier run, and its student has left since
            found = []
        if not found:
            yield Remark(Topic.DECISIONS, f"{cell.place}: its {cell.field} is unused.")
        for draft in found:
            rivals = [term.decisions[id] for id in draft.replaces]
            if cell.spellings[0] in live and draft.repair is not None:
                text = f"{draft.student.label}: {cell.text} has changed since it was recorded, and the old copy counts."
                answer = Answer("to grade the new one", "file", cell.text)
                yield Question(f"{text} If that is right, clear {cell.place}.", cell.student, (answer,))
                continue
            if not rivals or any(each.meaning == draft.meaning for each in rivals):
                continue
            now = rivals[-1]
            text = f"{draft.student.label}: {cell.place} has an earlier {cell.field}, and {now} stands."
            if now.marker == cell.sheet and not any((cell.sheet, each) in present for each in now.cells):
                choices = {"if the sheet is an older copy": now, "to go back to the sheet's": draft}
                answers = (Answer(purpose, cell.field, term.roster.spelled(each)) for purpose, each in choices.items())
                yield Question(text, cell.student, tuple(answers))
            else:
                yield Remark(Topic.DECISIONS, text)

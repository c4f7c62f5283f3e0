"""Gives each person the decisions that the adjustments files hold about them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from midway.base.errors import InputError
from midway.course.rubric import DECISIONS
from midway.instructor.classroom.directory import Directory
from midway.instructor.classroom.marks.lines import Line, apply_each, read_number
from midway.instructor.classroom.marks.people import Person, is_dropped
from midway.instructor.classroom.notices import Notice, Remark, Topic
from midway.instructor.classroom.sheet import is_same_cell
from midway.instructor.handins.history import History
from midway.instructor.handins.listing import normal
from midway.instructor.handins.work_files import Find, listing, names_of, spellings
from midway.instructor.names import folded, name_key

ON_A_CELL = re.compile(r"(keep|replace)\s+(.+?)(?:\s+against\s+(\S+))?", re.I | re.S)
FOR_A_HANDIN = re.compile(r"(.+?)\s+for\s+(\S+)", re.I)
COPIED_SHEET = re.compile(r"copy|backup|\(\d+\)", re.I)


class Decision(NamedTuple):
    """A score, add, late_days or file, or the points for an item that is marked by hand."""

    column: str
    text: str  # one spelling for one value
    line: Line

    @property
    def value(self) -> float:
        return float(self.text)

    def __str__(self) -> str:
        return f"{self.column} {self.line.cells[self.column]} ({self.line.place})"


class CellChoice(NamedTuple):
    """Whether a cell of the gradebook that holds that text is kept or replaced."""

    cell: str
    is_kept: bool
    against: float | None  # midway's own value, if the row says for which it holds
    line: Line

    def is_about(self, cell: str) -> bool:
        return is_same_cell(self.cell.casefold(), cell.casefold())


@dataclass
class Decided:
    """All that the files say of one person."""

    decisions: list[Decision] = field(default_factory=list)
    days_for: dict[str, Decision] = field(default_factory=dict)  # the late_days that name their hand-in, by its id
    partners: list[Person] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    confirmations: dict[str, Line] = field(default_factory=dict)  # by code
    on_cells: list[CellChoice] = field(default_factory=list)

    def choice_on(self, cell: str, value: float | None) -> CellChoice | None:
        """One that names midway's value goes before one that names none."""
        on_it = [each for each in self.on_cells if each.is_about(cell)]
        return next((each for against in (value, None) for each in on_it if each.against == against), None)


class Decider:
    def __init__(self, people: list[Person], directory: Directory[Person], by_hand: Iterable[str] = ()) -> None:
        self._directory, self._by_hand = directory, tuple(by_hand)
        self._has_gradebook = any(person.row for person in people)
        self._teams: dict[str, list[Person]] = defaultdict(list)
        for person in (person for person in people if person.team):
            self._teams[folded(person.team)].append(person)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            self._by_name[name_key(person.identity.name)].append(person)
        self.decided = {person: Decided() for person in people}
        self.notices: list[Notice] = []
        first_in: dict[tuple[str, ...], Person] = {}
        for person in people:
            if (counted := person.history.counted) and counted.group:
                self._join(person, [first_in.setdefault(counted.group, person)])

    def read(self, lines: list[Line]) -> None:
        hint = "" if self._has_gradebook else "A student who handed in nothing is known only from --gradebook."
        apply_each(lines, self._apply, hint)

    def _apply(self, line: Line) -> None:
        cells, known = line.cells, DECISIONS + self._by_hand
        for column in (column for column in cells if column not in known):
            choices = " or ".join(get_close_matches(column, known, 1) or (*known, "note"))
            raise InputError(f"unknown column {column!r}. Did you mean {choices}? Or put it under [by_hand]")
        if is_dropped(line):
            if others := [column for column in cells if column not in ("student", "same_as")]:
                self.notices.append(Remark(Topic.DECISIONS, f"{line.place}: nobody gets its {' or '.join(others)}."))
            return
        subjects = self._subjects(line)
        self._check_name(line, subjects)
        for person in subjects:
            decided = self.decided[person]
            for column in (column for column in ("score", "add", "late_days", *self._by_hand) if column in cells):
                if column == "late_days" and (match := FOR_A_HANDIN.fullmatch(cells[column])):
                    note_days(decided, person.history, match, line)
                else:
                    self._decide(person, Decision(column, repr(read_number(column, cells[column])), line))
            if "file" in cells:
                for member in self._teams.get(folded(person.team), [person]):  # a team has one hand-in
                    self._decide(member, Decision("file", cells["file"], line))
            if "partner" in cells:
                self._pair(person, self._find(cells["partner"]))
            if "comment" in cells:
                decided.comments.append(cells["comment"])
            if "confirm" in cells:
                decided.confirmations[folded(cells["confirm"])] = line
            if "gradebook" in cells:
                note_cell(decided, line)

    def _subjects(self, line: Line) -> list[Person]:
        """A row with same_as is about whoever now has that hand-in."""
        if line.cells.keys() == {"student", "same_as"}:
            return []
        return self._find(line.cells.get("same_as", line.cells["student"]))

    def _check_name(self, line: Line, subjects: list[Person]) -> None:
        """The two columns fall out of step when only part of a sheet is sorted."""
        named = self._by_name.get(name_key(line.name), []) if line.name else []
        if named and subjects and not set(named) & set(subjects):
            raise InputError(f"student is {subjects[0].identity.label}, but name is {named[0].identity.label}")

    def _find(self, text: str) -> list[Person]:
        return self._teams.get(folded(text)) or [self._directory.find(text)]

    def _decide(self, person: Person, new: Decision) -> None:
        decisions = self.decided[person].decisions
        for old in (old for old in decisions if old.column == new.column == "add"):
            is_copied = old.text == new.text and COPIED_SHEET.search(old.line.sheet + new.line.sheet)
            is_alike = self._is_for_a_team(old.line) == self._is_for_a_team(new.line)
            if is_alike and (
                old.line.sheet == new.line.sheet or is_copied
            ):  # more likely pasted twice than meant twice
                raise InputError(f"add for {person.identity.label} is already given in {old.line.place}. Keep one")
        decisions.append(new)

    def _is_for_a_team(self, line: Line) -> bool:
        return folded(line.cells["student"]) in self._teams

    def _pair(self, person: Person, others: list[Person]) -> None:
        if others == [person]:
            raise InputError(f"{person.identity.label} cannot be their own partner")
        self._join(person, others)

    def _join(self, person: Person, others: list[Person]) -> None:
        group = dict.fromkeys(each for one in (person, *others) for each in (one, *self.decided[one].partners))
        for member in group:
            self.decided[member].partners = [other for other in group if other is not member]


def note_days(decided: Decided, history: History, match: re.Match[str], line: Line) -> None:
    new = Decision("late_days", repr(read_number("late_days", match[1])), line)
    handin = next((each for each in history.handins if each.tag == match[2].lower()), None)
    if handin is None:
        raise InputError(f"{match[2]} is none of the student's hand-ins: {history.tags or 'there are none'}")
    if (old := decided.days_for.setdefault(handin.id, new)).text != new.text:
        raise InputError(f"{old.line.place} gives other days for that hand-in. Keep one")


def note_cell(decided: Decided, line: Line) -> None:
    match = ON_A_CELL.fullmatch(line.cells["gradebook"])
    if match is None:
        raise InputError(f"gradebook must be like 'keep 45' or 'replace 45', not {line.cells['gradebook']!r}")
    against = read_number("gradebook", match[3]) if match[3] else None
    choice = CellChoice(match[2], match[1].lower() == "keep", against, line)
    earlier = decided.choice_on(choice.cell, against)
    if earlier is None or earlier.against != against:
        decided.on_cells.append(choice)
    elif earlier.is_kept != choice.is_kept:
        raise InputError(f"{earlier.line.place} says the opposite of that cell. Keep one")


def chosen_file(line: Line, then: History, now: History) -> Find:
    """A plain name means the file that was current when the decision was made."""
    text = line.cells["file"]
    name = normal(text).replace("\\", "/")
    found = matching(then.finds, name) or matching(then.all_finds, name) or matching(now.all_finds, name)
    if len({each.digest for each in found}) > 1:
        raise InputError(f"{text} is ambiguous. Give one of: {listing(exact_names(found, now))}")
    if found and found[0].trouble:
        raise InputError(f"{found[0].trouble}. Give the path of a repaired copy")
    if found:
        return found[0]
    if line.repaired is None:
        choices = ", ".join(spellings(now.all_finds)) or "there are none"
        raise InputError(f"{text} is not the path of a file, nor one of the student's that can be graded: {choices}")
    return line.repaired


def matching(finds: list[Find], text: str) -> list[Find]:
    """By its path among the student's files or in the download, or else by the end of that."""
    names = {each: names_of(each) for each in finds}
    ending = f"/{text.casefold()}"
    return [each for each in finds if text in names[each]] or [
        each for each in finds if any(f"/{name.casefold()}".endswith(ending) for name in names[each])
    ]


def exact_names(finds: list[Find], history: History) -> list[str]:
    """As `file` would name each, among all that the student ever handed in."""
    everything = history.all_finds
    names = {(each.name, each.digest): name for each, name in zip(everything, spellings(everything), strict=True)}
    return [names[each.name, each.digest] for each in finds]

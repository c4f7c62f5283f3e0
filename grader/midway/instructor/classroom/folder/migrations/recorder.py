"""Makes the records of an older folder, whose decisions were the present cells of its sheets.

Each cell becomes a record, on the hand-in and the total that the folder remembered for it. Where a rule has changed
since, a further record keeps the old mark, and says why.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.files import digest
from midway.base.text import number
from midway.instructor.classroom.folder.log import now
from midway.instructor.classroom.folder.migrations.common import TYPED, Basis, Old
from midway.instructor.classroom.folder.migrations.keeping import keep_days, keep_files, keep_shared_marks
from midway.instructor.classroom.marks.deciding import Request, draft, matching, signed
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.marks.record import FIELDS, NONE, Decision, cell_key, differ
from midway.instructor.classroom.marks.sheets import CONFIRM, Cell, new_decisions
from midway.instructor.classroom.marks.term import Term
from midway.instructor.handins.history import History

MARKER = "an earlier midway"
BY_HASH = re.compile(r"(?P<text>.+?)(\s+for\s+(?P<handin>\w{6})|@(?P<file>[0-9a-f]{6}))", re.I)


class Tied(NamedTuple):
    cell: Cell
    draft: Decision
    basis: Basis | None  # None for a cell that no run had applied


class Recorder:
    """Makes the records of an old folder, in `term`."""

    def __init__(self, old: Old, term: Term) -> None:
        self.old, self.term, self._time = old, term, now()
        self._made: list[Decision] = []
        self._confirmed: set[Person] = set()

    def run(self, cells: list[Cell]) -> Term:
        for fields in (["same_as"], ["partner", "comment"]):  # all the sheets were read as one
            some = [cell for cell in cells if cell.field in fields]
            for each in new_decisions(some, self.term, {}):
                self._add(each, next(cell.sheet for cell in some if cell.spellings[0] == each.cells[0]))
            self._apply()
        self._confirmed = {each for cell in cells if cell.field == CONFIRM for each in self._confirmed_by(cell)}
        for (person, field), tied in self._tied(cells).items():
            self._record(person, field, tied)
        self._apply()
        for keep in (keep_files, keep_days, keep_shared_marks):
            for each in keep(self.old, self.term):
                self._add(each)
            self._apply()
        return self.term

    def _add(self, unsigned: Decision, marker: str = MARKER) -> Decision:
        self._made.append(signed(unsigned, marker, self._time))
        return self._made[-1]

    def _apply(self) -> None:
        self.term, self._made = self.term.plus(self._made), []

    def _confirmed_by(self, cell: Cell) -> Iterator[Person]:
        """Yields those whose decisions the cell's code lets stand for the work and the total as they are."""
        rules = self.term.rules
        with suppress(InputError):
            for person in self.term.roster.find(cell.owner or cell.student):
                partners = sorted(each.history.work for each in self.term.groups[person] if each is not person)
                facts = [
                    person.history.work,
                    f"{rules.total:f}",
                    *partners,
                    *(f"{e:f}" for e in rules.by_hand.values()),
                ]
                if cell.text.lower() == "c" + digest(" ".join(facts).encode())[:5]:
                    yield person

    def _tied(self, cells: list[Cell]) -> dict[tuple[Person, str], list[Tied]]:
        """Reads the other cells, each as of its own hand-in. A bad one is left for the run to report."""
        tied = defaultdict(list)
        for cell in (cell for cell in cells if cell.field not in ("same_as", "partner", "comment", CONFIRM)):
            with suppress(InputError):
                for person in self.term.roster.find(cell.owner or cell.student):
                    for each, one in self._read(cell, person):
                        tied[each, cell.field].append(one)
        return tied

    def _read(self, cell: Cell, person: Person) -> Iterator[tuple[Person, Tied]]:
        match = BY_HASH.fullmatch(cell.text) if cell.field in ("late_days", "file") else None
        text, history = match["text"] if match else cell.text, person.history
        basis = self.old.basis(person, cell.field, cell.text if cell.field == "file" else text)
        request = Request("", cell.field, text, repair=cell.repair)
        if match:
            named = (each for each in history.handins if hashes_fit(match, each.id, [f.digest for f in each.finds]))
            request = request._replace(handin=history.place(next((each.id for each in named), "")))
            basis = basis if cell.field == "file" else None
        elif basis and cell.field in ("late_days", "file"):
            request = as_of(request, history.up_to(basis.first_handin if cell.field == "file" else basis.handin))
        if cell.field not in (*FIELDS, *self.term.rules.by_hand) or text.casefold() == NONE:
            return
        for each in self.term.roster.find(person.team) if person.team and cell.field == "file" else [person]:
            made = draft(each, request, self.term)._replace(cells=cell.spellings, why=cell.note)
            if basis and made.repair is not None:  # it may have been given before any hand-in
                made = made._replace(handin=basis.first_handin)
            yield each, Tied(cell, made, basis)

    def _record(self, person: Person, field: str, tied: list[Tied]) -> None:
        """Records a student's cells for one field so that the one that counted replaces the rest."""
        is_by_hand = field in self.term.rules.by_hand

        def rank(each: Tied) -> tuple[bool, float]:
            turn = each.basis.turn if each.basis else float("inf")
            return each.cell.sheet == TYPED, -turn if is_by_hand else turn

        # Points by hand that differ and came in the same run gave no mark, so they stay rivals.
        are_rivals = is_by_hand and len(set(map(rank, tied))) == 1 and differ([each.draft for each in tied])
        last: dict[object, Decision] = {}
        for each in sorted(tied, key=rank):
            made = self._on_its_basis(person, each)
            slot = self.term.decided[person].slot_of(made)
            replaced = (last[slot].id,) if slot in last and not are_rivals else ()
            last[slot] = self._add(made._replace(replaces=replaced), each.cell.sheet)
            if each.basis is None and field not in ("late_days", "gradebook"):
                self.old.unapplied.add(last[slot].id)
        for decision in last.values():
            if (kept := self._as_it_counted(person, decision, tied)) is not None:
                cells = tuple(spelling for each in tied for spelling in each.cell.spellings)
                self._add(decision._replace(value=kept[0], why=kept[1], replaces=(decision.id,), cells=cells))

    def _on_its_basis(self, person: Person, tied: Tied) -> Decision:
        made, basis = tied.draft, tied.basis
        if basis is None or made.field == "late_days" or person in self._confirmed:
            return made
        is_ahead = not basis.handin and made.field not in ("score", "file")  # such points were never asked about
        seen = made.seen | ({} if is_ahead else {person.keys[0]: basis.handin})
        for partner in (each for each in self.term.groups[person] if basis.partners.get(each.keys[0])):
            history, work = partner.history, basis.partners[partner.keys[0]]
            seen[partner.keys[0]] = next(
                (each.id for each in history.handins if history.up_to(each.id).work == work), ""
            )
        return made._replace(seen=seen, total=basis.total, handin=made.handin if made.file else basis.handin)

    def _as_it_counted(self, person: Person, decision: Decision, tied: list[Tied]) -> tuple[str, str] | None:
        """Returns the value that keeps the old mark and the reason, or None if the decision does that as it is."""
        rules = self.term.rules
        if decision.field == "gradebook":
            return (NONE, "It no longer applied") if self._has_lapsed(person, decision, tied) else None
        if decision.field == "add" and len(tied) > 1:
            return number(sum(each.draft.number for each in tied)), "This keeps the mark: the files' adds were summed"
        total = rules.by_hand.get(decision.field, rules.total)
        if decision.field in ("score", *rules.by_hand) and decision.total != total and decision.value != NONE:
            why = f"This keeps the mark: {decision.value} of {number(decision.total)} was scaled to {number(total)}"
            return number(round(decision.number * total / decision.total, 2)), why
        return None

    def _has_lapsed(self, person: Person, choice: Decision, tied: list[Tied]) -> bool:
        """Returns whether a `replace` had served, or whether a `keep` was for another mark than the last run's."""
        result, book, row = self.old.result(person), self.term.facts.book, person.row
        if not (result and result.score is not None and book and row):
            return False
        value, (verb, _, cell) = book.value(result.score, self.term.rules.total, row), choice.value.partition(" ")
        texts = [each.cell.text.lower() for each in tied if each.draft.value == choice.value]
        if againsts := [text.rpartition(" against ")[2] for text in texts if " against " in text]:
            return cell_key(number(value)) not in map(cell_key, againsts)
        start = f" {row.identity.key} {verb} "
        states = [
            state for key, state in self.old.choices.items() if cell_key(key.partition(start)[2]) == cell_key(cell)
        ]
        return any(state == "spent" if verb == "replace" else state != repr(value) for state in states)


def hashes_fit(match: re.Match[str], handin: str, files: list[str]) -> bool:
    """Returns whether a cell's hash is that of this hand-in or of one of its files."""
    if match["handin"]:
        return handin.startswith(match["handin"].lower())
    return any(file.startswith(match["file"].lower()) for file in files)


def as_of(request: Request, then: History) -> Request:
    """Returns the request with the number of the hand-in that it was for. A file may be in any up to that one."""
    if request.field == "late_days":
        return request._replace(handin=len(then.handins))
    name = request.value.replace("\\", "/")
    holders = [at for at, each in enumerate(then.handins, 1) if matching(list(each.finds), name)]
    return request._replace(handin=max(holders, default=len(then.handins) if request.repair is not None else 0))

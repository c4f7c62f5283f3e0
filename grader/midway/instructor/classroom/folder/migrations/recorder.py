"""Makes the records of an older folder, whose decisions were the present cells of its sheets.

Each cell becomes a record, on the hand-in and the total that the folder remembered for it. Where a rule has changed
since, a further record keeps the old mark, and says why.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timezone
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.files import digest
from midway.base.text import number
from midway.instructor.classroom.folder.migrations.common import TYPED, Basis, Old
from midway.instructor.classroom.marks.deciding import Request, draft, matching, signed
from midway.instructor.classroom.marks.lateness import by_the_site, lateness
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.marks.record import FIELDS, NONE, Decision, cell_key, differ
from midway.instructor.classroom.marks.sheets import CONFIRM, Cell, new_decisions
from midway.instructor.classroom.marks.term import Term
from midway.instructor.classroom.sites.gradebook import Lateness
from midway.instructor.handins.choice import real_work
from midway.instructor.handins.history import HandIn, History

MARKER = "an earlier midway"
BY_HASH = re.compile(r"(?P<text>.+?)(\s+for\s+(?P<handin>\w{6})|@(?P<file>[0-9a-f]{6}))", re.I)


class Tied(NamedTuple):
    cell: Cell
    draft: Decision
    basis: Basis | None  # None for a cell that no run had applied


class Recorder:
    """Makes the records of an old folder, in `term`."""

    def __init__(self, old: Old, term: Term) -> None:
        self.old, self.term, self._time = old, term, datetime.now(timezone.utc)
        self.unapplied: set[str] = set()  # the ids of the decisions that no run had read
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
        for person in self.term.roster.people:
            self._keep_the_file(person)
        self._apply()
        for person in self.term.roster.people:
            self._date_later_hand_ins(person)
        self._apply()
        for group in dict.fromkeys(group for group in self.term.groups.values() if len(group) > 1):
            self._keep_shared_marks(group)
        self._apply()
        return self.term

    def _add(self, unsigned: Decision, marker: str = MARKER) -> Decision:
        self._made.append(signed(unsigned, marker, self._time.isoformat(timespec="microseconds")))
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
                self.unapplied.add(last[slot].id)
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

    def _keep_the_file(self, person: Person) -> None:
        """Days for an earlier hand-in used to keep that hand-in counting, whatever came or was chosen later."""
        decided, history, result = self.term.decided[person], person.history, self.old.result(person)
        find = next((each for each in history.all_finds if result and each.digest == result.source), None)
        if not (find and decided.days and history.origin and self.term.rules.late.deducts) or decided.score:
            return
        if decided.file:
            is_passed = decided.file.file != find.digest and decided.file.id not in self.unapplied
        else:
            is_return = history.place(history.origin.id) < history.address(find)[1]  # to code from before those days
            is_passed = is_return and find not in history.finds and not self.term.rules.late.best_attempt
        if is_passed:
            name, handin = history.address(find)
            made = self._draft(
                person, "file", name, "This keeps the mark: the hand-in with the late_days counted", handin
            )
            self._add(made._replace(seen=made.seen | {person.keys[0]: made.handin}))

    def _draft(self, person: Person, field: str, value: str, why: str, handin: int = 0) -> Decision:
        made = draft(person, Request("", field, value, handin), self.term)
        return made._replace(why=why, cells=(why,))  # with cells, its id is the same in a copy

    def _date_later_hand_ins(self, person: Person) -> None:
        """Gives days to the hand-ins after one that has them. They went by the download, and now need their own."""
        days, history, term = self.term.decided[person].days, person.history, self.term
        result = self.old.result(person)
        files = [result.source, result.entry] if result else []
        for handin, file in (
            (handin, file) for file in files if file and days and (handin := self._origin(person, file))
        ):
            told = by_the_site(handin, file, person, term.timings, term.rules)
            is_later = all(history.place(id) < history.place(handin.id) for id in days)
            if is_later and not told.doubt and (told.days is not None or not any(e.number for e in days.values())):
                why = "This keeps the mark: a later hand-in's days were taken from the download"
                self._add(self._draft(person, "late_days", str(told.days or 0), why, history.place(handin.id)))

    def _origin(self, person: Person, file: str) -> HandIn | None:
        chosen = self.term.decided[person].file
        if chosen and chosen.repair is not None and chosen.file == file:
            return person.history.up_to(chosen.handin).origin
        return person.history.first_with(file)

    def _keep_shared_marks(self, group: tuple[Person, ...]) -> None:
        """Partners used to share the higher mark, with any add or score. Now they share only the hand-in."""
        decided, rules = self.term.decided, self.term.rules
        earned = {person: points for person in group if (points := self._earned(person, group)) is not None}
        for person, shared in self._shared_marks(group, earned).items():
            own, why = decided[person], "This keeps the mark: partners used to share adds and scores"
            by_hand = [own.get(item) for item in rules.by_hand]
            best = max(earned.values(), default=None)
            is_unsure = best is None or any(decided[each].score and self._is_unsure(each, earned) for each in group)
            if is_unsure and all(by_hand):
                self._add(self._draft(person, "score", number(shared + sum(e.number for e in by_hand if e)), why))
            elif best is not None and round(max(0, best + (own.add.number if own.add else 0)) - shared, 6):
                self._add(self._draft(person, "add", number(shared - best), why))

    def _is_unsure(self, person: Person, earned: dict[Person, float]) -> bool:
        """Returns whether a score hid something about the work that a partner's mark would now depend on."""
        return bool(person.history.finds) and (person not in earned or len(person.history.handins) > 1)

    def _earned(self, person: Person, group: tuple[Person, ...]) -> float | None:
        """Returns what the file of the last run earned after its late penalty, with the group's best entry."""
        result, term, chosen = self.old.result(person), self.term, self.term.decided[person].file
        if result is None or result.auto is None:
            return None
        origin = self._origin(person, chosen.file if chosen else result.source)
        late = lateness(origin, result.source, term.decided[person], term.timings, term.rules) if origin else Lateness()
        if late.doubt and result.auto and term.rules.late.deducts:
            return None
        credit = max(self.old.credit.get(key, 0) for each in group for key in each.keys)
        return term.rules.late.after_penalty(result.auto, late.days or 0)[0] + credit

    def _shared_marks(self, group: tuple[Person, ...], earned: dict[Person, float]) -> dict[Person, float]:
        """Returns the mark before points by hand that the old rule gave each partner who has no score."""
        decided, rules = self.term.decided, self.term.rules
        adds = {person: each.number if (each := decided[person].add) else 0 for person in group}
        scores = {person: score for person in group if (score := decided[person].score)}
        before = dict(earned)
        for person, score in scores.items():
            if score.marker != TYPED:  # a typed mark was one student's alone
                by_hand = round(score.number * (1 - rules.auto_total / rules.total), 2)  # that part was not shared
                before[person], adds[person] = score.number - by_hand, 0
        own = {person: max(0, points + adds[person]) for person, points in before.items()}
        if not own:
            return {}
        lender = max(own, key=lambda person: (own[person], person in earned))
        borrowers = [each for each in group if each not in own and not real_work(each.history.finds)]
        for person in borrowers:  # a bonus or a deduction for both counted once
            own[person] = max(0, (before if adds[person] * adds[lender] > 0 else own)[lender] + adds[person])
        return {
            person: points if person in borrowers and adds[person] < 0 else max(own.values())
            for person, points in own.items()
            if person not in scores
        }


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

"""Ties each decision to the work, a partner's included, and the rubric's total that it was first applied to.

When either changes, the decision does not carry over by itself. It becomes a question, and the mark stays as it was.
"""

from collections.abc import Iterable
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.files import digest
from midway.base.text import number, one_line
from midway.instructor.classroom.marks.decisions import Decided, Decision, chosen_file
from midway.instructor.classroom.marks.people import Person
from midway.instructor.handins.history import History
from midway.instructor.handins.work_files import Find


class Basis(NamedTuple):
    """What a decision was made on."""

    handin: str  # the History's tip, when it was made or last confirmed
    total: float  # for points by hand, their item's worth
    first_handin: str  # the tip when it was made
    turn: int  # greater for a decision of a later run
    sheet: str
    partners: dict[str, str] = {}  # noqa: RUF012 (it is never changed) Their work, by key

    @property
    def ground(self) -> tuple[object, ...]:
        return self.handin, self.total, self.partners


class Tied(NamedTuple):
    decision: Decision
    basis: Basis

    def points(self, total: float) -> float:
        """Under another total it keeps its share, until the instructor says otherwise."""
        given, then = self.decision.value, self.basis.total
        return given if then == total else round(given * total / then, 2)


class Ruling(NamedTuple):
    """The decisions that govern one person's mark."""

    decided: Decided
    score: Tied | None
    file: Tied | None
    chosen: Find | None  # what `file` names
    adds: list[Tied]
    late_days: list[Tied]  # each for its own hand-in, the latest first
    by_hand: dict[str, Tied]  # without the items that they lack
    disputes: list[list[Tied]]  # for each item to which markers give different points
    replaced: list[Tied]  # by later ones
    code: str  # which under `confirm` says that they hold for the work and the points as they are now

    @property
    def is_excused(self) -> bool:
        return any(not each.value for each in self.all_days.values())

    @property
    def all_days(self) -> dict[str, Decision]:
        """By the id of the hand-in that each is for."""
        return {basis.handin: decision for decision, basis in reversed(self.late_days)} | self.decided.days_for


def memory_key(person_key: str, column: str, text: str) -> str:
    return f"{column} {text} {person_key}"


def partners_work(decided: Decided) -> dict[str, str]:
    return {partner.keys[0]: partner.history.work for partner in decided.partners}


def rule_on(
    decided: dict[Person, Decided], bases: dict[str, Basis], total: float, worths: dict[str, float], sheets: list[str]
) -> tuple[dict[Person, Ruling], dict[str, Basis]]:
    """With the bases to remember. A deleted row is forgotten, but not the rows of a file that has gone missing."""
    turn = 1 + max((basis.turn for basis in bases.values()), default=0)
    remembered = {key: basis for key, basis in bases.items() if basis.sheet not in sheets}
    rulings = {}
    for person, own in decided.items():
        history, partners, tied = person.history, partners_work(own), []
        now = Basis(history.tip, total, history.tip, turn, "", partners)
        for decision in own.decisions:
            basis = basis_of(decision, person, bases) or now._replace(total=worths.get(decision.column, total))
            tied.append(Tied(decision, basis._replace(partners=partners | basis.partners)))
        facts = [history.work, f"{total:f}", *sorted(partners.values()), *(f"{each:f}" for each in worths.values())]
        code = "c" + digest(" ".join(facts).encode())[:5]
        if code in own.confirmations:
            tied = confirmed(tied, now, worths)
        rulings[person] = ruling_of(person, own, tied, worths, code)
        for decision, basis in tied:
            if decision.column != "late_days" or history.all_finds:  # an extension may come before the work
                keys = (memory_key(key, decision.column, decision.text) for key in person.keys)
                remembered |= dict.fromkeys(keys, basis._replace(sheet=decision.line.sheet))
    return rulings, remembered


def basis_of(decision: Decision, person: Person, bases: dict[str, Basis]) -> Basis | None:
    keys = (memory_key(key, decision.column, decision.text) for key in person.keys)
    return next((bases[key] for key in keys if key in bases), None)


def latest_first(tied: list[Tied], column: str) -> list[Tied]:
    return sorted((each for each in tied if each.decision.column == column), key=lambda each: -each.basis.turn)


def confirmed(tied: list[Tied], now: Basis, worths: dict[str, float]) -> list[Tied]:
    def is_meant(each: Tied) -> bool:
        column, text, _ = each.decision
        if column == "late_days":
            return False  # they stay with their own hand-in
        return column in ("add", *worths) or text == latest_first(tied, column)[0].decision.text

    def renewed(each: Tied) -> Tied:
        total = worths.get(each.decision.column, now.total)
        return Tied(each.decision, each.basis._replace(handin=now.handin, total=total, partners=now.partners))

    return [renewed(each) if is_meant(each) else each for each in tied]


def ruling_of(person: Person, decided: Decided, tied: list[Tied], worths: dict[str, float], code: str) -> Ruling:
    scores, files, late_days = (latest_first(tied, column) for column in ("score", "file", "late_days"))
    chosen = file_of(files[0], person.history) if files else None
    for rivals in (scores, files, late_days):
        refuse_contradictions(person, rivals)
    replaced = [
        each for own in (scores, files, late_days) for each in own if each.decision.text != own[0].decision.text
    ]
    adds = [each for each in tied if each.decision.column == "add"]
    score, file = next(iter(scores), None), next(iter(files), None)
    by_hand = points_by_hand(tied, worths)
    return Ruling(decided, score, file, chosen, adds, late_days, *by_hand, replaced, code)


def points_by_hand(tied: list[Tied], items: Iterable[str]) -> tuple[dict[str, Tied], list[list[Tied]]]:
    """With the disputes. No row overrules another, so until they agree, points that were given first stay."""
    given, disputes = {}, []
    for item in items:
        rivals = latest_first(tied, item)
        for decision, basis in (each for each in rivals if each.decision.value > each.basis.total):
            limit = f"{item} must be from 0 to {number(basis.total)}, and is {number(decision.value)}"
            raise InputError(one_line(f"{decision.line.place}: {limit}. No mark was changed"))
        if len({each.decision.text for each in rivals}) > 1:
            disputes.append(rivals)
        if len({each.decision.text for each in rivals if each.basis.turn == rivals[-1].basis.turn}) == 1:
            given[item] = rivals[-1]
    return given, disputes


def file_of(tied: Tied, history: History) -> Find:
    line = tied.decision.line
    try:
        return chosen_file(line, history.up_to(tied.basis.first_handin), history)
    except InputError as error:
        raise InputError(one_line(f"{line.place}: {error}. No mark was changed")) from None


def refuse_contradictions(person: Person, rivals: list[Tied]) -> None:
    """A later decision replaces one that was made on something else. Two on the same thing must agree."""
    for other, basis in rivals[1:]:
        latest = rivals[0]
        if other.text != latest.decision.text and basis.ground == latest.basis.ground:
            remedy = "Keep one"
            if other.column == "late_days" and len(person.history.handins) > 1:
                remedy = f"Write each as 'DAYS for CODE', with the code of its hand-in: {person.history.tags}"
            raise InputError(
                f"{other.line.place} and {latest.decision.line.place} give different values of {other.column} for "
                f"{person.identity.label}. {remedy}. No mark was changed"
            )

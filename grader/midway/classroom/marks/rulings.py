"""Ties each decision to the hand-in and the rubric's total that it was first applied to.

When either changes, the decision does not carry over by itself. It becomes a question, and the mark stays as it was.
"""

from typing import NamedTuple

from midway.classroom.handins import History
from midway.classroom.marks.decisions import Decided, Decision, chosen_file
from midway.classroom.marks.people import Person
from midway.errors import InputError
from midway.files import digest
from midway.handin.search import Find
from midway.text import one_line


class Basis(NamedTuple):
    """What a decision was made on."""

    handin: str  # the History's tip, when it was made or last confirmed
    total: float
    first_handin: str  # the tip when it was made
    turn: int  # greater for a decision of a later run
    sheet: str


class Tied(NamedTuple):
    decision: Decision
    basis: Basis


class Ruling(NamedTuple):
    """The decisions that govern one person's mark."""

    decided: Decided
    score: Tied | None
    file: Tied | None
    chosen: Find | None  # what `file` names
    adds: list[Tied]
    late_days: list[Tied]  # each for its own hand-in, the latest first
    replaced: list[Tied]  # by later ones
    code: str  # which under `confirm` says that they hold for the work and the total as they are now


def memory_key(person_key: str, column: str, text: str) -> str:
    return f"{column} {text} {person_key}"


def rule_on(
    decided: dict[Person, Decided], bases: dict[str, Basis], total: float, sheets: list[str]
) -> tuple[dict[Person, Ruling], dict[str, Basis]]:
    """With the bases to remember. A deleted row is forgotten, but not the rows of a file that has gone missing."""
    turn = 1 + max((basis.turn for basis in bases.values()), default=0)
    remembered = {key: basis for key, basis in bases.items() if basis.sheet not in sheets}
    rulings = {}
    for person, own in decided.items():
        now = Basis(person.history.tip, total, person.history.tip, turn, "")
        tied = [Tied(decision, basis_of(decision, person, bases) or now) for decision in own.decisions]
        code = "c" + digest(f"{person.history.work} {total:f}".encode())[:5]
        if code in own.confirmations:
            tied = confirmed(tied, now, person.history)
        rulings[person] = ruling_of(person, own, tied, code)
        for decision, basis in tied:
            if decision.column != "late_days" or person.history.all_finds:  # an extension may come before the work
                keys = (memory_key(key, decision.column, decision.text) for key in person.keys)
                remembered |= dict.fromkeys(keys, basis._replace(sheet=decision.line.sheet))
    return rulings, remembered


def basis_of(decision: Decision, person: Person, bases: dict[str, Basis]) -> Basis | None:
    keys = (memory_key(key, decision.column, decision.text) for key in person.keys)
    return next((bases[key] for key in keys if key in bases), None)


def latest_first(tied: list[Tied], column: str) -> list[Tied]:
    return sorted((each for each in tied if each.decision.column == column), key=lambda each: -each.basis.turn)


def confirmed(tied: list[Tied], now: Basis, history: History) -> list[Tied]:
    def is_meant(each: Tied) -> bool:
        column, text, _ = each.decision
        if column == "late_days" and history.up_to(each.basis.handin).code == history.code:
            # The days were not in question, and pass to a later entry to the challenge only if they are given again.
            return any(other[:2] == (column, text) and "confirm" in other.line.cells for other, _ in tied)
        return column == "add" or text == latest_first(tied, column)[0].decision.text

    return [
        Tied(each.decision, each.basis._replace(handin=now.handin, total=now.total)) if is_meant(each) else each
        for each in tied
    ]


def ruling_of(person: Person, decided: Decided, tied: list[Tied], code: str) -> Ruling:
    scores, files, late_days = (latest_first(tied, column) for column in ("score", "file", "late_days"))
    chosen = file_of(files[0], person.history) if files else None
    for rivals in (scores, files, late_days):
        refuse_contradictions(person, rivals)
    replaced = [
        each for own in (scores, files, late_days) for each in own if each.decision.text != own[0].decision.text
    ]
    adds = [each for each in tied if each.decision.column == "add"]
    return Ruling(decided, next(iter(scores), None), next(iter(files), None), chosen, adds, late_days, replaced, code)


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
        if other.text != latest.decision.text and (basis.handin, basis.total) == latest.basis[:2]:
            raise InputError(
                f"{other.line.place} and {latest.decision.line.place} give different values of {other.column} for "
                f"{person.identity.label}. Keep one. No mark was changed"
            )

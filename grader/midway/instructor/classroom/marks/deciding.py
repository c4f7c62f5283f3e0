"""Checks what a marker asks for, and makes the records. The command, the desk and the sheets all come through here."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.files import digest
from midway.base.text import number
from midway.course.rubric import field_name
from midway.instructor.classroom.directory import Unknown
from midway.instructor.classroom.marks.decisions import Slot
from midway.instructor.classroom.marks.lateness import by_the_site, latest_moment, site_word
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.marks.record import FIELDS, NOBODY, NONE, WORDED, Decision, Who, standing
from midway.instructor.classroom.marks.submitters import Submitter
from midway.instructor.classroom.marks.term import Term
from midway.instructor.handins.history import History
from midway.instructor.handins.listing import normal
from midway.instructor.handins.work_files import Find, listing, names_of, spellings
from midway.instructor.names import folded

NUMBER = re.compile(r"[-+]?([0-9]{1,6}([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?0?[0-9])?")
ON_A_CELL = re.compile(r"(keep|replace)\s+(.+?)(\s+against\s+\S+)?", re.I | re.S)
MAX_LETTERS = 50_000  # of a value


class Request(NamedTuple):
    """A decision as it was typed."""

    student: str
    field: str
    value: str
    handin: int = 0  # the number of an earlier hand-in, or 0 for the latest
    repair: bytes | None = None  # the code at the path that `value` gives, if there is any
    original: str = ""  # the digest of the file that it repairs
    deduction: float = 0  # for that repair
    mistake: str = ""  # the title of the mistake that these points are added for
    ticks: tuple[str, ...] = ()  # the right answers on a quiz's sheet


def drafts(request: Request, term: Term) -> list[Decision]:
    """Returns an unsigned decision for each student whom the request is about, or raises InputError."""
    field, known = field_name(request.field), (*FIELDS, *term.rules.by_hand)
    value = request.value.replace("\r\n", "\n").strip()
    if field not in known:
        choices = " or ".join(get_close_matches(field, known, 1) or known)
        raise InputError(f"{request.field!r} is no field. Did you mean {choices}? Or put it under [by_hand]")
    if not 0 < len(value) <= MAX_LETTERS:
        raise InputError(f"{field} needs a value of up to {MAX_LETTERS:,} characters, or {NONE} to withdraw it")
    request = request._replace(field=field, value=NONE if value.casefold() == NONE else value)
    if field == "same_as":
        return [move(submitter_named(request.student, term), request.value, term)]
    people = term.roster.find(request.student)
    if field in ("late_days", "file"):
        people = list(dict.fromkeys(author for person in people for author in authors(person, field, term)))
    return [draft(person, request, term) for person in people]


def signed(decision: Decision, marker: str, time: str) -> Decision:
    """Completes a draft. One from a sheet gets the same id in every copy of the folder that reads that sheet."""
    decision = decision._replace(marker=marker)
    return decision._replace(id=digest(ascii([decision, "" if decision.cells else time]).encode())[:16], time=time)


def authors(person: Person, field: str, term: Term) -> list[Person]:
    """Returns whose hand-in a decision on lateness or on the file is about, which may be a partner's or a team's."""
    if field == "file" and person.team:
        return term.roster.find(person.team)
    if person.history.handins or term.decided[person].days or term.decided[person].file:
        return [person]
    return [each for each in term.groups[person] if each.history.handins] or [person]


def draft(person: Person, request: Request, term: Term) -> Decision:
    field, decided, history = request.field, term.decided[person], person.history
    if not 0 <= request.handin <= len(history.handins):
        raise InputError(f"{person.identity.label} has no hand-in {request.handin}, only {len(history.handins)} in all")
    then = History(history.handins[: request.handin]) if request.handin else history
    seen = {each.keys[0]: each.history.last for each in term.groups[person]}
    if field != "file":  # an earlier file is chosen in view of the later ones
        seen[person.keys[0]] = then.last
    total = term.rules.by_hand.get(field, term.rules.total)
    handin = history.standing_for(then.last) if request.handin else history.tip
    decision = Decision(
        "", "", "", person.who, field, request.value, handin, total, (), seen, latest_moment(person),
        mistake=request.mistake, ticks=request.ticks,
    )  # fmt: skip
    if request.value != NONE:
        decision = with_value(decision, person, request, term)
    slot = decided.slot_of(decision)
    slots = [each for each in decided.slots if each.field == field] if slot == Slot("gradebook") else [slot]
    return decision._replace(replaces=tuple(rival.id for each in slots for rival in decided.slots.get(each, [])))


def with_value(decision: Decision, person: Person, request: Request, term: Term) -> Decision:
    """Returns the decision with its value checked, and in the one spelling that the log has for it."""
    field, text = decision.field, decision.value
    if field not in WORDED:
        decision = decision._replace(value=number(read_number(field, text)))
    if field in term.rules.by_hand and decision.number > decision.total:
        raise InputError(f"{field} must be from 0 to {number(decision.total)}, and is {decision.value}")
    if field == "late_days":
        handin = next((each for each in person.history.handins if each.id == decision.handin), None)
        told = site_word(by_the_site(handin, "", person, term.timings, term.rules)) if handin else ""
        return decision._replace(against=told)
    if field == "partner":
        named = [each for name in re.split(r"[;\n]", text) if name.strip() for each in term.roster.find(name)]
        if not (others := [each for each in dict.fromkeys(named) if each is not person]):
            raise InputError(f"{person.identity.label} needs another student, and cannot be their own partner")
        seen = {each.keys[0]: each.history.last for other in others for each in term.groups[other]}
        return naming(decision._replace(seen=seen | decision.seen), [each.who for each in others])
    if field == "gradebook":
        cell = f" {person.row.cell}" if person.row and text.casefold() in ("keep", "replace") else ""
        if not (match := ON_A_CELL.fullmatch(text + cell)):
            raise InputError(f"gradebook must be like 'keep 45' or 'replace 45', not {text!r}")
        return decision._replace(value=f"{match[1].lower()} {match[2]}")
    return with_file(decision, person, request, term) if field == "file" else decision


def naming(decision: Decision, others: list[Who]) -> Decision:
    return decision._replace(value="; ".join(each.label for each in others), others=tuple(others))


def read_number(field: str, text: str) -> float:
    plain = re.sub("[\u2212\u2013]", "-", text).removeprefix("'")
    plain = re.sub(r"^([-+]) ", r"\1", plain)
    if not NUMBER.fullmatch(plain) or re.fullmatch(r"[-+]?[1-9][0-9]*,[0-9]{3}", plain):
        raise InputError(f"{field} must be a plain number such as 2 or 2.5, not {text!r}")
    value = round(float(plain.replace(",", ".")), 6)
    if value < 0 and field != "add":
        raise InputError(f"{field} cannot be negative, and is {text}")
    return value or 0.0  # not -0.0


def with_file(decision: Decision, person: Person, request: Request, term: Term) -> Decision:
    """Looks for the name among the student's files, the latest hand-in first, and then for a repaired copy."""
    history, name = person.history, normal(decision.value).replace("\\", "/")
    handins = history.handins[request.handin - 1 : request.handin] if request.handin else history.handins
    for handin in reversed(handins):
        if found := matching(list(handin.finds), name):
            if len({each.digest for each in found}) > 1:
                raise InputError(f"{name} is ambiguous. Give one of: {listing(spellings(found))}")
            if found[0].trouble:
                raise InputError(f"{found[0].trouble}. Give the path of a repaired copy")
            return decision._replace(value=history.address(found[0])[0], file=found[0].digest, handin=handin.id)
    # A copy is known by its code, since its path may hold another student's by now.
    value = name if request.repair is None else f"repair-{digest(request.repair)[:6]}"
    value += f" less {number(request.deduction)}" if request.deduction else ""
    same = [each for each in reversed(term.decided[person].records) if each.repair is not None and each.value == value]
    if same:
        earlier = max(same, key=lambda each: bool(request.handin) and each.handin == decision.handin)
        return decision._replace(
            value=value, file=earlier.file, repair=earlier.repair, deduction=earlier.deduction,
            original=request.original or earlier.original, handin=decision.handin if request.handin else earlier.handin,
        )  # fmt: skip
    if request.repair is None:
        choices = ", ".join("{} (hand-in {})".format(*history.address(each)) for each in history.all_finds)
        raise InputError(f"{name} is not the path of a file, nor one of the student's: {choices or 'there are none'}")
    code = request.repair.decode("utf-8", "surrogateescape")
    decision = decision._replace(value=value, file=digest(request.repair), repair=code)
    return decision._replace(original=request.original, deduction=request.deduction)


def matching(finds: list[Find], text: str) -> list[Find]:
    """Returns the finds that have this path among the student's files or in the download, or else that end with it."""
    ending = f"/{text.casefold()}"
    return [each for each in finds if text in names_of(each)] or [
        each for each in finds if any(f"/{name.casefold()}".endswith(ending) for name in names_of(each))
    ]


def submitter_named(text: str, term: Term) -> Submitter:
    try:
        return term.roster.names.find(text)
    except Unknown:
        if len(submitters := term.roster.directory.find(text).submitters) != 1:
            raise InputError(f"for same_as, give a name or id as a download has it, and not {text!r}") from None
        return submitters[0]


def move(submitter: Submitter, text: str, term: Term) -> Decision:
    """Returns a decision on same_as. It is about a name in a download, and holds for all its hand-ins."""
    replaced = tuple(each.id for each in standing(term.roster.moves.get(submitter, [])))
    who, last = Who(submitter.identity.label, tuple(submitter.keys)), submitter.handins[-1].id
    decision = Decision("", "", "", who, "same_as", folded(text), last, term.rules.total, replaced, {who.keys[0]: last})
    return decision if decision.value in (NONE, NOBODY) else naming(decision, [term.roster.directory.find(text).who])

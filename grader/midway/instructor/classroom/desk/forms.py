"""Turns a posted form into decisions, or into errors beside its fields.

A field's name says whom and what it decides. The form also notes what it showed, so that an unchanged field decides
nothing, and a page that has gone stale cannot overwrite what somebody decided since.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import BadRequest

from midway.base.errors import InputError
from midway.base.files import digest
from midway.instructor.classroom.desk.state import Desk
from midway.instructor.classroom.marks.deciding import Request, drafts
from midway.instructor.classroom.marks.record import NONE, Decision
from midway.instructor.classroom.marks.term import Term


class Outcome(NamedTuple):
    made: list[Decision]
    errors: dict[str, str]  # by the field's name


def key_of(student: str, field: str, handin: int = 0) -> str:
    return json.dumps([student, field, handin])


def version_of(student: str, field: str, term: Term) -> str:
    """Returns a text that changes with each decision on the field, and with the work that it would be made on."""
    if field == "same_as" or (person := term.roster.with_handle.get(student)) is None:
        return ""
    decisions = [each.id for each in term.decided[person].records if each.field == field]
    handins = [each.history.last for each in term.groups[person]]
    return digest(" ".join([*sorted(decisions), *handins, str(term.rules.total)]).encode())[:8]


def requests_in(form: MultiDict[str, str]) -> dict[str, Request]:
    """Returns a request for each field that was changed, or whose button was pressed. An emptied field withdraws."""
    requests = {}
    for key in (name.removeprefix("seen") for name in form if name.startswith("seen[")):
        try:
            student, field, handin = json.loads(key)
            request = Request(str(student), str(field), "", int(handin))
        except (ValueError, TypeError):
            raise BadRequest from None
        typed = next(filter(str.strip, form.getlist(key)), "")  # two questions may offer the same field
        if (more := form.get(f"more{key}", "")) not in ("", *lines_of(typed)):
            typed = f"{typed.strip()}\n{more}"
        if f"set{key}" in form:
            requests[key] = request._replace(value=form[f"set{key}"])
        elif lines_of(typed) != lines_of(form.get(f"was{key}", "")):
            requests[key] = request._replace(value=typed or NONE)
    return requests


def lines_of(text: str) -> list[str]:
    return text.strip().splitlines()


def decide(desk: Desk, requests: dict[str, Request], form: Mapping[str, str]) -> Outcome:
    """Makes all of the decisions, or none if any field has an error."""
    with desk.deciding() as marking:
        errors = {
            key: error for key, each in requests.items() if (error := fault(each, form.get(f"seen{key}"), marking.term))
        }
        try:
            return Outcome([] if errors else marking.decide(list(requests.values()), desk.marker), errors)
        except (InputError, OSError) as error:
            return Outcome([], dict.fromkeys(requests, str(error)))


def fault(request: Request, seen: str | None, term: Term) -> str:
    """Returns why a request cannot be recorded, or ""."""
    try:
        first, *_ = drafts(request, term)
    except InputError as error:
        return str(error)
    if seen == version_of(request.student, request.field, term):
        return ""
    with suppress(LookupError):
        return f"the page was out of date: {term.decisions[first.replaces[-1]]} stands now. Save again to replace it"
    return "the page was out of date: the hand-ins, partners or rubric have changed. Look again, and then save again"

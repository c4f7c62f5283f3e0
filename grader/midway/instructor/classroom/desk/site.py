"""What the desk's pages share: the desk itself, the templates, and the way to answer a form."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from flask import abort, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from jinja2 import ChoiceLoader, FileSystemLoader

from midway.base.files import digest
from midway.instructor.classroom.desk.evidence import rivals
from midway.instructor.classroom.desk.forms import decide, key_of, requests_in, version_of
from midway.instructor.classroom.desk.state import PATIENCE_SECONDS, Desk, Job
from midway.instructor.classroom.marks.deciding import Request
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.marks.record import Decision
from midway.instructor.classroom.notices import BLANKS
from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.classroom.reports.pages import PAGES
from midway.instructor.quiz.sheet import marked_up
from midway.pictures.web.rendering import rendered

MAX_TOLD = 6  # of the decisions that one form made


def upper_first(text: str) -> str:
    """Capitalises a sentence, unless it begins with the name of a field or a file."""
    return text if re.match(r"\w*[_.]\w", text) else text[:1].upper() + text[1:]


assert PAGES.loader
TEMPLATES = PAGES.overlay(loader=ChoiceLoader([FileSystemLoader(Path(__file__).with_name("templates")), PAGES.loader]))
TEMPLATES.filters = PAGES.filters | {
    "upper_first": upper_first,
    "marked_up": marked_up,
    "caption": lambda text: upper_first(text.removeprefix("to ")),
}
Errors = Mapping[str, str]  # by the name of a form's field


def the_desk() -> Desk:
    desk: Desk = current_app.extensions["desk"]
    return desk


@lru_cache(maxsize=50_000)
def id_of(key: str) -> str:
    """Returns what stands for a student in an address. It has no name in it, since browsers keep addresses."""
    return digest(ascii(key).encode())[:12]


def mark_with(id: str, view: Overview) -> Mark:
    return next((mark for mark in view.reckoning.marks if id == id_of(mark.person.keys[0])), None) or abort(404)


class Links:
    """Gives the address of each student's page."""

    def __init__(self) -> None:
        self._start = f"{request.script_root}/student/"

    def __getitem__(self, mark: Mark) -> str:
        return self._start + id_of(mark.person.keys[0])


def page(template: str, view: Overview, errors: Errors | None = None, **values: Any) -> tuple[bytes, int]:
    """Renders a page. After a form with errors, its fields keep what was typed."""
    term, marks = view.term, {mark.person: mark for mark in view.reckoning.marks}
    made = [term.decisions[id] for id in request.args.get("made", "").split() if id in term.decisions]
    told: dict[Mark, list[Decision]] = {}
    for decision, person in ((each, person) for each in made for person in term.roster.having(each.student)):
        told.setdefault(marks[person], []).append(decision)
    shared = {"is_desk": True, "desk": the_desk(), "view": view, "links": Links(), "url_for": url_for, "blanks": BLANKS}
    shared |= {"key_of": key_of, "version_of": partial(version_of, term=term), "handles": term.roster.handles}
    shared |= {"by_handle": {term.roster.handles[person]: mark for person, mark in marks.items()}}
    shared |= {"rivals": partial(rivals, view)}
    shared |= {
        "typed": request.form,
        "errors": errors or {},
        "made": made,
        "told": told,
        "untold": request.args.get("more", 0, int),
    }
    return rendered(TEMPLATES, template, **shared, **values, here=request.endpoint), 400 if errors else 200


def answer(
    show: Callable[[Errors], ResponseReturnValue],
    requests: dict[str, Request] | None = None,
    then: str = "",
    seen: Mapping[str, str] | None = None,
) -> ResponseReturnValue:
    """Records what a posted form decides, and leads to the page `then`, or this one. `show` renders this one."""
    if request.method != "POST":
        return show({})
    made, errors = decide(the_desk(), requests_in(request.form) if requests is None else requests, seen or request.form)
    if errors:
        return show(errors)
    told = "+".join(each.id for each in made[:MAX_TOLD]) + f"&more={len(made[MAX_TOLD:])}"
    return redirect((then or request.script_root + request.path) + (f"?made={told}" if made else ""), 303)


def after(job: Job) -> ResponseReturnValue:
    """Starts a job, and leads to its page, or to its progress if it takes a while."""
    is_done = the_desk().start(job).done.wait(PATIENCE_SECONDS / 3)
    return redirect(job.then if is_done and not job.error else url_for("transfers.progress", id=job.id), 303)

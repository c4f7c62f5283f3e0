"""The desk's page for one student, and the players of their failures."""

import io
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, TextLexer

from midway.grading.failure_pages import failure_page
from midway.instructor.classroom.desk.forms import requests_in
from midway.instructor.classroom.desk.quiz import with_ticks
from midway.instructor.classroom.desk.repairs import repair_link
from midway.instructor.classroom.desk.site import Errors, Links, after, answer, mark_with, page, the_desk
from midway.instructor.classroom.desk.state import Job
from midway.instructor.classroom.folder.quizzes import sheets_of
from midway.instructor.classroom.grader import fingerprint
from midway.instructor.classroom.marks.changes import history_of
from midway.instructor.classroom.marks.final import Mark, lacking
from midway.instructor.classroom.marks.lateness import by_the_site, site_word
from midway.instructor.classroom.marks.record import NONE, Decision, differ, standing
from midway.instructor.classroom.reports.documents import code_document, readme_document
from midway.instructor.classroom.reports.feedback import Teller
from midway.instructor.classroom.reports.history import events
from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.names import words

MAX_HIGHLIGHTED = 50_000  # characters
MAX_COMMENTS = 200  # that are offered again
PLAYER_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"

students = Blueprint("students", __name__)


class Undo(NamedTuple):
    """The decision that puts back what stood before another."""

    student: str
    field: str
    handin: int
    value: str
    ticks: tuple[str, ...] = ()


@students.route("/student/<id>", methods=["GET", "POST"])
def student(id: str) -> ResponseReturnValue:
    def show(errors: Errors) -> ResponseReturnValue:
        view = the_desk().view()
        mark, term, saved = mark_with(id, view), view.term, view.marking.store.saved
        history, decisions = mark.person.history, history_of(mark.person, term)
        finds = [find for each in mark.group for find in each.person.history.all_finds if find.digest]
        file = next((find for find in finds if find.digest == request.args.get("file")), mark.shown.file)
        file = file or next(iter(history.finds and finds[-1:]), None)
        readme = next(filter(None, [history.readme, *(each.history.readme for each in mark.partners)]), None)
        entry = view.uploader.entries.get(mark)
        disputed = {each.id for member in mark.group for rivals in member.disputes for each in rivals}
        return page(
            "student.html", view, errors, id=id, mark=mark, file=file, entry=entry,
            code=highlighted(saved.read(file.digest)) if file else None,
            readme=readme_document(readme.name, saved.read(readme.digest)) if readme else None,
            grade=view.marking.grader.grades.get(mark.shown.file.digest) if mark.shown.file else None,
            questions=[*view.reckoning.questions[mark], *filter(None, [entry and entry.question])],
            events=events(decisions, [each.id for each in history.handins], mark.label),
            undos={each.id: undo(each, view) for each in standing(decisions) if each.id not in disputed},
            repair=repair_link(mark, file),
            words=[site_word(by_the_site(each, "", mark.person, term.timings, term.rules)) for each in history.handins],
            owners={each: term.roster.spelled(move) for each, move in term.roster.moved.items()},
            lacks=lacking(mark, term.rules), comments=earlier_comments(view), sheets=sheets_of(mark.person.keys, saved),
        )  # fmt: skip

    requests = with_ticks(requests_in(request.form), request.form, the_desk().marking.rules.by_hand)
    is_moved = any(each.field == "same_as" for each in requests.values())  # then this page may be gone
    then = request.script_root + "/" if is_moved else ""
    if step := request.form.get("go", 0, int):
        view = the_desk().view()
        other = neighbour(view, mark_with(id, view), step)
        then = Links()[other] if other else request.script_root + "/"
    return answer(show, requests, then)


def neighbour(view: Overview, mark: Mark, step: int) -> Mark | None:
    """Returns the student before or after this one. While any lack points by hand, the next is one of those."""
    if step > 0 and view.awaiting:
        return next_lacking(view, mark)
    marks = view.reckoning.marks[:: 1 if step > 0 else -1]
    return next((each for each in marks[marks.index(mark) + 1 :] if each.is_listed), None)


def next_lacking(view: Overview, mark: Mark | None) -> Mark | None:
    marks = view.reckoning.marks
    at = marks.index(mark) if mark else -1
    others = (each for each in marks[at + 1 :] + marks[: max(at, 0)] if each.is_listed)
    return next((each for each in others if lacking(each, view.term.rules)), None)


def undo(decision: Decision, view: Overview) -> Undo | None:
    """Returns None if there is no one value to put back, as where markers disagreed."""
    roster, decisions = view.term.roster, view.term.decisions
    replaced = [decisions[id] for id in decision.replaces if id in decisions]
    before = replaced[-1] if replaced else None
    value = roster.spelled(before) if before else NONE
    if decision.value == value == NONE or (decision.field != "note" and differ(replaced)):
        return None
    if decision.field == "same_as":
        submitter = next(each for each, moves in roster.moves.items() if decision in moves)
        return Undo(roster.names.handle(submitter.identity), decision.field, 0, value)
    person = roster.having(decision.student)[0]
    handin = {"late_days": decision.handin, "file": before.handin if before else ""}.get(decision.field, "")
    ticks = before.ticks if before else ()
    return Undo(roster.handles[person], decision.field, person.history.place(handin), value, ticks)


def earlier_comments(view: Overview) -> list[str]:
    """Returns each line of the class's comments, the commonest first."""
    lines = Counter(line.strip() for mark in view.marks for line in mark.comment.splitlines())
    return [line for line, _ in lines.most_common(MAX_COMMENTS) if line]


@lru_cache(maxsize=100)
def highlighted(source: bytes) -> list[Markup]:
    """Returns a file's lines in colour, or none if it is not text. Pygments escapes the text itself."""
    text = "\n".join(code_document("", source).lines)
    lexer = (PythonLexer if len(text) <= MAX_HIGHLIGHTED else TextLexer)(stripnl=False)
    return list(map(Markup, highlight(text, lexer, HtmlFormatter(nowrap=True)).split("\n")[:-1])) if text else []


@students.get("/student/<id>/feedback.html")
def feedback(id: str) -> ResponseReturnValue:
    """Gives the page to send to a student whom the course site's upload of feedback does not reach."""
    view = the_desk().view()
    mark = mark_with(id, view)
    content = Teller(view.marking, view.uploader.entries).page(mark)
    name = f"feedback-{'-'.join(words(mark.label))}.html"
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)


@students.get("/student/<id>/player/<int:at>")
def player(id: str, at: int) -> ResponseReturnValue:
    """Plays the failure that lost one item. The page is kept with the grade, so a change of the mark leaves it."""
    view = the_desk().view()
    marking, file = view.marking, mark_with(id, view).shown.file or abort(404)
    grade, saved = marking.grader.grades[file.digest], marking.store.saved
    if at >= len(grade.items) or grade.items[at].finding is None:
        abort(404)
    item = grade.items[at]
    key = fingerprint("player", file.digest, item.style, item.spec, item.fault, marking.grader.conditions)
    with suppress(OSError, ValueError, LookupError):
        policy = {"Content-Security-Policy": f"{PLAYER_POLICY}; frame-ancestors 'self'"}
        return saved.load(key)["page"].encode("utf-8", "backslashreplace"), policy

    def make() -> None:
        saved.save(key, {"page": failure_page(saved.read(file.digest), grade, item, marking.assignment, mode)})

    mode = the_desk().mode
    return after(Job("Running the search again", make, request.script_root + request.path))

"""The desk's pages on which a marker mends a copy of a file that does not load."""

import codecs

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from midway.base.errors import InputError
from midway.base.files import digest
from midway.base.text import number, source_lines
from midway.guest.submission import MAX_SOURCE_BYTES
from midway.instructor.classroom.desk.forms import key_of
from midway.instructor.classroom.desk.pages import unloaded
from midway.instructor.classroom.desk.site import Errors, Links, after, answer, mark_with, page, the_desk
from midway.instructor.classroom.desk.state import Job
from midway.instructor.classroom.marks.deciding import Request, read_number
from midway.instructor.classroom.marks.work import REPAIRED

repairs = Blueprint("repairs", __name__)


@repairs.get("/repair")
def listed() -> ResponseReturnValue:
    view = the_desk().view()
    repaired = [mark for mark in view.marks if mark.work.file and mark.work.file.kind == REPAIRED]
    return page("repairs.html", view, unloaded=unloaded(view), repaired=repaired)


@repairs.route("/student/<id>/repair", methods=["GET", "POST"])
def repair(id: str) -> ResponseReturnValue:
    """Grades the edited copy. It can be accepted only once its grade has been shown."""
    view, form = the_desk().view(), request.form
    mark, grader, saved = mark_with(id, view), view.marking.grader, view.marking.store.saved
    files = [each.digest for each in (mark.work.file, *mark.person.history.finds) if each and each.digest]
    copy = request.args.get("copy", "")
    shown = copy if copy in grader.scores.files or copy in grader.scores.faults else next(iter(files), "")
    handle, chosen = view.term.roster.handles[mark.person], mark.decided.file
    standing = number(chosen.deduction) if chosen and chosen.deduction else ""
    typed = (form or request.args).get("deduction", standing)

    def show(errors: Errors) -> ResponseReturnValue:
        source = saved.read(shown) if shown else b""
        text = source.decode(errors="replace") if shown == copy else as_text(source)  # a copy comes back as it was sent
        return page(
            "repair.html", the_desk().view(), errors, mark=mark, text=text,
            grade=grader.grades.get(shown), is_a_copy=bool(copy) and shown == copy,
            fault=grader.scores.faults.get(shown), deduction=typed,
        )  # fmt: skip

    if request.method != "POST":
        return show({})
    code = form.get("code", "").replace("\r\n", "\n").encode("utf-8", "replace")
    if not code.strip() or len(code) > MAX_SOURCE_BYTES:
        return show({"code": f"give some code, of up to {MAX_SOURCE_BYTES // 1_000_000} MB"})
    if "accept" not in form or digest(code) != copy or copy not in grader.grades:
        then = url_for(".repair", id=id, copy=saved.keep(code), deduction=typed)
        return after(Job("Grading the copy", lambda: grader.grade([digest(code)], lambda todo: None), then))
    try:
        deduction = read_number("the deduction", typed.strip() or "0")
    except InputError as error:
        return show({"deduction": str(error)})
    accepted = Request(handle, "file", "the edited copy", repair=code, deduction=deduction)
    return answer(show, {key_of(handle, "file"): accepted}, Links()[mark])


def as_text(source: bytes) -> str:
    """Returns a file's text for editing, even if its encoding is what keeps Python from loading it."""
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return source.decode("utf-16", "replace")
    lines = source_lines(source)
    return source.decode("utf-8", "replace") if lines is None else "\n".join([*lines, ""])

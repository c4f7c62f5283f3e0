"""The desk's pages on which a marker mends a copy of a file that does not load."""

import codecs
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from midway.base.errors import InputError
from midway.base.files import digest
from midway.base.text import number, source_lines
from midway.guest.submission import MAX_SOURCE_BYTES
from midway.instructor.classroom.desk.forms import key_of
from midway.instructor.classroom.desk.site import Errors, Links, after, answer, id_of, mark_with, page, the_desk
from midway.instructor.classroom.desk.state import Job
from midway.instructor.classroom.marks.deciding import Request, read_number
from midway.instructor.classroom.marks.decisions import Decided
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.marks.record import Decision
from midway.instructor.classroom.marks.work import REPAIRED
from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.handins.work_files import Find
from midway.judging.faults import LOAD_KINDS

repairs = Blueprint("repairs", __name__)


@repairs.get("/repair")
def listed() -> ResponseReturnValue:
    view = the_desk().view()
    repaired = [mark for mark in view.marks if mark.work.file and mark.work.file.kind == REPAIRED]
    return page("repairs.html", view, unloaded=unloaded(view), repaired=repaired, repair_link=repair_link)


def unloaded(view: Overview) -> list[Mark]:
    """Returns the students whose file does not load, unless a marker has dealt with that."""
    grades = view.marking.grader.grades
    files = {mark: mark.work.file for mark in view.marks if mark.work.file and not mark.decided.score}
    return [
        mark
        for mark, file in files.items()
        if any(each.kind in LOAD_KINDS for each in grades[file.digest].findings) and not repair_of(mark, file)
    ]


def repair_of(mark: Mark, file: Find) -> tuple[Decided, Decision] | None:
    """Returns the repair that made this file or began from it, and whose it is, which may be a partner's."""
    for member in (mark.author, *mark.group):
        for each in member.repairs:
            if file.digest == (each.file if file.kind == REPAIRED else each.original):
                return member, each
    return None


def repair_link(mark: Mark, file: Find | None) -> str:
    """Returns where to repair this file, or to go on with its repair.

    The address names the hand-in, so a later download cannot change which is meant.
    """
    if file is None:
        author, about = mark.decided, {"handin": mark.person.history.last}
    elif begun := repair_of(mark, file):
        author, chosen = begun
        about = {"handin": chosen.handin, "original": chosen.original, "copy": chosen.file}
        about["deduction"] = number(chosen.deduction) if chosen.deduction else ""
    else:
        firsts = ((each, each.person.history.first_with(file.digest)) for each in (mark.author, *mark.group))
        author, handin = next((each, handin) for each, handin in firsts if handin)
        about = {"handin": handin.id, "original": file.digest}
    return f"{url_for('repairs.repair', id=id_of(author.person.keys[0]))}?{urlencode(about)}"


@repairs.route("/student/<id>/repair", methods=["GET", "POST"])
def repair(id: str) -> ResponseReturnValue:
    """Grades the edited copy. It can be accepted only once its grade has been shown."""
    view, form = the_desk().view(), request.form
    mark, grader, saved = mark_with(id, view), view.marking.grader, view.marking.store.saved
    history, handle = mark.person.history, view.term.roster.handles[mark.person]
    if "handin" not in request.args:
        latest = (find for each in history.handins[-1:] for find in each.finds if find.digest)
        return redirect(repair_link(mark, next(latest, None)))
    handin, copy = history.place(request.args["handin"]), request.args.get("copy", "")
    names = {each.digest: each.name for each in history.all_finds if each.digest}
    original = asked if (asked := request.args.get("original", "")) in names else ""
    origin = history.source_of_copy(request.args["handin"])
    shown = copy if copy in grader.scores.files or copy in grader.scores.faults else original
    typed = (form or request.args).get("deduction", "")

    def show(errors: Errors) -> ResponseReturnValue:
        source = saved.read(shown) if shown else b""
        text = source.decode(errors="replace") if shown == copy else as_text(source)  # a copy comes back as it was sent
        return page(
            "repair.html", the_desk().view(), errors, mark=mark, text=text, name=names.get(original),
            as_late_as=history.place(origin.id) if origin else 0,
            grade=grader.grades.get(shown), is_a_copy=bool(copy) and shown == copy,
            fault=grader.scores.faults.get(shown), deduction=typed,
        )  # fmt: skip

    if request.method != "POST":
        return show({})
    code = form.get("code", "").replace("\r\n", "\n").encode("utf-8", "replace")
    if not code.strip() or len(code) > MAX_SOURCE_BYTES:
        return show({"code": f"give some code, of up to {MAX_SOURCE_BYTES // 1_000_000} MB"})
    if "accept" not in form or digest(code) != copy or copy not in grader.grades:
        about = request.args.to_dict() | {"copy": saved.keep(code), "deduction": typed}
        then = f"{url_for('.repair', id=id)}?{urlencode(about)}"
        return after(Job("Grading the copy", lambda: grader.grade([digest(code)], lambda todo: None), then))
    try:
        deduction = read_deduction(typed, view.term.rules.auto_total)
    except InputError as error:
        return show({"deduction": str(error)})
    accepted = Request(handle, "file", "the edited copy", handin, code, original, deduction)
    return answer(show, {key_of(handle, "file"): accepted}, Links()[mark])


def read_deduction(text: str, most: float) -> float:
    if (deduction := read_number("the deduction", text.strip() or "0")) > most:
        raise InputError(f"the deduction must be from 0 to {number(most)}, and is {number(deduction)}")
    return deduction


def as_text(source: bytes) -> str:
    """Returns a file's text for editing, even if its encoding is what keeps Python from loading it."""
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return source.decode("utf-16", "replace")
    lines = source_lines(source)
    return source.decode("utf-8", "replace") if lines is None else "\n".join([*lines, ""])

"""The desk's pages for the whole class: the questions, the mistakes and the table."""

from collections.abc import Iterator

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from midway.base.errors import InputError
from midway.base.text import number
from midway.instructor.classroom.desk.forms import key_of
from midway.instructor.classroom.desk.repairs import unloaded
from midway.instructor.classroom.desk.site import Errors, answer, page, the_desk
from midway.instructor.classroom.desk.student import next_lacking
from midway.instructor.classroom.marks.deciding import Request, read_number
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.marks.questions import AS_WRITTEN, BY_SITE
from midway.instructor.classroom.notices import DAYS
from midway.instructor.classroom.reports.lecture import lecture_page
from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.classroom.reports.summary import Summary

MAX_QUESTIONS = 40  # on one page

pages = Blueprint("pages", __name__)


@pages.route("/", methods=["GET", "POST"])
def questions() -> ResponseReturnValue:
    def show(errors: Errors) -> ResponseReturnValue:
        view = the_desk().view()
        summary = Summary([*view.notices, *the_desk().readmes.remarks], the_desk().root)
        days = [each for each in summary.questions if [one.value for one in each.answers] == [DAYS]]
        others = [each for each in summary.questions if [one.value for one in each.answers] != [DAYS]]
        start = min(max(0, request.args.get("from", 0, int)), max(0, len(others) - 1))
        return page(
            "front.html", view, errors, summary=summary, days=days, by_site=BY_SITE, start=start,
            questions=others[start : start + MAX_QUESTIONS], count=len(others),
            outdated=[each for each in others if each.answers and each.answers[0].purpose == AS_WRITTEN],
            absent=[mark for mark in view.reckoning.marks if has_nothing(mark)], unloaded=unloaded(view),
            pairs=the_desk().readmes.open_pairs(view.reckoning.marks), first=next_lacking(view, None),
        )  # fmt: skip

    return answer(show)


def has_nothing(mark: Mark) -> bool:
    return not any(each.person.history.finds for each in mark.group) and mark.earned is None and mark.score is None


@pages.route("/mistakes", methods=["GET", "POST"])
def mistakes() -> ResponseReturnValue:
    view, form = the_desk().view(), request.form
    # Each ticked box has the student, and the versions of their add and their comment that the page showed.
    ticked = {each[0]: each[1:] for each in (text.rsplit(" ", 2) for text in form.getlist("student"))}
    seen = {
        f"seen{key_of(who, field)}": one
        for who in ticked
        for field, one in zip(("add", "comment"), ticked[who], strict=False)
    }
    chosen = [mark for mark in view.marks if view.term.roster.handles[mark.person] in ticked]

    def show(errors: Errors) -> ResponseReturnValue:
        return page("mistakes_page.html", the_desk().view(), errors, ticked=ticked)

    try:
        points = read_number("add", form["add"].strip()) if form.get("add", "").strip() else 0
    except InputError as error:
        return show({"add": str(error)})
    added = form.get("comment", ""), points, form.get("mistake", "")
    requests = {key_of(*each[:2]): each for mark in chosen for each in additions(mark, view, *added)}
    if request.method == "POST" and not requests:
        return show({"add": "nothing was added. Tick a student, and give points or a comment that they lack"})
    return answer(show, requests, seen=seen)


def additions(mark: Mark, view: Overview, comment: str, points: float, mistake: str) -> Iterator[Request]:
    """Yields the decisions that add a comment and points to those that the student has already."""
    handle, comment = view.term.roster.handles[mark.person], "\n".join(comment.strip().splitlines())
    if comment and f"\n{comment}\n" not in f"\n{mark.comment}\n":
        yield Request(handle, "comment", f"{mark.comment}\n{comment}")
    if points:
        before = mark.decided.add.number if mark.decided.add else 0
        yield Request(handle, "add", number(before + points), mistake=mistake)


@pages.get("/class")
def table() -> ResponseReturnValue:
    return page("class_page.html", the_desk().view())


@pages.get("/lecture")
def lecture() -> ResponseReturnValue:
    return lecture_page(the_desk().view())

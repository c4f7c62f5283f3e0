"""midway class and midway decide: take in what is new, work out the marks, and write the reports."""

from functools import partial
from pathlib import Path

from midway.base.errors import InputError
from midway.base.text import one_line
from midway.course.rubric import field_name
from midway.instructor.classroom.folder.adjustments import repaired_copy
from midway.instructor.classroom.folder.ledger import FILE
from midway.instructor.classroom.folder.log import checked_marker
from midway.instructor.classroom.folder.store import check_is_a_class, locked, only_run
from midway.instructor.classroom.marking import Given, Marking
from midway.instructor.classroom.marks.deciding import Request
from midway.instructor.classroom.notices import Topic
from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.classroom.reports.publishing import Publisher
from midway.instructor.classroom.reports.right_to_left import for_terminal
from midway.instructor.classroom.reports.summary import Summary

say = partial(print, flush=True)


def grade_class(root: Path, given: Given) -> int:
    check_places(given.input, root)
    with only_run(root), locked(root, given.rubric) as store:
        marking = Marking(store, given)
        marking.save()  # only now, when every input is known to be good

        def tell(summary: Summary, index: str) -> None:
            say(
                *summary.lines(),
                "",
                one_line(f"Open {root / index}, or mark in the browser: {summary.desk_command}"),
                sep="\n",
            )

        Publisher(Overview(marking, marking.reckon(say))).publish(tell, marking.has_fresh_export)
    return 3 if marking.grader.scores.faults else 0


def decide(root: Path, request: Request, marker: str, mode: str) -> int:
    check_is_a_class(root)
    marker = checked_marker(marker)
    with locked(root) as store:
        marking = Marking(store, Given(mode))
        if field_name(request.field) == "file":
            request = request._replace(repair=repaired_copy(request.value, root, marking.assignment.main))
        for decision in marking.decide([request], marker):
            say(for_terminal(f"Recorded for {decision.student.label}: {decision}."))
        marking.save()

        def tell(summary: Summary, index: str) -> None:
            say(*summary.lines(Topic.CHANGES, Topic.DECISIONS, Topic.UPLOAD), sep="\n")

        Publisher(Overview(marking, marking.reckon())).publish(tell)
    return 3 if marking.grader.scores.faults else 0


def check_places(download: Path | None, out: Path) -> None:
    if download is None:
        if not (out / FILE).is_file():
            raise InputError(f"{out} holds no class yet, so give a download")
        return
    source, root = download.resolve(), out.resolve()
    if source == root or any(source.is_relative_to(root / own) for own in ("students", "saved", "feedback.zip")):
        raise InputError("--out must be a folder of its own, not the one with the submissions")

"""The files that a question offers, to be shown side by side."""

from typing import NamedTuple

from midway.instructor.classroom.marks.deciding import matching
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.notices import Answer, Question
from midway.instructor.classroom.reports.documents import code_document
from midway.instructor.classroom.reports.overview import Overview

MAX_LINES = 400  # of each file


class Rival(NamedTuple):
    """A file that a question offers."""

    answer: Answer
    score: float | None
    lines: list[tuple[str, bool]]  # each with whether some other file on offer lacks it


def rivals(view: Overview, question: Question, mark: Mark) -> list[Rival]:
    handins, files = mark.person.history.handins, {}
    for each in (each for each in question.answers if each.field == "file" and each.handin):
        own = [find.digest for find in matching(list(handins[each.handin - 1].finds), each.value)]
        for file in (own or [one.file for one in mark.decided.repairs if one.value == each.value])[:1]:
            lines = code_document("", view.marking.store.saved.read(file)).lines
            files[each] = view.marking.grader.scores.files.get(file), lines[:MAX_LINES]
    common = set.intersection(*(set(lines) for _, lines in files.values())) if files else set()
    return [
        Rival(each, auto.score if auto else None, [(line, line not in common) for line in lines])
        for each, (auto, lines) in files.items()
    ]

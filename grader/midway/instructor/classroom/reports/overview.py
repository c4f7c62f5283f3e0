"""The class as its pages show it, at one moment. The desk and the read-only index are both made from this."""

import statistics
from collections import Counter
from functools import cached_property

from midway.base.text import number
from midway.instructor.classroom.marking import Marking
from midway.instructor.classroom.marks.final import Mark, lacking
from midway.instructor.classroom.marks.sheets import about_old_cells
from midway.instructor.classroom.marks.term import Reckoning
from midway.instructor.classroom.notices import Notice
from midway.instructor.classroom.reports.mistakes import CommonMistake, common_mistakes
from midway.instructor.classroom.reports.readmes import Readmes
from midway.instructor.classroom.reports.uploads import Uploader

BANDS = 10


class Overview:
    def __init__(self, marking: Marking, reckoning: Reckoning) -> None:
        self.marking, self.reckoning, self.term = marking, reckoning, reckoning.term
        self.rubric = marking.assignment.rubric
        self.marks = [mark for mark in reckoning.marks if mark.is_listed]
        self.scores = [mark.score for mark in self.marks if mark.score is not None]

    @cached_property
    def uploader(self) -> Uploader:
        return Uploader(self.marking, self.reckoning)

    @cached_property
    def notices(self) -> list[Notice]:
        marking, about_marks = self.marking, [*self.reckoning.notices, *self.uploader.notices()]
        return [*marking.log.questions, *about_marks, *marking.notices, *about_old_cells(marking.cells, self.term)]

    @cached_property
    def readmes(self) -> Readmes:
        return Readmes(self.reckoning.marks, self.marking.store.saved)

    @cached_property
    def mistakes(self) -> list[CommonMistake]:
        return common_mistakes(self.marks, self.marking.grader)

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def median(self) -> float:
        return statistics.median(self.scores)

    @property
    def late(self) -> int:
        return sum(bool(mark.lateness.late) for mark in self.marks)

    @property
    def untimed(self) -> int:
        return sum(mark.lateness.late is None for mark in self.marks if mark.person.submitters)

    @property
    def awaiting(self) -> int:
        return sum(bool(lacking(mark, self.term.rules)) for mark in self.marks)

    @property
    def spread(self) -> list[tuple[str, int]]:
        return histogram(self.scores, self.rubric.total)

    @property
    def auto_spread(self) -> list[tuple[str, int]]:
        return histogram([mark.work.auto.score for mark in self.marks if mark.work.auto], self.rubric.auto_total)

    @property
    def looks(self) -> list[tuple[Mark, str]]:
        return [(mark, reason) for mark in self.marks if (reason := reason_to_look(mark))]


def histogram(scores: list[float], total: float) -> list[tuple[str, int]]:
    """Returns a label and a count of scores for each tenth of the total, and for full marks on their own."""
    counts = Counter(min(BANDS, int(round(score / total * BANDS, 6))) for score in scores)
    labels = [f"{number(total * band / BANDS)}+" for band in range(BANDS)] + [number(total)]
    return [(label, counts[band]) for band, label in enumerate(labels)]


def reason_to_look(mark: Mark) -> str:
    """Returns why a mark may deserve the instructor's look although it raises no question, or else ""."""
    work = mark.work
    if mark.earned is None or work.auto is None or mark.decided.score or mark.decided.file:
        return ""
    zero = [f"scored 0: {', '.join(work.auto.mistakes)}"] if work.auto.score == 0 else []
    return "; ".join(zero + work.notes)

"""The class's common mistakes, each with those who made it and one example to put on a slide."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from midway.grading.feedback.record import Example, Grade
from midway.instructor.classroom.grader import Grader
from midway.instructor.classroom.marks.final import Mark

MAX_COMPARED = 20  # students, among whose examples the smallest is chosen


class Slide(NamedTuple):
    mark: Mark
    example: Example
    replay: str
    states: int


class CommonMistake(NamedTuple):
    title: str
    marks: list[Mark]
    slide: Slide | None


def common_mistakes(marks: list[Mark], grader: Grader) -> list[CommonMistake]:
    """Returns the class's mistakes, the commonest first, each with its smallest example."""
    makers = defaultdict(list)
    for mark in marks:
        for title in mark.shown.auto.mistakes if mark.shown.auto else ():
            makers[title].append(mark)
    mistakes = []
    for title, some in sorted(makers.items(), key=lambda pair: -len(pair[1])):
        grades = [(mark, grader.grades.get(mark.shown.file.digest)) for mark in some[:MAX_COMPARED] if mark.shown.file]
        found = [example for mark, grade in grades if grade for example in examples(mark, grade, title)]
        smallest = min(found, key=lambda e: (not e.example.picture, e.states, len(e.example.text)), default=None)
        mistakes.append(CommonMistake(title, some, smallest))
    return mistakes


def examples(mark: Mark, grade: Grade, title: str) -> Iterator[Slide]:
    """Yields the first example of each of the grade's findings that has this title."""
    for at, finding in enumerate(grade.findings):
        if finding.title == title:
            example, item = grade.examples(at)[0]
            yield Slide(mark, example, item.replay, item.states)

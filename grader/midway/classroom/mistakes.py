"""The class's common mistakes, each with those who made it and one example to put on a slide."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from midway.classroom.handin import Candidate
from midway.classroom.marks import Mark
from midway.feedback.record import Grade

MAX_COMPARED = 20  # students, among whose examples the smallest is chosen


class Example(NamedTuple):
    mark: Mark
    text: str
    picture: str
    replay: str
    states: int


class CommonMistake(NamedTuple):
    title: str
    marks: list[Mark]
    example: Example | None


def common_mistakes(marks: list[Mark], grade_of: Callable[[Candidate | None], Grade | None]) -> list[CommonMistake]:
    """The commonest first."""
    makers = defaultdict(list)
    for mark in marks:
        for title in mark.mistakes:
            makers[title].append(mark)
    mistakes = []
    for title, some in sorted(makers.items(), key=lambda entry: -len(entry[1])):
        grades = [(mark, grade_of(mark.file)) for mark in some[:MAX_COMPARED]]
        found = [example for mark, grade in grades if grade for example in examples(mark, grade, title)]
        smallest = min(found, key=lambda e: (not e.picture, e.states, len(e.text)), default=None)
        mistakes.append(CommonMistake(title, some, smallest))
    return mistakes


def examples(mark: Mark, grade: Grade, title: str) -> Iterator[Example]:
    """The first of each finding with that title."""
    for at, finding in enumerate(grade.findings):
        if finding.title == title:
            example, item = grade.examples(at)[0]
            yield Example(mark, example.text, example.picture, item.replay, item.states)

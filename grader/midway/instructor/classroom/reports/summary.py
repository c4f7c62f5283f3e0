"""All that a run tells the instructor, in the order in which the terminal and the index show it."""

from collections.abc import Iterator
from typing import NamedTuple

from midway.course.rubric import DECISIONS
from midway.instructor.classroom.marks.lines import MAIN_SHEET
from midway.instructor.classroom.notices import Answer, Notice, Question, Topic
from midway.instructor.classroom.reports.right_to_left import for_terminal
from midway.instructor.classroom.sheet import Sheet, text_cell


class Form(NamedTuple):
    """Spells an answer as a row that can be pasted into the main adjustments file as it is now."""

    sheet: Sheet
    titles: list[str]
    by_hand: list[str]

    @property
    def columns(self) -> list[str]:
        return [*self.titles, *(column for column in (*DECISIONS, *self.by_hand) if column not in self.titles)]

    def row(self, answer: Answer) -> str:
        cells = [text_cell(answer.cells.get(column, "")) for column in self.columns]
        while not cells[-1]:
            cells.pop()
        return self.line(cells)

    def line(self, cells: list[str]) -> str:
        return self.sheet.spelled([cells]).decode("utf-8-sig").rstrip("\r\n")


class Summary:
    def __init__(self, notices: list[Notice], form: Form) -> None:
        self.form = form
        self.questions = [notice for notice in notices if isinstance(notice, Question)]
        remarks = list(dict.fromkeys(notice for notice in notices if not isinstance(notice, Question)))
        texts = {topic: [remark.text for remark in remarks if remark.topic is topic] for topic in Topic}
        self.changes = texts.pop(Topic.CHANGES)
        self.sections = {topic.value: lines for topic, lines in texts.items() if lines}

    @property
    def how_to_answer(self) -> str:
        """The instructions for answering, ending in a colon before the CSV header; "" if no question offers a row."""
        used = {column for question in self.questions for answer in question.answers for column in answer.cells}
        if not used:
            return ""
        start = f"To answer one, add one of its rows to {MAIN_SHEET}, with any word in capitals filled in."
        return f"{start} Its columns are:" if used <= set(self.form.titles) else f"{start} First make its header:"

    def lines(self) -> Iterator[str]:
        if self.questions:
            yield from ("", f"Open questions ({len(self.questions)}):")
        for question in self.questions:
            yield f"  {for_terminal(question.text)}"
            yield from (f"      {self.form.row(answer):<32}  ({answer.caption})" for answer in question.answers)
        if self.how_to_answer:
            yield from ("", self.how_to_answer, f"      {self.form.line(self.form.columns)}")
        for heading, lines in ({Topic.CHANGES.value: self.changes} | self.sections).items():
            if lines:
                yield from ("", f"{heading}:", *(f"  {for_terminal(line)}" for line in lines))

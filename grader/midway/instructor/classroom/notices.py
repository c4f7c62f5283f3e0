"""What a run has to tell the instructor. Students see none of it."""

from enum import Enum
from typing import NamedTuple


class Answer(NamedTuple):
    """A row for an adjustments file. A word in capitals is for the instructor to replace."""

    purpose: str
    cells: dict[str, str]

    @property
    def caption(self) -> str:
        return f"{' and '.join(column for column in self.cells if column != 'student')}: {self.purpose}"


class Question(NamedTuple):
    text: str
    answers: tuple[Answer, ...] = ()


class Topic(Enum):
    CHANGES = "Marks that changed"
    NEW = "New names"
    IDENTITY = "Names and ids"
    DECISIONS = "Adjustments and late work"
    PARTNERS = "Partners"
    SAME_WORK = "The same program, apart from comments, layout and names"
    GRADEBOOK = "The gradebook"
    FILES = "Files"
    UPLOAD = "To upload, in this order"


class Remark(NamedTuple):
    """A notice that, unlike a Question, needs no answer from the instructor."""

    topic: Topic
    text: str


Notice = Question | Remark

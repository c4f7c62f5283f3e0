"""What a run has to tell the instructor. Students see none of it."""

from enum import Enum
from typing import NamedTuple

# An answer with one of these for its value is for the marker to fill in.
DAYS, POINTS, STUDENT, PATH = BLANKS = ("DAYS", "POINTS", "STUDENT", "PATH")


class Answer(NamedTuple):
    """A decision that would settle a question."""

    purpose: str
    field: str
    value: str
    handin: int = 0  # the number of the hand-in that it is for, or 0 for the latest


class Question(NamedTuple):
    text: str
    student: str = ""  # a spelling that names them, and nobody else
    answers: tuple[Answer, ...] = ()


class Topic(Enum):
    CHANGES = "Marks that changed"
    NEW = "New names"
    IDENTITY = "Names and ids"
    DECISIONS = "Decisions and late work"
    PARTNERS = "Partners"
    GRADEBOOK = "The gradebook"
    FILES = "Files"
    UPLOAD = "To upload"


class Remark(NamedTuple):
    """A notice that, unlike a Question, needs no answer from the instructor."""

    topic: Topic
    text: str


Notice = Question | Remark

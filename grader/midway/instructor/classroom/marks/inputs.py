"""What the marks depend on besides hand-ins and decisions, as plain data."""

from datetime import datetime
from typing import NamedTuple

from midway.course.late import LateRule
from midway.grading.interface import Part


class MarkingRules(NamedTuple):
    """From the rubric."""

    part: Part
    total: float
    auto_total: float
    by_hand: dict[str, float]
    spellings: dict[str, str]
    late: LateRule
    due: datetime | None
    offers_credit: bool  # for the challenge


class Autograde(NamedTuple):
    score: float
    points: dict[tuple[str, str], float]  # by item
    mistakes: list[str]


class Credit(NamedTuple):
    """For an entry to the challenge."""

    points: float
    summary: str
    ratio: float | None  # None if it is not valid


class Scores(NamedTuple):
    """By the digests of the files. One that is in none of these has not been graded yet."""

    files: dict[str, Autograde]
    entries: dict[str, Credit]
    faults: dict[str, str]  # where the grader itself failed

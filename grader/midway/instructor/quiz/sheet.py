"""One student's sheet, as plain data."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup, escape

ITEM = "quiz"  # under [by_hand] in a rubric
QUESTIONS = 5  # on each sheet


class Question(NamedTuple):
    text: str  # a line that begins with spaces is code, and so is whatever stands between backticks in another
    answer: str


@dataclass
class Sheet:
    setting: str  # what the questions are about, and the rules that they go by
    picture: str  # SVG
    questions: list[Question]
    code: list[tuple[int, str]] = field(default_factory=list)  # the student's lines, with their numbers
    why_general: str = ""  # if it is not about the student's own code


class Unfit(Exception):
    """A file cannot have a sheet of its own. The message says why."""


def marked_up(text: str) -> Markup:
    """A question or a setting as HTML."""
    html = ""
    for line in text.splitlines():
        words = re.sub(r"`(.*?)`", r"<code>\1</code>", str(escape(line)))
        html += f'<code class="changed">{escape(line.strip())}</code>' if line.startswith(" ") else words
    return Markup(html)


def ordinal(count: int) -> str:
    return ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")[count - 1]

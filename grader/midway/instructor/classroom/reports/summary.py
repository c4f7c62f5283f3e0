"""All that a run tells the instructor, in the order in which the terminal and the index show it."""

import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from midway.base.text import one_line
from midway.instructor.classroom.notices import Answer, Notice, Question, Topic
from midway.instructor.classroom.reports.right_to_left import for_terminal

HOW_TO_ANSWER = "To answer one, run one of its commands, with your own name and any other word in capitals filled in."


class Summary:
    def __init__(self, notices: list[Notice], root: Path) -> None:
        self._root = root
        self.questions = list(dict.fromkeys(notice for notice in notices if isinstance(notice, Question)))
        remarks = list(dict.fromkeys(notice for notice in notices if not isinstance(notice, Question)))
        texts = {topic: [remark.text for remark in remarks if remark.topic is topic] for topic in Topic}
        self.sections = {topic: lines for topic, lines in texts.items() if lines}

    @property
    def desk_command(self) -> str:
        return f"midway desk {quoted(str(self._root))} --as NAME"

    def command(self, question: Question, answer: Answer) -> str:
        words = [str(self._root), question.student, answer.field, " ".join(answer.value.split())]
        options = [*(["--hand-in", str(answer.handin)] if answer.handin else []), "--as", "NAME"]
        looks_like_an_option = any(re.match(r"-(?![0-9.]+$)", word) for word in words)
        ordered = [*options, "--", *words] if looks_like_an_option else [*words, *options]
        return " ".join(["midway decide", *(quoted(one_line(word)) for word in ordered)])

    def lines(self, *topics: Topic) -> Iterator[str]:
        """Yields the questions, and then the remarks on these topics, or on all."""
        if self.questions:
            yield from ("", f"Open questions ({len(self.questions)}):")
        for question in self.questions:
            yield f"  {for_terminal(question.text)}"
            for answer in question.answers:
                yield from (f"    {for_terminal(answer.purpose)}:", f"      {self.command(question, answer)}")
        if any(question.answers for question in self.questions):
            yield from ("", HOW_TO_ANSWER)
        for topic in (topic for topic in self.sections if topic in topics or not topics):
            yield from ("", f"{topic.value}:", *(f"  {for_terminal(line)}" for line in self.sections[topic]))


def quoted(word: str) -> str:
    """Returns the word as a shell must be given it. Where they are safe, double quotes work on Windows too."""
    is_plain = re.fullmatch(r"([\w ,.:;'()@/-]|\\(?=\w))+", word)
    return f'"{word}"' if is_plain and shlex.quote(word) != word else shlex.quote(word)

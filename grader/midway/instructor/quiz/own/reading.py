"""The questions that can be asked of any recorded run: what a variable holds, and how often a line runs."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from midway.instructor.quiz.sheet import Question, ordinal
from midway.transcript.leads import leads
from midway.transcript.outline import Statement
from midway.transcript.story import Story
from midway.transcript.turns import returning_step
from puzzles.dice import Dice

ATOM = r"(-?\d{1,3}(\.\d)?|(fwd |bwd )?[A-Z])"
SHORT = re.compile(rf"{ATOM}|[(\[{{]{ATOM}(, {ATOM}){{0,3}}[)\]}}]")  # what can be written down, and marked, exactly
GUESSABLE = ("0", "1", "S", "G", "fwd S", "bwd G")
MOST_TIMES = 6  # that a line must be counted through


class Candidate(NamedTuple):
    kind: str
    subjects: tuple[str | int, ...]  # the variables and lines that it is about
    question: Question
    dullness: int = 0

    def claims(self) -> set[str | int]:
        """What no other question of the sheet may share, so that none gives this one away or repeats it."""
        return {*self.subjects, f"= {self.question.answer}"}


def lines_run(story: Story) -> set[int]:
    statements = set(map(story.statement, range(len(story.steps))))
    return {getattr(part, "lineno", 0) for statement in statements for part in statement.parts}


def effort(story: Story) -> int:
    """How many lines must be followed."""
    return sum(step.kind != "back" and not story.is_entry(at) for at, step in enumerate(story.steps))


def deciding(story: Story) -> set[Statement]:
    """The lines on which the result depends."""
    end = returning_step(story)
    return set(map(story.statement, leads(story, {len(story.steps) - 1 if end is None else end: 0})))


def has_its_line(statement: Statement, story: Story) -> bool:
    """Whether "line N" can mean only this statement."""
    begins_it = story.outline.lines[statement.line - 1].encode()[: statement.node.col_offset].strip() == b""
    return statement.line > 0 and begins_it and ";" not in statement.text


def assignments(story: Story, known: set[Statement]) -> Iterator[Candidate]:
    """What a variable holds just after a line has run for the nth time."""
    times = Counter[Statement]()
    order: dict[int, int] = {}  # of each statement's first step, among the runs of that statement
    for at, step in enumerate(story.steps):
        statement = story.statement(at)
        if step.began == at:
            times[statement] += 1
            order[at] = times[statement]
        is_plain = statement.is_a(ast.Assign, ast.AugAssign, ast.AnnAssign) and has_its_line(statement, story)
        if not is_plain or statement not in known or step.goes_on or order[step.began] > MOST_TIMES:
            continue
        for name, text in story.written(at).items():
            if name in statement.writes and name != "_" and SHORT.fullmatch(text):
                nth = order[step.began]
                words = f"What does `{name}` hold just after line {statement.line} has run for the {ordinal(nth)} time?"
                is_worked_out = statement.has(ast.BinOp, ast.AugAssign, ast.IfExp) or text[-1].isdigit()
                dullness = 2 * (text in GUESSABLE) + (nth == 1) + (not is_worked_out)
                yield Candidate("assignment", (name, statement.line), Question(words, text), dullness)


def counts(story: Story, known: set[Statement]) -> Iterator[Candidate]:
    """How often a line runs. One that runs in every round would only ask for the number of rounds."""
    times = Counter(story.statement(at) for at, step in enumerate(story.steps) if step.began == at)
    for statement, count in times.items():
        is_simple = not hasattr(statement.node, "body") and has_its_line(statement, story)
        if is_simple and statement in known and count <= 9:
            is_guarded = statement.parent is not None and statement.parent.is_a(ast.If)
            question = Question(f"How many times does line {statement.line} run?", str(count))
            yield Candidate("count", (statement.line,), question, (count == 1) + 2 * (not is_guarded))


def agreed(first: Sequence[Candidate], second: Sequence[Candidate]) -> list[Candidate]:
    """Keeps the questions that have the same answer in two runs."""
    others = {candidate.question for candidate in second}
    return [candidate for candidate in first if candidate.question in others]


def chosen(candidates: Sequence[Candidate], others: Sequence[Candidate], count: int, dice: Dice) -> list[Question]:
    """Picks the least dull questions to go with `others`, each of another kind while there are kinds left."""
    kinds = {kind: dice.fraction() for kind in sorted({each.kind for each in candidates})}
    left, picked = dice.shuffled(candidates), list[Candidate]()
    while len(picked) < count:
        claimed = {claim for each in (*others, *picked) for claim in each.claims()}
        if not (left := [each for each in left if claimed.isdisjoint(each.claims())]):
            break
        used = Counter(each.kind for each in picked)
        picked.append(min(left, key=lambda each: each.dullness + 1.5 * used[each.kind] + 1.5 * kinds[each.kind]))
    return [each.question for each in picked]

"""Divides a story into turns, each of which is one round of the loop that expands or pops."""

import ast
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from midway.guest.hooks import LOOPS
from midway.transcript.outline import Statement
from midway.transcript.story import Story


class Deed(NamedTuple):
    """An expansion or a pop."""

    step: int
    words: str
    expansion: int = 0  # as the judge numbers them


class Turn(NamedTuple):
    steps: range
    deed: Deed | None


class Loop(NamedTuple):
    statement: Statement
    call: int


def turns_in(story: Story, deeds: Sequence[Deed]) -> list[Turn]:
    """A round with two deeds is two turns. In a recursion, each call is a round."""
    loops = {around[0].statement for deed in deeds if (around := loops_around(story, deed.step))}
    if is_recursive(story, deeds):
        loops = {story.statement(entry_of(story, deeds[0].step))}
    loops = loops or {loop.statement for loop in first_loop(story)}
    heads = [at for at, step in enumerate(story.steps) if step.began == at and story.statement(at) in loops]
    heads = [at for at in heads if story.steps[at].kind in ("line", "brief")]
    end = max([last_in_the_loop(story, deeds), *(deed.step for deed in deeds)]) + 1
    end = deeds[-1].step + 1 if deeds and not heads else end
    first = heads[0] if heads and not (deeds and deeds[0].step < heads[0]) else 0
    bounds, places = [first, *(at for at in heads if first < at < end), end], [deed.step for deed in deeds]
    turns = []
    for begin, stop in pairwise(bounds):
        own = deeds[bisect_left(places, begin) : bisect_left(places, stop)]
        cuts = [begin, *(deed.step + 1 for deed in own[:-1]), stop]
        turns += [Turn(range(*cut), deed) for cut, deed in zip_longest(pairwise(cuts), own)]
    return [turn for turn in turns if turn.deed or (heads and any(map(story.written, turn.steps)))]


def is_recursive(story: Story, deeds: Sequence[Deed]) -> bool:
    """Whether the function that acts has called itself by the time of its second deed."""
    functions = [story.function(at) for at in story.transcript.stack(deeds[1].step)] if len(deeds) > 1 else [""]
    return functions.count(functions[0]) > 1


def entry_of(story: Story, at: int) -> int:
    return next(each for each, step in enumerate(story.steps) if step.call == story.steps[at].call)


def loops_around(story: Story, at: int) -> list[Loop]:
    """The loops that are under way at a step, outward through its callers."""
    stack = story.transcript.stack(at)
    return [Loop(loop, story.steps[each].call) for each in stack for loop in story.statement(each).loops()]


def first_loop(story: Story) -> list[Loop]:
    """For a search that did nothing: its first `while`, or else its first `for`, if it has either."""
    for kind in LOOPS:
        for at, step in enumerate(story.steps):
            if story.statement(at).is_a(kind):
                return [Loop(story.statement(at), step.call)]
    return []


def main_loop(story: Story, deeds: Sequence[Deed]) -> Loop | None:
    loops = next(filter(None, (loops_around(story, deed.step) for deed in reversed(deeds))), None) or first_loop(story)
    return loops[-1] if loops else None


def last_in_the_loop(story: Story, deeds: Sequence[Deed]) -> int:
    """The index of the last step in the search's loop, or of the last of all if it has no loop."""
    loop, last = main_loop(story, deeds), len(story.steps) - 1
    if loop is None:
        return last
    inside = (
        at
        for at in range(last, -1, -1)
        if story.steps[at].call == loop.call and loop.statement in story.statement(at).within()
    )
    return next(inside, last)


def stopping_step(story: Story, deeds: Sequence[Deed]) -> int | None:
    """The step that ended the loop: its own test, or the one that led to a `break` or a `return`."""
    if main_loop(story, deeds) is None:
        return None
    at = last_in_the_loop(story, deeds)
    if story.steps[at].kind == "skip" and at:  # it only brings the variables up to date
        at -= 1
    statement = story.statement(at)
    is_plain = story.steps[at].began == at or not is_recursive(story, deeds)  # or the `return` went on searching
    if is_plain and statement.is_a(ast.Break, ast.Return) and statement.parent and statement.parent.is_a(ast.If):
        return governing_step(story, at) or at
    return at


def governing_step(story: Story, at: int) -> int | None:
    """The latest step of the `if` or the loop that holds this step's statement."""
    _, *holders = story.statement(at).within()
    holder = next((each for each in holders if each.is_a(ast.If, *LOOPS)), None)
    for earlier in reversed(range(at if holder else 0)):
        if story.steps[earlier].call == story.steps[at].call and story.statement(earlier) is holder:
            return earlier if story.steps[earlier].kind != "skip" else None
    return None


def returning_step(story: Story) -> int | None:
    """The `return` at which the search itself ended, or None if it ran off its end."""
    last = next((at for at in reversed(range(len(story.steps))) if story.steps[at].kind != "skip"), None)
    if last is None or not story.statement(last).is_a(ast.Return):
        return None
    return last if story.transcript.calls[story.steps[last].call].made_at < 0 else None

"""The trace: one line for each event, the same on every run."""

from collections.abc import Callable, Sequence
from typing import TextIO

from midway.base.text import number, one_line
from midway.judging.kind import FrontNames
from midway.pictures.events import Event
from midway.transcript.remarks import remark
from midway.transcript.story import Story
from midway.transcript.telling import hanging_step, last_round, raised_steps
from midway.transcript.turns import Deed, returning_step, stopping_step
from solvers import Problem

LEVELS = {
    "meetings": {"meet"},
    "expansions": {"meet", "root", "expand", "pop"},
    "all": {"meet", "root", "expand", "pop", "add", "improve", "drop"},
}
LEVELS["code"] = LEVELS["all"]
REASONS = {"add": "new to the frontier", "improve": "a better way to it", "pop": "not expanded"}


def trace_line(problem: Problem, fronts: FrontNames, event: Event) -> str:
    line = f"{event.kind:7} state={one_line(problem.describe(event.state))}"
    if front := fronts[event.forward]:
        line = f"{front:8} {line}"
    if event.reach:
        line += f" depth={event.reach.depth} cost={number(event.reach.cost)}"
    line += f" estimate={number(event.estimate)}"
    if event.value is not None and event.kind != "drop":  # a drop never joins the queue
        line += f" value={number(event.value)}"
    if event.kind == "meet":
        line += f" total={number(event.total)}"
    if event.expansion:
        line += f" expansion={event.expansion}"
    if event.place.line:
        line += f" line={event.place.line}"
    reason = event.reason or REASONS.get(event.kind)
    return f"{line} ({reason})" if reason else line


def tracer(problem: Problem, fronts: FrontNames, level: str, stream: TextIO) -> Callable[[Event], None]:
    def write(event: Event) -> None:
        if event.kind in LEVELS[level]:
            stream.write(trace_line(problem, fronts, event) + "\n")

    return write


class CodeTracer:
    """Prints each line as it begins, so that it stands before what it prints, and its values once it is over."""

    def __init__(self, story: Story, stream: TextIO) -> None:
        self._story = story
        self._stream = stream
        self._is_cut = False

    def __call__(self) -> None:
        story, at = self._story, len(self._story.steps) - 1
        step, callers = story.steps[at], list(story.transcript.stack(at))[1:]
        if at and not any(story.steps[each].call == story.steps[at - 1].call for each in callers[:1]):
            self._remark_on(at - 1)
        if step.kind == "line":
            self._stream.write(f"{step.line:6}  {'  ' * min(len(callers), 8)}{story.statement(at).text}\n")
        elif step.kind in ("brief", "skip") and not self._is_cut:
            self._stream.write("        (The record has reached its limit, so lines are left out here.)\n")
        self._is_cut = step.kind in ("brief", "skip")

    def finish(self) -> None:
        if self._story.steps:
            self._remark_on(len(self._story.steps) - 1)

    def _remark_on(self, at: int) -> None:
        step = self._story.steps[at]
        if step.kind in ("line", "back") and (words := remark(self._story, at)):
            self._stream.write(f"{'':12}# {f'line {step.line}: ' * (step.kind == 'back')}{words}\n")


def ending_lines(story: Story, deeds: Sequence[Deed]) -> list[str]:
    """The last lines of a trace: the line that stopped the search, and what it returned."""

    def told(word: str, at: int, words: str) -> str:
        return f"{word:8} line={story.steps[at].line}  {story.statement(at).text}" + f"  # {words}" * bool(words)

    if last_round(story):
        return [told("stop", hanging_step(story), "it was stopped while this loop went round")]
    if raised := raised_steps(story):
        return [told("stop", raised[-1], "it ended here, and returned nothing")]
    stop, end = stopping_step(story, deeds), returning_step(story)
    lines = [] if stop in (None, end) else [told("stop", stop or 0, remark(story, stop or 0))]
    if end is None:
        return [*lines, "return   None, since the function ended without a return"]
    return [*lines, told("return", end, f"returns {story.steps[end].result or 'an object of another kind'}")]

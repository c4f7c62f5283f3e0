"""The trace: one line for each event, the same on every run."""

from collections.abc import Callable
from typing import TextIO

from midway.base.text import number, one_line
from midway.judging.kind import FrontNames
from midway.pictures.events import Event
from solvers import Problem

LEVELS = {
    "meetings": {"meet"},
    "expansions": {"meet", "root", "expand", "pop"},
    "all": {"meet", "root", "expand", "pop", "add", "improve", "drop"},
}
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
    reason = event.reason or REASONS.get(event.kind)
    return f"{line} ({reason})" if reason else line


def tracer(problem: Problem, fronts: FrontNames, level: str, stream: TextIO) -> Callable[[Event], None]:
    def write(event: Event) -> None:
        if event.kind in LEVELS[level]:
            stream.write(trace_line(problem, fronts, event) + "\n")

    return write

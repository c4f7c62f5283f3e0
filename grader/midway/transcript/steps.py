"""Puts the recorder's entries together as steps. They come from the student's process, so any nonsense must be safe."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from midway.base.text import one_line
from midway.guest.recorder import Entry

STEP_KINDS = ("line", "back", "brief", "skip", "raised")  # guest/recorder.py explains them
MAX_ENTRIES = 200_000
MAX_TEXT = 130


@dataclass
class Step:
    kind: str
    call: int
    line: int
    column: int
    began: int  # the index of the step at which its statement began: its own, unless its kind is "back"
    goes_on: bool = False  # whether a later step finishes its statement
    values: list[tuple[str, str]] = field(default_factory=list)  # each operand, with what it was
    test: str = ""
    result: str = ""
    changes: dict[str, str] = field(default_factory=dict)


class Call(NamedTuple):
    function: str
    made_at: int  # the index of the caller's step, or -1


class Place(NamedTuple):
    """Where the student's code was when something happened."""

    line: int = 0
    step: int = -1  # if it is on record


class Transcript:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.calls = [Call("", -1)]  # the recorder numbers them from 1
        self.line = 0  # at which the search last acted
        self.onlookers: list[Callable[[], None]] = []  # told as each step begins
        self._latest: dict[int, int] = {}  # the index of each call's latest step
        self._entries = 0
        self._is_behind = False

    @property
    def place(self) -> Place:
        return Place(self.line, -1 if self._is_behind else len(self.steps) - 1)

    @property
    def is_whole(self) -> bool:
        """Whether it tells how the run ended. It does not if the process was ended while off the record."""
        return bool(self.steps) and self._entries <= MAX_ENTRIES and not self._is_behind

    def add(self, entry: Entry) -> None:
        self._is_behind = entry.kind == "behind"
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            return
        name, text = one_line(entry.name[:MAX_TEXT]), one_line(entry.text[:MAX_TEXT])
        if entry.kind == "call":
            self.calls.append(Call(name, self._latest.get(entry.call, -1)))
        elif entry.kind in STEP_KINDS:
            self._begin(entry)
        elif self.steps:
            self._fill_in(self.steps[-1], entry.kind, name, text)

    def stack(self, at: int) -> Iterator[int]:
        """Yields a step's index, then that of the step which made its call, and so on outward."""
        while at >= 0:
            yield at
            at = self.calls[self.steps[at].call].made_at

    def _begin(self, entry: Entry) -> None:
        at = len(self.steps)
        if not 0 < entry.call < len(self.calls):
            return
        step = Step(entry.kind, entry.call, entry.line, entry.column, at)
        if entry.kind == "back" and entry.call in self._latest:
            before = self.steps[self._latest[entry.call]]
            before.goes_on = True
            step.line, step.column, step.began = before.line, before.column, before.began
        self.steps.append(step)
        self._latest[entry.call] = at
        for onlooker in self.onlookers:
            onlooker()

    @staticmethod
    def _fill_in(step: Step, kind: str, name: str, text: str) -> None:
        if kind == "set":
            step.changes[name] = text
        elif kind == "value" and text:
            step.values.append((name, text))
        elif kind == "test":
            step.test = text
        elif kind == "result":
            step.result = text

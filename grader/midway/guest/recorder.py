"""Records what a student's code does: each line that runs, what it tests, and the variables that it changes.

The record is sent as it is made, since a process that hangs is ended. It is bounded: past its limits, the recorder
reports the variables once for each turn, and keeps the latest lines to send at the end. transcript/steps.py reads it.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import FrameType, TracebackType
from typing import Any, NamedTuple

from midway.guest.variables import text_of, variables
from solvers import CutOff

MAX_LINES = 2000  # that are recorded with their variables
MAX_TRACED_LINES = 20_000  # the same, for `-t code`
MAX_LINES_PER_TURN = 800
MAX_TURNS = 3000  # past those lines, whose variables are still reported
MAX_VALUES = 12  # for one line, which may be a comprehension
LAST_LINES = 60
SIGN_OF_LIFE = 200  # lines off the record, after which the grader is told that they still run
ENDLESS = 20_000  # lines without an expansion, after which a search that is known to hang is stopped
LOOP_WINDOW = 300  # the last of those, which are recorded in full
MAX_FRAMES = 6  # of a deep stack


class Entry(NamedTuple):
    """One report. A step begins with one of the first five kinds, and the other kinds add to the latest step.

    line     A statement begins.
    back     A statement goes on, after a call to one of the student's own functions.
    brief    A statement begins, and its variables are not recorded.
    skip     Lines were left out, and the call has got as far as this one.
    raised   An error passed through this line.
    call     A new call of the function `name`, made by the call `call`. Calls are numbered from 1.
    set      The variable `name` is now `text`, or is gone if that is "".
    value    The operand `name` was `text`.
    test     The condition was `text`: "true" or "false".
    result   The line returned `text`.
    behind   The code goes on from the latest step, off the record.
    """

    kind: str
    name: str = ""
    text: str = ""
    call: int = 0
    line: int = 0
    column: int = -1


class TimeUp(CutOff):
    """The search went too long without progress."""


class Call(NamedTuple):
    number: int
    told: dict[str, str]  # its variables, as last reported


class Hooks:
    """What the code from hooks.py calls. It does nothing while no recorder is on."""

    recorder: "Recorder | None" = None

    def line(self, line: int, column: int) -> None:
        if self.recorder:
            self.recorder.begin(sys._getframe(1), line, column)

    def each(self, line: int, column: int, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._add("test", "", "true")
            yield item
            if self.recorder:
                self.recorder.begin(sys._getframe(1), line, column)
        self._add("test", "", "false")

    def value(self, name: str, value: Any) -> Any:
        if self.recorder:
            self._add("value", name, self.recorder.quietly(text_of, value))
        return value

    def test(self, value: Any) -> bool:
        is_true = bool(value)
        self._add("test", "", "true" if is_true else "false")
        return is_true

    def result(self, value: Any) -> Any:
        if self.recorder:
            self._add("result", "", self.recorder.quietly(text_of, value))
        return value

    def _add(self, kind: str, name: str, text: str) -> None:
        if self.recorder:
            self.recorder.add(sys._getframe(2), Entry(kind, name, text))


HOOKS = Hooks()


class Recorder:
    """While it is entered, records the code of `filename`, which must have been loaded with hooks."""

    def __init__(
        self, filename: str, tell: Callable[[Entry], None], lines: int = MAX_LINES, stops_a_loop: bool = False
    ) -> None:
        self._stops_a_loop = stops_a_loop
        self._filename = filename
        self._tell = tell
        self._lines = self._lines_left = lines
        self._turns_left = MAX_TURNS
        self._in_turn = 0  # lines since the last expansion
        self._values = 0  # of the present line
        self._calls: dict[FrameType, Call] = {}
        self._frame: FrameType | None = None  # of the latest step, unless lines have been left out since
        self._unsent: deque[tuple[FrameType, list[Entry]]] = deque(maxlen=LAST_LINES)

    def __enter__(self) -> "Recorder":
        HOOKS.recorder = self
        return self

    def __exit__(self, _: object, error: BaseException | None, trace: TracebackType | None) -> None:
        HOOKS.recorder = None
        with suppress(MemoryError):
            self._finish()
            frames = []
            while trace is not None:
                frames += [(trace.tb_frame, trace.tb_lineno or 0)] * self._is_own(trace.tb_frame)
                trace = trace.tb_next
            self._report_stack("raised", frames)

    def begin(self, frame: FrameType, line: int, column: int) -> None:
        self._in_turn += 1
        self._values = 0
        if self._stops_a_loop and self._in_turn > ENDLESS:
            raise TimeUp(f"it ran {ENDLESS:,} lines without expanding a node or returning")
        is_last = self._stops_a_loop and self._in_turn > ENDLESS - LOOP_WINDOW
        if is_last or (self._lines_left > 0 and self._in_turn <= MAX_LINES_PER_TURN):
            self._lines_left -= 1
            self._catch_up(frame)
            self._report_changes(frame)
            self._step("line", frame, line, column)
        else:
            if not self._unsent or self._in_turn % SIGN_OF_LIFE == 0:
                self._leave_the_step(frame)
                self._tell(Entry("behind"))
            self._unsent.append((frame, [Entry("brief", line=line, column=column)]))

    def add(self, frame: FrameType, entry: Entry) -> None:
        self._values += entry.kind == "value"
        if entry.kind == "value" and self._values > MAX_VALUES:
            return
        if frame is not self._frame:  # it may be a lambda's or a comprehension's
            frame = next(self._own_frames(frame), frame)
        if not self._unsent:
            self._catch_up(frame)
            self._tell(entry)
            return
        if self._unsent[-1][0] is not frame:
            self._unsent.append((frame, [Entry("brief", line=frame.f_lineno)]))
        self._unsent[-1][1].append(entry)

    def mark(self, is_turn: bool) -> int:
        """Call this when the search acts. It makes the line that acted the latest step, and returns its number."""
        frame = next(self._own_frames(sys._getframe()), None)
        if frame is None:
            return 0
        if is_turn:
            self._in_turn = 0
            self._turns_left -= bool(self._unsent)
        if HOOKS.recorder is self and self._calls and (not self._unsent or (is_turn and self._turns_left >= 0)):
            self._catch_up(frame)
        return frame.f_lineno

    def _finish(self) -> None:
        """Sends the latest lines, and the variables as they ended. If it is entered again, it has its limits anew."""
        frames = [frame for frame, _ in self._unsent]
        for frame, (step, *others) in self._unsent:
            self._tell(step._replace(call=self._call(frame).number))
            for entry in others:
                self._tell(entry)
        self._unsent.clear()
        if frames:
            self._step("skip", frames[-1], step.line, step.column)
        if self._frame:
            self._report_changes(self._frame)
        self._frame, self._lines_left, self._in_turn = None, self._lines, 0

    def quietly(self, describe: Callable[[Any], Any], value: Any) -> Any:
        """A student's own container may run code when it is looked into. That is no part of the search."""
        recorder, HOOKS.recorder = HOOKS.recorder, None
        try:
            return describe(value)
        finally:
            HOOKS.recorder = recorder

    def _catch_up(self, frame: FrameType) -> None:
        """Reports how the run got from the latest step to `frame`."""
        if self._unsent:
            self._unsent.clear()
            self._report_stack("skip", self._stack(frame))
        elif frame is not self._frame:
            self._leave_the_step(frame)
            if frame in self._calls:
                self._step("back", frame)

    def _leave_the_step(self, frame: FrameType) -> None:
        """Reports what the latest step changed, unless it is still under way because it has called `frame`."""
        if self._frame and self._frame is not next(self._own_frames(frame.f_back), None):
            self._report_changes(self._frame)
        self._frame = None

    def _step(self, kind: str, frame: FrameType, line: int = 0, column: int = -1) -> None:
        self._tell(Entry(kind, call=self._call(frame).number, line=line, column=column))
        self._frame = frame

    def _report_changes(self, frame: FrameType) -> None:
        if frame is not self._frame:
            return
        told, now = self._call(frame).told, self.quietly(variables, frame)
        for name in [*now, *(name for name in told if name not in now)]:
            if told.get(name, "") != now.get(name, ""):
                told[name] = now.get(name, "")
                self._tell(Entry("set", name, told[name]))

    def _report_stack(self, kind: str, frames: list[tuple[FrameType, int]]) -> None:
        if len(frames) > MAX_FRAMES:
            frames[2 : 2 - MAX_FRAMES] = []
        for frame, line in frames:
            self._step(kind, frame, line)
            self._report_changes(frame)

    def _call(self, frame: FrameType) -> Call:
        if frame not in self._calls:
            callers = (self._calls[each].number for each in stack(frame.f_back) if each in self._calls)
            self._tell(Entry("call", frame.f_code.co_name, call=next(callers, 0)))
            self._calls[frame] = Call(len(self._calls) + 1, {})
        return self._calls[frame]

    def _stack(self, frame: FrameType) -> list[tuple[FrameType, int]]:
        return [(each, each.f_lineno) for each in self._own_frames(frame)][::-1]

    def _own_frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        return filter(self._is_own, stack(frame))

    def _is_own(self, frame: FrameType) -> bool:
        """Lambdas and comprehensions count as a part of the line that runs them."""
        code = frame.f_code
        return code.co_filename == self._filename and (code.co_name == "<module>" or code.co_name[0] != "<")


def stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back

"""Reports what the referee cannot see, with the student's line behind it. The assignment's caller makes most notes.

The submission could forge these notes, so they only ever shape the feedback, never the score.

A run is watched in one of these ways, or in one that an assignment's caller adds.

calls       The caller's notes.
lines       Also where the file is, again and again, so that the last report names a hang.
same style  An experiment: the style is the very string that the file spells out, so that `is` works on it.
"""

import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, TypeAlias

from midway.guest.proxy import Ask, Reply

Tell: TypeAlias = Callable[[str, int, bool, int], None]  # (kind, state number, forward, line)

LOOP_WINDOW = 2000  # lines run without an expansion, after which the loop among them is reported


class Witness:
    def __init__(self, filename: str, ask: Ask, tell: Tell, watch: str) -> None:
        self._filename = filename
        self._ask = ask
        self._tell = tell
        self._traces_lines = watch == "lines"
        self._reported: set[int] = set()  # since the last expansion
        self._window: list[tuple[int, int]] = []  # the depth of the call, and the line

    def __enter__(self) -> "Witness":
        if self._traces_lines:
            sys.settrace(self._trace)
        return self

    def __exit__(self, *_: object) -> None:
        if self._traces_lines:
            sys.settrace(None)

    def ask(self, number: int, forward: bool) -> Reply:
        self._reported.clear()
        self._window.clear()
        return self._ask(number, forward)

    def note(self, kind: str, number: int, forward: bool) -> None:
        self._tell(kind, number, forward, self.line())

    def _own_frames(self, frame: FrameType) -> list[FrameType]:
        return [each for each in stack(frame) if each.f_code.co_filename == self._filename]

    def line(self) -> int:
        return next((frame.f_lineno for frame in self._own_frames(sys._getframe())), 0)

    def _trace(self, frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code.co_filename != self._filename:
            return None
        if event == "line":
            self._window.append((len(self._own_frames(frame)), frame.f_lineno))
            if frame.f_lineno not in self._reported:  # before it runs, as it may never return
                self._reported.add(frame.f_lineno)
                self._tell("line", 0, True, frame.f_lineno)
            if len(self._window) == LOOP_WINDOW:  # by its second half, the lines before the loop are past
                self._tell("line", 0, True, min(self._window[LOOP_WINDOW // 2 :])[1])
                self._window.clear()
        return self._trace


def stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back

"""Ends an endless loop by counting its steps, which takes milliseconds and leaves the process alive.

The grader asks for this once a file has hung and lost its points for answers. Its expansions can still earn points,
and to wait out a hang on each of several hundred cases would take minutes.
"""

import sys
from types import FrameType
from typing import Any

from midway.guest.proxy import Ask, Reply
from midway.guest.recorder import TimeUp

STALLS = "stalls"  # the value of Task.watch that asks for it
PATIENT_STALLS = "patient stalls"  # the value of Task.watch that asks for it with a higher limit
PATIENCE = {STALLS: 1, PATIENT_STALLS: 5}  # the factor by which each of them multiplies the two limits below
LEAST_STEPS = 10_000  # bytecode instructions of the student's file, between one expansion and the next
STEPS_PER_NEIGHBOUR = 50  # more steps for each neighbour shown so far, since a right file may scan them all


class StallCounter:
    def __init__(self, filename: str, ask: Ask, patience: int) -> None:
        self._filename = filename
        self._ask = ask
        self._patience = patience
        self._allowed = self._left = patience * LEAST_STEPS

    def __enter__(self) -> "StallCounter":
        sys.settrace(self._enter_frame)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(None)

    def ask(self, number: int, forward: bool) -> Reply:
        reply = self._ask(number, forward)
        self._allowed = self._left = self._allowed + self._patience * STEPS_PER_NEIGHBOUR * len(reply)
        return reply

    def _enter_frame(self, frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_code.co_filename != self._filename:
            return None
        frame.f_trace_opcodes = True  # before Python 3.12, `while True: pass` has no event for a line
        return self._count

    def _count(self, frame: FrameType, event: str, _: Any) -> Any:
        self._left -= 1
        if self._left < 0:
            raise TimeUp(f"it took {self._allowed:,} steps without expanding a node or returning")
        return self._count

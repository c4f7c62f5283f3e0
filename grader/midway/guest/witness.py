"""Reports what the referee cannot see, with the student's line behind it. An assignment's caller may add notes.

The submission could forge these notes, so they only ever shape the feedback, never the score.

A run is watched in one of these ways, or in one that an assignment's caller adds.

calls       A note for each expansion, and the caller's notes.
code        Also the record of its lines and variables; see recorder.py.
every line  The same with a higher limit, for a trace.
loop        The same, for a run that is known to hang. It is stopped once its loop is on record.
same style  An experiment: the style is the very string that the file spells out, so that `is` works on it.
"""

from collections.abc import Callable
from typing import TypeAlias

from midway.guest.proxy import Ask, Reply
from midway.guest.recorder import MAX_LINES, MAX_TRACED_LINES, Recorder

Tell: TypeAlias = Callable[[str, int, bool, int], None]  # (kind, state number, forward, line)

CALLS, CODE, EVERY_LINE, LOOP, SAME_STYLE = "calls", "code", "every line", "loop", "same style"
RECORDED_LINES = {CODE: MAX_LINES, EVERY_LINE: MAX_TRACED_LINES, LOOP: MAX_LINES}
TURNS = ("ask", "expand", "pop")  # the kinds of note that begin a turn


class Witness:
    def __init__(self, recorder: Recorder, ask: Ask, tell: Tell) -> None:
        self._ask = ask
        self._recorder = recorder
        self._tell = tell

    def ask(self, number: int, forward: bool) -> Reply:
        self.note("ask", number, forward)
        return self._ask(number, forward)

    def note(self, kind: str, number: int, forward: bool) -> None:
        self._tell(kind, number, forward, self._recorder.mark(kind in TURNS))

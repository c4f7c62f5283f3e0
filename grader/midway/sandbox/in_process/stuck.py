"""Stops a call into an instructor's family that never returns."""

import sys
import threading
import time
from contextlib import AbstractContextManager, nullcontext
from types import FrameType

from midway.base.errors import InputError
from midway.course.rubric import Rubric
from midway.guest.recorder import stack
from midway.problems.reading import is_a_familys
from midway.sandbox.in_process.watchdog import TICK, Watchdog, is_patient

CALL_SECONDS = 30  # of the processor, so that a busy machine does not count against a family
WAITING_SECONDS = 600  # by the clock, for a call that sleeps or waits for input


def stopping_stuck_families(rubric: Rubric) -> AbstractContextManager[object]:
    """Returns a context that stops a family's stuck calls. Only the main thread can be interrupted."""
    if rubric.families and threading.current_thread() is threading.main_thread():
        return FamilyWatchdog("", lambda: None, CALL_SECONDS)
    return nullcontext()


class FamilyWatchdog(Watchdog):
    """A watchdog that times each call into a family alone, so many instances or many states need no more time."""

    def _own(self, frames: list[FrameType]) -> list[FrameType]:
        return list(filter(is_a_familys, frames))

    def _watch(self) -> None:
        main = threading.main_thread().ident or 0
        call, began, waited = None, 0.0, 0.0
        while not self._finished.wait(TICK):
            frames = list(stack(sys._current_frames().get(main)))
            own = self._own(frames)
            if not own or own[-1] is not call or any(map(is_patient, frames)):
                call, began, waited = own[-1] if own else None, time.process_time(), 0.0
                continue
            waited += TICK
            if time.process_time() - began > self.seconds:
                self._send(main, stuck(own[-1], f"{self.seconds:g} s of processor time"))
            elif waited > WAITING_SECONDS:
                self._send(main, stuck(own[-1], f"{WAITING_SECONDS:g} s"))


def stuck(call: FrameType, limit: str) -> InputError:
    name = call.f_code.co_name.replace("<module>", "the file's top level")
    return InputError(f"{name} had not finished after {limit}, so it was stopped. Look for a loop that never ends")

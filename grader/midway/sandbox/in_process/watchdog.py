"""Interrupts code in this process that has stopped making progress. It works on Windows too."""

import _thread
import math
import signal
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable
from types import FrameType
from typing import Any

from midway.guest.recorder import TimeUp, stack
from midway.judging.referee import stalled

TICK = 0.05
PATIENCE = 2  # time here is by the clock, not by the processor, so a limit is doubled
PATIENT_MODULES = ("bdb", "pydevd", "_pydev", "midway.pictures.trace")  # a debugger, or a trace waiting for its pager


class Watchdog:
    """While it is entered, raises TimeUp in `filename`'s code if `progress()` stands still for too long.

    If tracemalloc is on, it raises MemoryError once more than `max_bytes` are in use.
    """

    def __init__(self, filename: str, progress: Callable[[], object], seconds: float) -> None:
        self.seconds = seconds
        self.max_bytes = math.inf
        self.elapsed = 0.0  # in the watched file, apart from time in a debugger
        self._filename = filename
        self._progress = progress
        self._due: BaseException | None = None
        self._finished = threading.Event()

    def __enter__(self) -> "Watchdog":
        self._previous_handler = signal.signal(signal.SIGINT, self._interrupt)
        self._sleep = time.sleep
        if not hasattr(signal, "pthread_kill"):
            time.sleep = self._sleep_lightly
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finished.set()
        self._thread.join()
        time.sleep = self._sleep
        signal.signal(signal.SIGINT, self._previous_handler)

    def _sleep_lightly(self, seconds: Any, /) -> None:
        """Sleeps in short naps, because without a real signal an interruption has to wait until a sleep is over."""
        end = time.monotonic() + seconds
        self._sleep(min(seconds, TICK))
        while (left := end - time.monotonic()) > 0:
            self._sleep(min(left, TICK))

    def _watch(self) -> None:
        main = threading.main_thread().ident or 0
        last, idle = None, 0.0
        while not self._finished.wait(TICK):
            frames = list(stack(sys._current_frames().get(main)))
            if not self._own(frames) or any(map(is_patient, frames)):
                idle = 0
                continue
            self.elapsed += TICK
            now = self._progress()
            idle, last = (idle + TICK if now == last else 0), now
            if tracemalloc.get_traced_memory()[0] > self.max_bytes:
                self._send(main, MemoryError())
            elif idle > self.seconds * PATIENCE:
                self._send(main, TimeUp(stalled(self.seconds)))

    def _send(self, thread: int, error: BaseException) -> None:
        self._due = error
        if hasattr(signal, "pthread_kill"):  # only a real signal ends a sleep there
            signal.pthread_kill(thread, signal.SIGINT)
        else:
            _thread.interrupt_main()

    def _own(self, frames: list[FrameType]) -> list[FrameType]:
        return [frame for frame in frames if frame.f_code.co_filename == self._filename]

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        error, self._due = self._due, None
        if error is None:
            raise KeyboardInterrupt
        if own := self._own(list(stack(frame))):
            raise_through_handlers(own, error)


def raise_through_handlers(frames: list[FrameType], error: BaseException) -> None:
    """Raises the error, and again on the next line that runs in `frames`: the first may land in a bare `except:`."""

    def again(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            raise error
        if event == "return" and frame is frames[-1]:
            sys.settrace(None)
        return again

    for frame in frames:
        frame.f_trace = again
        sys.settrace(lambda *_: None)  # f_trace counts only while tracing is on
    raise error


def is_patient(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(PATIENT_MODULES)

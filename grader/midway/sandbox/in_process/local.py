"""Runs a submission in this process, where a debugger can reach it."""

import io
import marshal
import os
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import cache, partial

from midway.base.command import has_quit_a_debugger
from midway.guest.calling import Calls, make_calls
from midway.guest.output import Sink
from midway.guest.proxy import Reply
from midway.guest.recorder import stack
from midway.guest.rules import Rules, replaced
from midway.guest.searcher import Listeners, Searcher
from midway.guest.submission import Ending, Submission
from midway.judging.batch import Batch
from midway.judging.referee import EXITED, Referee, UnknownToken, too_slow
from midway.sandbox.in_process.watchdog import PATIENCE, Watchdog, raise_through_handlers
from solvers import CutOff

Listen = Callable[[Referee], Listeners]


class LocalRunner:
    """A Runner that runs the submission in this process.

    With `listen`, it is a replay: the search is followed, and its prints go straight to the terminal.
    """

    def __init__(self, submission: Submission, memory_mb: float, listen: Listen | None = None) -> None:
        self._memory_bytes = memory_mb * 2**20
        self.error: BaseException | None = None  # from the latest search, for a debugger
        self._searcher = Searcher(submission)
        self._listen = listen
        self._steps = 0
        self._total = self._deadline = float("inf")
        self._watchdog = Watchdog(submission.filename, lambda: self._steps, float("inf"))

    def __enter__(self) -> "LocalRunner":
        tracemalloc.start()
        self._watchdog.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._watchdog.__exit__()
        tracemalloc.stop()

    def allow(self, stall_seconds: float, total_seconds: float | None = None) -> None:
        self._watchdog.seconds = stall_seconds
        if total_seconds is not None:
            self._total = total_seconds
            self._deadline = self._watchdog.elapsed + total_seconds * PATIENCE

    def exhausted(self) -> bool:
        return self._watchdog.elapsed > self._deadline

    def forget(self) -> None:
        self._searcher.search = None

    def search(self, referee: Referee) -> Ending:
        def run() -> Ending:
            self._searcher.record = referee.record
            listeners = self._listen(referee) if self._listen else ()
            return self._searcher.run(referee.task, partial(self._ask, referee), referee.note, listeners)

        return self._attempt(run, referee.overhear)

    def call(self, batch: Batch) -> Ending:
        calls = Calls(*marshal.loads(marshal.dumps(tuple(batch.task))))  # so that sets have the order of a grade's
        self._searcher.record = batch.transcript.add
        return self._attempt(lambda: make_calls(self._searcher, calls, batch.values.extend), batch.overhear)

    def _attempt(self, task: Callable[[], Ending], overhear: Callable[[str], None]) -> Ending:
        self._steps += 1
        self.error = None
        try:
            with self._surroundings(overhear):
                return task()
        except ProcessEnded:
            return EXITED
        except BaseException as error:
            if is_the_users_doing(error) and not self._searcher.submission.has_raised(error):
                raise
            self.error = None if isinstance(error, MemoryError) else error  # its frames hold the memory
            return too_slow(self._total) if self.exhausted() else self._searcher.blame(error)

    def _ask(self, referee: Referee, number: int, forward: bool) -> Reply:
        try:
            if self.exhausted():
                raise CutOff
            reply = referee.ask(number, forward)
        except (CutOff, UnknownToken) as error:
            filename = self._searcher.submission.filename
            raise_through_handlers([f for f in stack(sys._getframe()) if f.f_code.co_filename == filename], error)
        self._steps += 1
        return reply

    @contextmanager
    def _surroundings(self, overhear: Callable[[str], None]) -> Iterator[None]:
        with ExitStack() as changes:
            changes.enter_context(replaced(os, "_exit", end_the_search))
            if not sys.gettrace():  # an editor's debugger reads files, and has threads
                changes.enter_context(enforced_rules := ExitStack())
                enforced_rules.enter_context(rules().enforced())
                hook = debugger_hook(enforced_rules.close) if self._listen else lambda *_, **__: None
                changes.enter_context(replaced(sys, "breakpointhook", hook))
            if not self._listen:
                stream = Sink(overhear).stream()
                changes.enter_context(redirect_stdout(stream))
                changes.enter_context(redirect_stderr(stream))
                changes.enter_context(replaced(sys, "stdin", io.StringIO()))
            tracemalloc.reset_peak()
            self._watchdog.max_bytes = tracemalloc.get_traced_memory()[0] + self._memory_bytes
            yield
            if tracemalloc.get_traced_memory()[1] > self._watchdog.max_bytes:
                raise MemoryError


class ProcessEnded(BaseException):
    """Raised in place of os._exit, which would end the replay too."""


def end_the_search(status: int) -> None:
    raise ProcessEnded


@cache
def rules() -> Rules:
    return Rules()


def debugger_hook(lift_the_rules: Callable[[], None]) -> Callable[..., None]:
    """Returns a replay's breakpoint() hook. A debugger reads files, so the hook lifts the rules as it starts one."""

    def start(*_: object, **__: object) -> None:
        if os.environ.get("PYTHONBREAKPOINT") != "0":
            lift_the_rules()
            import pdb

            pdb.Pdb(skip=["midway.*"]).set_trace(sys._getframe(1))

    return start


def is_the_users_doing(error: BaseException) -> bool:
    """Whether the error comes from Ctrl-C, quitting a debugger, a closed pipe or pytest's own timeout."""
    pytest = sys.modules.get("pytest")
    from_pytest = (pytest.fail.Exception, pytest.exit.Exception) if pytest else ()
    return has_quit_a_debugger(error) or isinstance(error, (KeyboardInterrupt, BrokenPipeError, *from_pytest))

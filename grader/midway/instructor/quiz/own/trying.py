"""Runs a student's file, and changed copies of it, in one sandbox."""

from midway.guest.submission import Ending, Submission
from midway.instructor.quiz.own.changes import Change
from midway.instructor.quiz.own.listing import Code
from midway.instructor.quiz.sheet import Unfit
from midway.judging.faults import LOAD_KINDS
from midway.sandbox.runner import SandboxRunner

SECONDS = 30  # of the file's time for one sheet, which only a slow or hanging file needs
MOST_LINES = 160  # that must be followed in one run
TOSSES = 8  # runs, each with other random numbers
SHUFFLES = 24  # runs, each with its sets in another order, which no student could know
BY_CHANCE = "acts by chance"


class Bench:
    def __init__(self, runner: SandboxRunner, code: Code, stall_seconds: float) -> None:
        self.runner, self.code = runner, code
        self._original = runner.submission
        self._change: Change | None = None
        runner.allow(stall_seconds, SECONDS)

    @property
    def source(self) -> bytes:
        return self._original.source

    def use(self, change: Change | None) -> None:
        """From now on, runs the file with this change, or as it was handed in."""
        if self.runner.exhausted():
            raise Unfit("is too slow")
        if change != self._change:
            own, self._change = self._original, change
            self.runner.use(Submission(self.code.changed(*change), own.filename, own.function) if change else own)


def check_it_loads(ending: Ending) -> None:
    if ending.kind in LOAD_KINDS:
        raise Unfit("does not load")

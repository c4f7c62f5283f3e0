"""A first try of a file on a few small cases, so that the live page can draw a failure before the whole check ends."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from midway.base.errors import GraderFault, InputError
from midway.grading.grade import submission_of
from midway.grading.suite import Suite
from midway.sandbox.runner import SandboxRunner
from midway.student.guide.progress import Progress, progress

STALL_SECONDS, SECONDS = 0.1, 1  # a file that needs more is left to the whole check, with its real limits


class TooSlow(Exception):
    pass


class Glance:
    """Tries a file on the sample. The sandboxes start before the save, since starting takes longer than the cases."""

    def __init__(self, suite: Suite, mode: str) -> None:
        whole = suite.assignment
        rubric = whole.rubric._replace(limits=whole.rubric.limits | {"stall_seconds": STALL_SECONDS})
        sample = {category: whole.sample(cases) for category, cases in suite.cases.items()}
        self._suite, self._mode = Suite(replace(whole, rubric=rubric), sample), mode
        self._runner = self._new_runner()

    def failure_of(self, source: bytes, before_each_task: Callable[[], None]) -> Progress | None:
        """Returns the file's progress if the sample quickly shows a failure."""
        runner, assignment, deadline = self._runner, self._suite.assignment, time.monotonic() + SECONDS

        def check_the_time() -> None:
            before_each_task()
            if runner.has_timed_out() or time.monotonic() > deadline:
                raise TooSlow

        runner.use(submission_of(source, assignment))
        runner.before_each_task = check_the_time
        try:
            with closing(runner):
                found = progress(assignment.examination(runner), self._suite)
            check_the_time()
        except (TooSlow, InputError, GraderFault):  # the whole check will tell of any error
            return None
        return found._replace(is_whole=False) if found.obstacle else None

    def get_ready(self) -> None:
        self.close()
        self._runner = self._new_runner()

    def close(self) -> None:
        self._runner.close()

    def _new_runner(self) -> SandboxRunner:
        assignment = self._suite.assignment
        runner = SandboxRunner(submission_of(b"", assignment), self._mode, assignment.rubric.limits["memory_mb"])
        runner.start_early(len(assignment.categories) + 1)  # the last one finds the example
        return runner

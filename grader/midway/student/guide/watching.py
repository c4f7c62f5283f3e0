"""Checks a file each time it is saved, and keeps the live page up to date."""

import threading
import time
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from midway.base.errors import GraderFault, InputError
from midway.base.files import read_bytes
from midway.base.text import one_line
from midway.grading.grade import started
from midway.grading.interface import Assignment
from midway.grading.suite import Suite, build_suite
from midway.guest.submission import MAX_SOURCE_BYTES
from midway.problems.family import PUBLIC_SEED
from midway.sandbox.runner import mode_at_home
from midway.student.guide.glance import Glance
from midway.student.guide.page import View, notice, progress_view
from midway.student.guide.progress import Progress, progress
from midway.student.guide.server import LiveServer
from midway.student.guide.telling import summary

LOOK_EVERY = 0.02  # seconds


class SavedAgain(Exception):
    """Raised when the file that is being checked has been saved again, so that the check is out of date."""


class WatchedFile:
    """A file that is polled for changes to its contents, since editors save in many ways and clocks can be coarse."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content: bytes | None = None  # None while it cannot be read
        self._next_look = 0.0

    def read(self) -> bytes:
        """Returns the contents once they stop changing, since an editor may be halfway through saving the file."""
        while self._content != (content := self._peek()):
            self._content = content
            time.sleep(LOOK_EVERY)
        return read_bytes(self.path, MAX_SOURCE_BYTES) if content is None else content

    def has_changed(self) -> bool:
        if time.monotonic() < self._next_look:
            return False
        if self._peek() != self._content:
            return True
        self._next_look = time.monotonic() + LOOK_EVERY
        return False

    def check_is_current(self) -> None:
        """Raises SavedAgain if the file has changed, so that a fix need not wait for the grade of an endless loop."""
        if self.has_changed():
            raise SavedAgain

    def _peek(self) -> bytes | None:
        with suppress(InputError):
            return read_bytes(self.path, MAX_SOURCE_BYTES)
        return None


def watch(path: Path, assignment: Assignment, option: str) -> None:
    """Serves the live page and checks the file at each save, until Ctrl-C."""
    with suppress(KeyboardInterrupt), LiveServer(path.name, notice("The first check is under way.")) as server:
        print(f"Watching {one_line(str(path))}. Ctrl-C ends it.\nThe page is at {server.url}", flush=True)
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()  # some browsers never return
        file, mode, suite = WatchedFile(path), mode_at_home(), build_suite(assignment, PUBLIC_SEED)
        with closing(Glance(suite, mode)) as glance:
            while True:
                server.say_checking()
                with suppress(SavedAgain):
                    if first := first_failure(glance, file):
                        server.show(progress_view(first, option), "scoring")
                    server.show(checked(file, suite, mode, option, first))
                glance.get_ready()
                while not file.has_changed():
                    time.sleep(LOOK_EVERY)


def first_failure(glance: Glance, file: WatchedFile) -> Progress | None:
    with suppress(InputError):  # the whole check will say that the file cannot be read
        return glance.failure_of(file.read(), file.check_is_current)
    return None


def checked(file: WatchedFile, suite: Suite, mode: str, option: str, first: Progress | None) -> View:
    assignment = suite.assignment
    try:
        with started(file.read(), assignment, mode, len(assignment.categories)) as runner:
            runner.before_each_task = file.check_is_current
            found = progress(assignment.examination(runner), suite)
    except (InputError, GraderFault) as error:
        print(f"error: {one_line(str(error))}", flush=True)
        return notice(f"The file could not be checked: {error}. Change it and save it to try again.")
    print(time.strftime("%H:%M:%S"), summary(found), flush=True)
    return progress_view(found.with_the_example_of(first) if first else found, option)

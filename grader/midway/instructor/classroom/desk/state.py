"""Keeps the class in memory and in step with its folder, which other runs of midway may change at any time."""

import queue
import secrets
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import Timeout

from midway.base.errors import GraderFault, InputError
from midway.instructor.classroom.folder.adjustments import sheets_in
from midway.instructor.classroom.folder.ledger import FILE
from midway.instructor.classroom.folder.log import stamp
from midway.instructor.classroom.folder.store import Store, folder_lock
from midway.instructor.classroom.marking import Given, Marking
from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.classroom.reports.publishing import Publisher
from midway.instructor.classroom.reports.readmes import Readmes
from midway.instructor.classroom.reports.summary import Summary
from solvers import ProblemError

QUIET_SECONDS = 2  # after the last request, before the reports are written
PATIENCE_SECONDS = 3  # that a request waits for a job, before it shows the progress


class Job:
    """Slow work for the main thread. `then` is the page to show when it is done."""

    def __init__(self, title: str, work: Callable[[], object], then: str = "") -> None:
        self.id, self.title, self.work, self.then = secrets.token_hex(6), title, work, then
        self.done, self.error = threading.Event(), ""


class Desk:
    readmes: Readmes  # which are too slow to search for each page
    _view: Overview
    _published: int  # how many decisions the folder's reports have

    def __init__(self, root: Path, marker: str, mode: str) -> None:
        self.root, self.marker, self.mode = root, marker, mode
        self.jobs: dict[str, Job] = {}
        self.trouble = ""  # why the folder cannot be read or written now
        self.loading: Marking | None = None
        self._queue = queue.SimpleQueue[Job]()
        self._mutex, self._last_request = threading.RLock(), 0.0
        self._catching_up: Job | None = None
        self._inputs: object = None
        self._saved: object = None
        with folder_lock(root):
            self._load(Given(mode))
            self._publish()

    @property
    def marking(self) -> Marking:
        return self._view.marking

    def view(self) -> Overview:
        """Returns the class as it is now. If grading holds that up for long, it returns the class as it last was."""
        self._last_request = time.monotonic()
        if not self._refresh() or self._has_changed():
            with self._mutex:
                if self._catching_up is None or self._catching_up.done.is_set():
                    is_idle = self.running is None
                    self._catching_up = self.start(Job("Bringing the marks up to date", self._catch_up))
                else:
                    is_idle = False
            self._catching_up.done.wait(PATIENCE_SECONDS if is_idle else 0)
        return self._view

    @contextmanager
    def deciding(self) -> Iterator[Marking]:
        """Yields the class with every decision that any log has. No other request decides meanwhile."""
        with self._mutex:
            self.marking.read_logs()
            yield self.marking

    @property
    def running(self) -> Job | None:
        return next((job for job in list(self.jobs.values()) if not job.done.is_set()), None)

    def start(self, job: Job) -> Job:
        self.jobs[job.id] = job
        self._queue.put(job)
        return job

    def work(self) -> None:
        """Does the jobs until it is interrupted, and writes the reports whenever the marker pauses."""
        while True:
            try:
                job = self._queue.get(timeout=0.25)
            except queue.Empty:
                if time.monotonic() - self._last_request > QUIET_SECONDS and not self.trouble:
                    self.write_reports()
                continue
            job.error = attempt(job.work)
            job.done.set()

    def write_reports(self) -> None:
        def write() -> None:
            self._catch_up()
            if self._is_unpublished():
                with suppress(Timeout), folder_lock(self.root).acquire(timeout=0):
                    if self._saved == stamp(self.root / FILE):  # or else another run's work would be overwritten
                        self._publish()

        self.trouble = attempt(write) or self.trouble

    def take_in(self, given: Given) -> Summary:
        """Does what `midway class` does with a download or an export, short of writing an upload."""
        with folder_lock(self.root):
            self._load(given)
            return self._publish()

    def publish(self) -> Summary:
        """Writes the reports now, and returns what `midway class` would say."""
        with folder_lock(self.root):
            if self._saved != stamp(self.root / FILE):
                self._load(Given(self.mode))
            self._reckon()
            return self._publish()

    def write_upload(self, is_as_shown: Callable[[Overview], bool]) -> Summary:
        with folder_lock(self.root):
            self._reckon()
            if self._saved != stamp(self.root / FILE) or not is_as_shown(self._view):
                raise InputError("something has changed since the page was shown, so no upload was written. Look again")
            return self._publish(with_upload=True)

    def _refresh(self) -> bool:
        """Brings the marks up to date with the logs, unless a file must be graded first. Returns whether it did."""
        with self.deciding() as marking:
            if self._view.term is not marking.term:
                if marking.needs_grading():
                    return False
                self._view = Overview(marking, marking.reckon())
            return True

    def _reckon(self) -> None:
        while not self._refresh():
            self.marking.reckon()

    def _catch_up(self) -> None:
        if self._has_changed():
            with suppress(Timeout), folder_lock(self.root).acquire(timeout=0):  # a run that is going will end
                self._inputs = self._stamps()
                self.trouble = attempt(lambda: self._load(Given(self.mode)))
        self._reckon()

    def _stamps(self) -> object:
        rubric = self.marking.ledger.rubric.path
        return [
            (path, stamp(path))
            for path in (self.root / FILE, self.root / rubric, *sheets_in(self.root))
            if path.is_file()
        ]

    def _has_changed(self) -> bool:
        return self._inputs != self._stamps()

    def _is_unpublished(self) -> bool:
        marking = self.marking
        is_regraded = marking.grader.conditions != marking.ledger.conditions
        return is_regraded or len(self._view.term.decisions) != self._published

    def _load(self, given: Given) -> None:
        """Reads the folder afresh. The caller holds its lock."""
        saved, sheets = stamp(self.root / FILE), [(path, stamp(path)) for path in sheets_in(self.root)]
        self.loading = marking = Marking(Store(self.root, None), given)
        published = len(marking.ledger.decisions)
        if given.input:
            marking.save()  # so that the hand-ins outlast a grading that is cut off
            saved = stamp(self.root / FILE)
        view = Overview(marking, marking.reckon())
        self.readmes = view.readmes
        with self._mutex:
            self._view, self._saved, self._published, self.trouble = view, saved, published, ""
            self._inputs = self._stamps() if sheets == [(path, stamp(path)) for path in sheets_in(self.root)] else None
        self._reckon()

    def _publish(self, with_upload: bool = False) -> Summary:
        """Writes the folder's reports. The caller holds its lock."""
        view, told, was_current = self._view, [], not self._has_changed()
        try:
            view.marking.save()
            Publisher(view).publish(lambda summary, index: told.append(summary), with_upload)
        finally:
            self._saved = stamp(self.root / FILE)
            self._inputs = self._stamps() if was_current else None
        with self._mutex:
            view.marking.has_fresh_export &= not with_upload
            self._published, self._view = len(view.term.decisions), Overview(view.marking, self._view.reckoning)
        self.readmes = view.readmes
        return told[0]


def attempt(work: Callable[[], object]) -> str:
    """Does the work, and returns why it failed, or "". The desk goes on whatever happens, since pages are open."""
    try:
        work()
    except (InputError, ProblemError, GraderFault, OSError) as error:
        return str(error)
    except Exception as error:
        traceback.print_exc()
        return f"a fault of midway's own ({type(error).__name__}). The terminal has the details"
    return ""

"""The output folder: its lock, its ledger, and the care not to overwrite anybody's work."""

import json
import re
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from cattrs.errors import BaseValidationError
from filelock import BaseFileLock, FileLock, Timeout

from midway.base.errors import InputError
from midway.base.files import digest, write_whole
from midway.instructor.classroom.folder.ledger import FILE, FORMAT, Ledger, ledger_bytes, ledger_from
from midway.instructor.classroom.folder.migrations import migrated
from midway.instructor.classroom.folder.saved import Saved

UPLOADS = ("gradebook.csv", "feedback.zip")


class Store:
    """An output folder that this process has locked."""

    def __init__(self, root: Path, rubric: Path | None) -> None:
        """Loads the folder's ledger. `rubric` is the one that this run was given, which a migration may need."""
        self.root = root
        self.saved = Saved(root)
        self.ledger = self._load(rubric)
        self.diverted: dict[str, str] = {}  # from each name that held somebody's work to the name used instead
        self._current: set[str] = set()
        # Each write is noted here first, so that what a killed run wrote does not look like an edit.
        self._journal = self.saved.folder / "journal"
        notes = self._journal.read_text("utf-8", "replace") if self._journal.exists() else ""
        for written, name in re.findall(r"^(\w{64}) (.+)$", notes, re.M):
            self.ledger.written.setdefault(name, []).append(written)

    def _load(self, rubric: Path | None) -> Ledger:
        path = self.root / FILE
        if not path.exists():
            return Ledger(secrets.randbits(128))
        try:
            data = json.loads(path.read_bytes())
            if data["format"] <= FORMAT:
                return ledger_from(data) if data["format"] == FORMAT else migrated(data, self.root, rubric)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, BaseValidationError):
            raise InputError(f"{path} is damaged. Restore it, or choose another --out") from None
        raise InputError(f"{self.root} was written by a later midway. Upgrade, or choose another --out")

    def save(self) -> None:
        write_whole(self.root / FILE, ledger_bytes(self.ledger), self.saved.scratch)
        self._journal.unlink(missing_ok=True)

    def is_foreign(self, name: str) -> bool:
        """Returns whether the folder has something under this name that midway did not write."""
        path = self.root / name
        if path.is_file() and not path.is_symlink():
            return digest(path.read_bytes()) not in self.ledger.written.get(name, [])
        return path.is_symlink() or path.exists()

    def is_an_upload(self, path: Path) -> bool:
        """Returns whether the path is that of an upload in this folder, as midway wrote it."""
        return (
            path.resolve().parent == self.root.resolve()
            and path.name in self.uploads()
            and not self.is_foreign(path.name)
        )

    def uploads(self) -> list[str]:
        """Returns the names of the uploads that midway has written and not removed."""
        return [name for name in self.ledger.written if name.replace(".new", "") in UPLOADS]

    def write(self, name: str, content: bytes) -> str:
        """Writes a file, under a .new name if the file there is somebody's work. Returns the name used."""
        used, ending = name, PurePosixPath(name).suffix
        while self.is_foreign(used):
            if (self.root / used).is_file() and (self.root / used).read_bytes() == content:
                break
            used = used.removesuffix(ending) + ".new" + ending
        else:
            with self._journal.open("a", encoding="utf-8") as journal:
                journal.write(f"\n{digest(content)} {used}")
            write_whole(self.root / used, content, self.saved.scratch)
            self.ledger.written[used] = [digest(content)]
        self._current.add(used)
        if used != name:
            self.diverted[name] = used
        return used

    def remove_stale(self, is_still_true: Callable[[str], bool]) -> None:
        """Removes what an earlier run wrote and this one did not."""
        self.remove([name for name in self.ledger.written if name not in self._current and not is_still_true(name)])
        self._current = set()

    def remove(self, names: list[str]) -> None:
        """Removes the files of these names, except any that somebody has edited."""
        for name in names:
            path = self.root / name
            if path.is_file() and not self.is_foreign(name) and path.resolve().is_relative_to(self.root.resolve()):
                path.unlink()
                with suppress(OSError):
                    path.parent.rmdir()
            if not path.exists():
                del self.ledger.written[name]


def check_is_a_class(root: Path) -> None:
    if not (root / FILE).is_file():
        raise InputError(f"{root} has no {FILE}. Give the --out folder of midway class")


def folder_lock(root: Path) -> BaseFileLock:
    """Returns the lock of whoever writes the folder. It ends with its process, so a killed run leaves none."""
    Saved(root).scratch.mkdir(parents=True, exist_ok=True)
    return FileLock(Saved(root).folder / "writing.lock")


@contextmanager
def locked(root: Path, rubric: Path | None = None) -> Iterator[Store]:
    """Waits until nobody else is writing the folder, locks it and yields its Store."""
    lock = folder_lock(root)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        print(f"Waiting for another run of midway to finish with {root}.", file=sys.stderr, flush=True)
        lock.acquire()
    try:
        for leftover in Saved(root).scratch.glob("*.partial"):
            leftover.unlink(missing_ok=True)
        yield Store(root, rubric)
    finally:
        lock.release()


@contextmanager
def only_run(root: Path) -> Iterator[None]:
    """Refuses a second `midway class` on the folder. A new folder is removed again if its input was refused."""
    saved, is_new = Saved(root), not root.exists()
    saved.scratch.mkdir(parents=True, exist_ok=True)
    lock = FileLock(saved.folder / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(f"{root} is locked: another run of midway is using it. Wait for that one to end") from None
    try:
        yield
    finally:
        lock.release()
        if is_new and not (root / FILE).exists():
            shutil.rmtree(saved.folder, ignore_errors=True)
            with suppress(OSError):
                root.rmdir()

"""What a site's module provides. It overrides only what its site has."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from midway.classroom.handins import HandIn, Stamp
from midway.classroom.names import Identity
from midway.classroom.sheet import MAX_BYTES, Sheet
from midway.classroom.sites.gradebook import Gradebook, Parcel, Upload
from midway.errors import InputError
from midway.files import read_bytes
from midway.handin.listing import File


class Claim(NamedTuple):
    """What a name at the students' level of a download says."""

    sender: Identity
    file: str = ""  # the student's own name for it, unless it is a folder of theirs
    stamp: Stamp = Stamp()
    upload: int = 0


class Clues(NamedTuple):
    """What helps to read a download."""

    senders: list[Identity]  # of the earlier downloads
    book: Gradebook | None = None
    site: str | None = None  # --site
    level: int | None = None  # --level


class Export:
    """A file that was given as the gradebook."""

    def __init__(self, path: Path) -> None:
        self.path, self.content = path, read_bytes(path, MAX_BYTES)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.path)

    def unsupported(self, kind: str) -> InputError:
        return InputError(f"{self.path} is {kind}, which midway cannot fill. Leave out --gradebook, and use grades.csv")


class Wanted(NamedTuple):
    """What tells which column of a gradebook is the assignment's."""

    title: str
    total: float
    column: str = ""  # --column
    last_used: str = ""


class Feedback(NamedTuple):
    """For one person who has a mark."""

    parcel: Parcel
    handins: list[HandIn]
    page: bytes
    code: Callable[[], tuple[str, bytes]]  # the file that was graded: what to call it, and its content
    graded: str  # that file's digest; "" if there is none
    text: Callable[[bool], str]  # with what is personal, or only with the autograder's report


class Site:
    name = ""
    has_folders = True  # or else its download holds only files

    def recognises(self, name: str) -> bool:
        """Whether a file or folder of that name is a student's in this site's download."""
        return False

    def check(self, files: list[File]) -> None:
        """Refuses a download that is this site's and cannot be read."""

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        """By the first part of each path. Every one of these is recognised."""
        return {}

    def trace(self, sender: Identity, uploads: list[int]) -> str:
        """For a hand-in whose sender is hidden; see HandIn."""
        return ""

    def read_gradebook(self, export: Export, wanted: Wanted) -> Gradebook | None:
        """None if it is not this site's."""
        return None

    def table(self, parcels: list[Parcel], book: Gradebook | None, wanted: Wanted) -> Upload | None:
        """A file for the site's import that needs no export."""
        return None

    def feedback_zip(self, everybody: list[Feedback], book: Gradebook | None, main_file: str) -> Upload | None:
        return None

"""What a site's module provides. It overrides only what its site has."""

from collections.abc import Callable
from typing import NamedTuple

from midway.instructor.classroom.sheet import Sheet
from midway.instructor.classroom.sites.gradebook import Gradebook, Parcel, Upload
from midway.instructor.handins.history import HandIn, Stamp
from midway.instructor.handins.listing import File
from midway.instructor.names import Identity


class Claim(NamedTuple):
    """What a name at the students' level of a download says."""

    submitter: Identity
    file: str = ""  # the student's own name for it, unless it is a folder of theirs
    stamp: Stamp = Stamp()
    upload: int = 0
    partners: tuple[Identity, ...] = ()  # who handed it in with the submitter


class Clues(NamedTuple):
    """What helps to read a download."""

    submitters: list[Identity]  # of the earlier downloads
    book: Gradebook | None = None
    site: str | None = None  # --site
    level: int | None = None  # --level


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
    own_files: tuple[str, ...] = ()  # which it puts beside the students'

    def recognises(self, name: str) -> bool:
        """Whether a file or folder of that name is a student's in this site's download."""
        return False

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        """By the first part of each path, for those of the files that are this site's."""
        return {}

    def trace(self, submitter: Identity, uploads: list[int]) -> str:
        """For a hand-in whose submitter is hidden; see HandIn."""
        return ""

    def read_gradebook(self, sheet: Sheet, wanted: Wanted) -> Gradebook | None:
        """None if it is not this site's."""
        return None

    def table(self, parcels: list[Parcel], book: Gradebook | None, wanted: Wanted) -> Upload | None:
        """A file for the site's import that needs no export."""
        return None

    def feedback_zip(self, everybody: list[Feedback], book: Gradebook | None, main_file: str) -> Upload | None:
        return None

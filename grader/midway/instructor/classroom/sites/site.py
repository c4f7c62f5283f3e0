"""The interface that each course site implements. A subclass of Site overrides only what its site has."""

from collections.abc import Callable
from typing import NamedTuple

from midway.instructor.classroom.sheet import Sheet
from midway.instructor.classroom.sites.gradebook import Gradebook, Parcel, Upload
from midway.instructor.handins.history import HandIn, Stamp
from midway.instructor.handins.listing import File
from midway.instructor.names import Identity


class Claim(NamedTuple):
    """What a file's or folder's name, at the students' level of a download, says about who handed it in and when."""

    submitter: Identity
    file: str = ""  # the student's own name for it, unless it is a folder of theirs
    stamp: Stamp = Stamp()
    upload: int = 0
    partners: tuple[Identity, ...] = ()  # who handed it in with the submitter
    score: float | None = None  # on a site that grades


class Clues(NamedTuple):
    """What is already known that helps to read a download."""

    submitters: list[Identity]  # of the earlier downloads
    book: Gradebook | None = None
    site: str | None = None  # --site
    level: int | None = None  # --level


class Wanted(NamedTuple):
    """The facts by which the assignment's column is found in a gradebook."""

    title: str
    column: str = ""  # --column
    last_used: str = ""


class Feedback(NamedTuple):
    """The feedback to return to one person who has a mark."""

    parcel: Parcel
    handins: list[HandIn]
    page: bytes
    code: Callable[[], tuple[str, bytes]]  # the file that was graded: what to call it, and its content
    graded: str  # that file's digest; "" if there is none
    text: Callable[[bool], str]  # given True, with the mark and comment; given False, without them


class Site:
    name = ""
    has_folders = True  # false if its download holds only files
    own_files: tuple[str, ...] = ()  # the files that the site puts beside the students'

    def recognises(self, name: str) -> bool:
        """Whether a file or folder of that name is a student's in this site's download."""
        return False

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        """Returns a Claim for each of this site's files and folders, keyed by the first part of the path."""
        return {}

    def trace(self, submitter: Identity, uploads: list[int]) -> str:
        """Returns HandIn.trace for a hand-in whose submitter is hidden, or else ""."""
        return ""

    def read_gradebook(self, sheet: Sheet, wanted: Wanted) -> Gradebook | None:
        """Reads the sheet as this site's gradebook, or returns None if it is not one."""
        return None

    def feedback_zip(self, everybody: list[Feedback], book: Gradebook | None, main_file: str) -> Upload | None:
        return None

"""Looks through all that one student handed in, for the readme and for whatever could be the work."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from midway import PACKAGE
from midway.assignment import Assignment, Part
from midway.classroom.entries import MB, UNLISTED, Entry, Refused, zip_entries
from midway.classroom.notebook import notebook_code
from midway.guest.submission import MAX_SOURCE_BYTES

MAX_ZIP_DEPTH = 3
MAX_ZIP_BYTES = 100 * MB  # all of one student's zips together, as are the next two
MAX_ZIP_ENTRIES = 50_000
MAX_ZIP_UNPACKED = 1000 * MB
MAX_CANDIDATES = 100
MAX_SEARCHED = 500  # files of other names, in which the function is looked for
MAX_PARSED_BYTES = 100_000  # outside the sandbox; a syntax tree can take hundreds of times the memory
MAX_DOCUMENT_BYTES = 10 * MB  # a readme or a notebook

COPY = re.compile(r"(-| ?\()([0-9]{1,3})\)?$")  # as Canvas and browsers number a second file of one name
README = re.compile(r"(.*[-_ ])?read[-_ ]?me([-_ (].*)?(\.\w+)*", re.I | re.S)
KIT_FOLDER = re.compile(r"(^|/)(demos/shortcuts|grader/midway|starter/driver)/")  # these have functions of their own
KIT_README = PACKAGE / "publish/templates/student/README.md"
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")


class Candidate(NamedTuple):
    """A file that could be the work, or could hold it.

    named     It has the name that the assignment asks for.
    script    Another Python file that defines the function.
    stub      Either of those, with no work in it.
    notebook  Its digest is that of its code.
    foreign   A text file that defines the function, or an archive other than a zip.
    sealed    A zip, a folder or a Python file that cannot be looked into.
    """

    name: str
    kind: str
    digest: str = ""  # empty if there is trouble
    trouble: str = ""
    attempt: str = ""  # these four are the Entry's
    upload: int = 0
    late: bool = False
    origin: str = ""


class ChallengeFile(NamedTuple):
    source: bytes
    attempt: str
    upload: int


class Handin:
    """A student's files, with those inside zips listed too."""

    def __init__(self, entries: list[Entry], assignment: Assignment) -> None:
        self._part, *self._other_parts = assignment.parts
        self._challenge = assignment.parts[-1]
        function = re.escape(self._part.function).encode()
        self._defines = re.compile(rb"(^|\r|\xef\xbb\xbf)(def\s+%b\s*\(|%b *=)" % (function, function), re.M)
        self.files: list[Entry] = []
        self._sealed: list[Candidate] = []
        self._bytes = self._entries = 0
        self._add(entries, 0)

    def _add(self, entries: list[Entry], depth: int) -> None:
        for entry in (entry for entry in entries if entry.open):
            self.files.append(entry)
            try:
                if entry.parts[-1] == UNLISTED:
                    entry.read(0)
                elif suffix(entry.name) == ".zip":
                    self._add(self._inside(entry, depth), depth + 1)
            except Refused as reason:
                self._sealed.append(candidate(entry, "sealed", trouble=str(reason)))

    def _inside(self, entry: Entry, depth: int) -> list[Entry]:
        if depth == MAX_ZIP_DEPTH:
            raise Refused(f"{entry.name} is past the nesting limit of {MAX_ZIP_DEPTH} zips")
        if self._bytes > MAX_ZIP_BYTES:
            raise Refused(f"{entry.name} is past the limit of {MAX_ZIP_BYTES // MB} MB for a student's zips")
        self._bytes += MAX_ZIP_BYTES  # stays charged if the read is refused
        content = entry.read(MAX_ZIP_BYTES)
        self._bytes += len(content) - MAX_ZIP_BYTES
        self._entries += content.count(b"PK\x01\x02")  # each entry has this mark; counting is quicker than parsing
        if self._entries > MAX_ZIP_ENTRIES:
            raise Refused(f"{entry.name} is past the limit of {MAX_ZIP_ENTRIES:,} files in a student's zips")
        inside = zip_entries(io.BytesIO(content), entry.name, MAX_ZIP_ENTRIES, MAX_ZIP_UNPACKED)
        return [entry._replace(parts=entry.parts + inner.parts, open=inner.open) for inner in inside]

    def candidates(self, keep: Callable[[bytes], str]) -> list[Candidate]:
        """`keep` is given the code of each, and returns its digest."""
        found: list[Candidate] = []
        for each in self._search(keep):
            found.append(each)
            if len(found) > MAX_CANDIDATES:
                trouble = f"more than the limit of {MAX_CANDIDATES} files could be the work"
                return [Candidate(UNLISTED, "sealed", trouble=trouble)]
        return found + self._sealed[:MAX_CANDIDATES]

    def _search(self, keep: Callable[[bytes], str]) -> Iterator[Candidate]:
        searched = 0
        for entry in sorted(self.files, key=lambda entry: (len(entry.parts), entry.parts)):
            kind = self._kind_by_name(entry)
            if suffix(entry.name) in OTHER_ARCHIVES:
                yield candidate(entry, "foreign", trouble=f"{entry.name} is an archive other than a zip")
            elif kind in ("script", "foreign") and (searched := searched + 1) > MAX_SEARCHED:
                if searched == MAX_SEARCHED + 1:
                    yield candidate(entry, "sealed", trouble=f"only the limit of {MAX_SEARCHED} files was searched")
            elif kind and (found := self._examine(entry, kind, keep)):
                yield found

    def _kind_by_name(self, entry: Entry) -> str:
        name = entry.parts[-1].lower()
        if is_named_for(self._part, name):
            return "named"
        if KIT_FOLDER.search(entry.name) or any(name.startswith(part.name.lower()) for part in self._other_parts):
            return ""
        if name.endswith((".py", ".py.txt")):
            return "script"
        if name.endswith(".ipynb"):
            return "notebook"
        return "foreign" if suffix(name) in ("", ".txt") and name != UNLISTED and not README.fullmatch(name) else ""

    def _examine(self, entry: Entry, kind: str, keep: Callable[[bytes], str]) -> Candidate | None:
        try:
            source = code_in(entry)
        except Refused as reason:
            kind = "sealed" if kind == "script" else kind
            return None if kind == "foreign" else candidate(entry, kind, trouble=str(reason))
        if kind in ("script", "foreign") and not self._defines.search(source):
            return None
        is_stub = kind != "notebook" and len(source) <= MAX_PARSED_BYTES and self._part.is_stub(source)
        return candidate(entry, "stub" if is_stub else kind, keep(source))

    def entry(self) -> ChallengeFile | None:
        """The latest entry to the challenge that is more than the stub."""

        def lateness(entry: Entry) -> tuple[object, ...]:
            return entry.attempt, entry.upload, -len(entry.parts), uncopied(entry.parts[-1])[1]

        named = [entry for entry in self.files if is_named_for(self._challenge, entry.parts[-1])]
        own = [entry for entry in named if not KIT_FOLDER.search(entry.name) and entry.parts[-2:-1] != ("demos",)]
        for entry in sorted(own, key=lateness, reverse=True)[:MAX_CANDIDATES]:
            try:
                source = entry.read(MAX_SOURCE_BYTES)
            except Refused as reason:  # judged as a file that does not load, so that the student is told why
                source = f"raise ValueError({str(reason)!r})".encode(errors="replace")
            if len(source) > MAX_PARSED_BYTES or not self._challenge.is_stub(source):
                return ChallengeFile(source, entry.attempt, entry.upload)
        return None

    def readme(self) -> tuple[str, bytes] | None:
        """The latest one's name and content. The kit's own README.md does not count."""
        found = [entry for entry in self.files if README.fullmatch(entry.parts[-1])]
        for entry in sorted(found, key=lambda e: (e.attempt, e.upload, -len(e.parts)), reverse=True)[:MAX_CANDIDATES]:
            try:
                content = entry.read(MAX_DOCUMENT_BYTES)
            except Refused as reason:
                return "readme", str(reason).encode(errors="replace")
            if content.split() != KIT_README.read_bytes().split():
                return entry.parts[-1], content
        return None

    def listing(self) -> str:
        return listing([entry.name for entry in self.files])


def candidate(entry: Entry, kind: str, digest: str = "", trouble: str = "") -> Candidate:
    return Candidate(entry.name, kind, digest, trouble, entry.attempt, entry.upload, entry.late, entry.origin)


def code_in(entry: Entry) -> bytes:
    if suffix(entry.name) != ".ipynb":
        return entry.read(MAX_SOURCE_BYTES)
    code = notebook_code(entry.name, entry.read(MAX_DOCUMENT_BYTES))
    if len(code) > MAX_SOURCE_BYTES:
        raise Refused(f"the code in {entry.name} is larger than the limit of {MAX_SOURCE_BYTES // MB} MB")
    return code


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def uncopied(name: str) -> tuple[str, list[int]]:
    """Hw (1)-2.py is hw.py, with the copy numbers 1 and 2."""
    name, ending = name[-255:], suffix(name)  # only a zip can hold a longer one
    stem, numbers = name.lower().removesuffix(ending).removesuffix(ending), list[int]()  # Windows hides the first
    while match := COPY.search(stem):
        stem, numbers = stem[: match.start()], [int(match[2]), *numbers]
    return stem + ending, numbers


def is_named_for(part: Part, name: str) -> bool:
    return uncopied(name)[0] == part.file.lower()


def names_of(file: Candidate) -> list[str]:
    """Ever more exact: among the student's files, in the download, and among all the versions of that name."""
    inside = re.split(r"(?i)\.zip(?=/)", file.name, maxsplit=1)[1:]
    in_download = "".join([file.origin, *inside]) if file.origin else file.name
    return [file.name, in_download, f"{in_download}@{file.digest[:6]}"]


def spellings(files: list[Candidate]) -> list[str]:
    """The plainest names that tell them apart. Two attempts or downloads may hold files of one name."""
    counts = Counter(name for file in files for name in set(names_of(file)))
    return [min(names_of(file), key=counts.__getitem__) for file in files]


def listing(names: list[str]) -> str:
    return ", ".join(name[:200] for name in names[:8]) + ", ..." * (len(names) > 8)

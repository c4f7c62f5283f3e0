"""Looks through all that one student handed in, for the readme and for whatever could be the work."""

import io
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from midway.base.files import digest
from midway.course.rubric import ASSIGNMENTS
from midway.grading.interface import Assignment, Part
from midway.guest.submission import MAX_SOURCE_BYTES
from midway.instructor.handins.listing import MB, UNLISTED, File, Refused, zip_files
from midway.instructor.handins.notebook import notebook_code
from midway.instructor.handins.readme import kit_readme

MAX_ZIP_DEPTH = 3
MAX_ZIP_BYTES = 100 * MB  # all of one student's zips together, as are the next two
MAX_ZIP_FILES = 50_000
MAX_ZIP_UNPACKED = 1000 * MB
MAX_FINDS = 100
MAX_SEARCHED = 500  # files of other names, in which the function is looked for
MAX_PARSED_BYTES = 100_000  # outside the sandbox; a syntax tree can take hundreds of times the memory
MAX_DOCUMENT_BYTES = 10 * MB  # a readme or a notebook

COPY = re.compile(r"(-| ?\()([0-9]{1,3})\)?$")  # as Canvas and browsers number a second file of one name
README = re.compile(r"(.*[-_ ])?read[-_ ]?me([-_ (].*)?(\.\w+)*", re.I | re.S)
KIT_FOLDER = re.compile(r"(^|/)(demos/shortcuts|grader/midway|starter/driver)/")  # these have functions of their own
OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")


class Find(NamedTuple):
    """A file that could be the work, or could hold it.

    named     It has the name that the assignment asks for.
    script    Another Python file that defines the function.
    stub      Either of those, with no work in it.
    notebook  A Jupyter notebook. Its digest is that of its code.
    foreign   A text file that defines the function, or an archive other than a zip.
    sealed    A zip, a folder or a Python file that cannot be looked into.
    """

    name: str
    kind: str
    digest: str = ""  # empty if there is trouble
    trouble: str = ""
    upload: int = 0  # this and `origin` are copied from the File
    origin: str = ""
    wording: str = ""  # see text_digest


def text_digest(source: bytes) -> str:
    """Returns a digest of the code that ignores a BOM, the kind of line ends and white space at the end."""
    return digest(b"\n".join(source.removeprefix(BOM_UTF8).rstrip().splitlines()))


class EntryFile(NamedTuple):
    file: File
    source: bytes


class Search:
    """Searches one student's files, and those inside their zips, for the work, the entry and the readme."""

    def __init__(self, files: list[File], assignment: Assignment) -> None:
        self._part, *self._other_parts = assignment.parts
        self._assignment = assignment
        function = re.escape(self._part.function).encode()
        self._defines = re.compile(rb"(^|\r|\xef\xbb\xbf)(def\s+%b\s*\(|%b *=)" % (function, function), re.M)
        self.files: list[File] = []
        self._sealed: list[Find] = []
        self._bytes = self._files = 0
        self._add(files, 0)

    def _add(self, files: list[File], depth: int) -> None:
        for file in (file for file in files if file.open):
            self.files.append(file)
            try:
                if file.parts[-1] == UNLISTED:
                    file.read(0)
                elif suffix(file.name) == ".zip":
                    self._add(self._inside(file, depth), depth + 1)
            except Refused as reason:
                self._sealed.append(find(file, "sealed", trouble=str(reason)))

    def _inside(self, file: File, depth: int) -> list[File]:
        if depth == MAX_ZIP_DEPTH:
            raise Refused(f"{file.name} is past the nesting limit of {MAX_ZIP_DEPTH} zips")
        if self._bytes > MAX_ZIP_BYTES:
            raise Refused(f"{file.name} is past the limit of {MAX_ZIP_BYTES // MB} MB for a student's zips")
        self._bytes += MAX_ZIP_BYTES  # stays charged if the read is refused
        content = file.read(MAX_ZIP_BYTES)
        self._bytes += len(content) - MAX_ZIP_BYTES
        self._files += content.count(b"PK\x01\x02")  # each file has this mark; counting is quicker than parsing
        if self._files > MAX_ZIP_FILES:
            raise Refused(f"{file.name} is past the limit of {MAX_ZIP_FILES:,} files in a student's zips")
        inside = zip_files(io.BytesIO(content), file.name, MAX_ZIP_FILES, MAX_ZIP_UNPACKED)
        return [file._replace(parts=file.parts + inner.parts, open=inner.open) for inner in inside]

    def finds(self, keep: Callable[[bytes], str]) -> list[Find]:
        """Returns the files that could be the work. `keep` is given the code of each, and returns its digest."""
        found: list[Find] = []
        for each in self._search(keep):
            found.append(each)
            if len(found) > MAX_FINDS:
                trouble = f"more than the limit of {MAX_FINDS} files could be the work"
                return [Find(UNLISTED, "sealed", trouble=trouble)]
        return found + self._sealed[:MAX_FINDS]

    def _search(self, keep: Callable[[bytes], str]) -> Iterator[Find]:
        searched = 0
        for file in sorted(self.files, key=lambda file: (len(file.parts), file.parts)):
            kind = self._kind_by_name(file)
            if suffix(file.name) in OTHER_ARCHIVES:
                yield find(file, "foreign", trouble=f"{file.name} is an archive other than a zip")
            elif kind in ("script", "foreign") and (searched := searched + 1) > MAX_SEARCHED:
                if searched == MAX_SEARCHED + 1:
                    yield find(file, "sealed", trouble=f"only the limit of {MAX_SEARCHED} files was searched")
            elif kind and (found := self._examine(file, kind, keep)):
                yield found

    def _kind_by_name(self, file: File) -> str:
        name = file.parts[-1].lower()
        if is_named_for(self._part, name):
            return "named"
        if KIT_FOLDER.search(file.name) or any(name.startswith(part.name.lower()) for part in self._other_parts):
            return ""
        if uncopied(name)[0].removesuffix(".py") in ASSIGNMENTS and suffix(name):  # another week's work
            return ""
        if name.endswith((".py", ".py.txt")):
            return "script"
        if name.endswith(".ipynb"):
            return "notebook"
        return "foreign" if suffix(name) in ("", ".txt") and name != UNLISTED and not README.fullmatch(name) else ""

    def _examine(self, file: File, kind: str, keep: Callable[[bytes], str]) -> Find | None:
        try:
            source = code_in(file)
        except Refused as reason:
            kind = "sealed" if kind == "script" else kind
            return None if kind == "foreign" else find(file, kind, trouble=str(reason))
        if kind in ("script", "foreign") and not self._defines.search(source):
            return None
        is_stub = kind != "notebook" and len(source) <= MAX_PARSED_BYTES and self._part.is_stub(source)
        return find(file, "stub" if is_stub else kind, keep(source))._replace(wording=text_digest(source))

    def entry(self) -> EntryFile | None:
        """Returns the latest entry to the challenge that is more than the stub, if any."""

        def recency(file: File) -> tuple[object, ...]:
            return file.upload, -len(file.parts), uncopied(file.parts[-1])[1]

        if (challenge := self._assignment.challenge) is None:
            return None
        named = [file for file in self.files if is_named_for(challenge, file.parts[-1])]
        own = [file for file in named if not KIT_FOLDER.search(file.name) and file.parts[-2:-1] != ("demos",)]
        for file in sorted(own, key=recency, reverse=True)[:MAX_FINDS]:
            try:
                source = file.read(MAX_SOURCE_BYTES)
            except Refused as reason:  # judged as a file that does not load, so that the student is told why
                source = f"raise ValueError({str(reason)!r})".encode(errors="replace")
            if len(source) > MAX_PARSED_BYTES or not challenge.is_stub(source):
                return EntryFile(file, source)
        return None

    def readme(self) -> tuple[str, bytes] | None:
        """Returns the name and content of the latest readme, if any. The kit's own README.md does not count."""
        found = [file for file in self.files if README.fullmatch(file.parts[-1])]
        for file in sorted(found, key=lambda each: (each.upload, -len(each.parts)), reverse=True)[:MAX_FINDS]:
            try:
                content = file.read(MAX_DOCUMENT_BYTES)
            except Refused as reason:
                return "readme", str(reason).encode(errors="replace")
            if content.split() != kit_readme(self._assignment).split():
                return file.parts[-1], content
        return None

    def listing(self) -> str:
        return listing([file.name for file in self.files])


def find(file: File, kind: str, digest: str = "", trouble: str = "") -> Find:
    return Find(file.name, kind, digest, trouble, file.upload, file.origin)


def code_in(file: File) -> bytes:
    if suffix(file.name) != ".ipynb":
        return file.read(MAX_SOURCE_BYTES)
    code = notebook_code(file.name, file.read(MAX_DOCUMENT_BYTES))
    if len(code) > MAX_SOURCE_BYTES:
        raise Refused(f"the code in {file.name} is larger than the limit of {MAX_SOURCE_BYTES // MB} MB")
    return code


def suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def uncopied(name: str) -> tuple[str, list[int]]:
    """Splits the copy numbers from a file's name: "Hw (1)-2.py" gives "hw.py" and [1, 2]."""
    name, ending = name[-255:], suffix(name)  # only a zip can hold a longer name
    # Windows hides the suffix, so a student may have added it a second time.
    stem, numbers = name.lower().removesuffix(ending).removesuffix(ending), list[int]()
    while match := COPY.search(stem):
        stem, numbers = stem[: match.start()], [int(match[2]), *numbers]
    return stem + ending, numbers


def is_named_for(part: Part, name: str) -> bool:
    return uncopied(name)[0] == part.file.lower()


def names_of(file: Find) -> list[str]:
    """Returns a file's path among the student's files, and its path in the download."""
    inside = re.split(r"(?i)\.zip(?=/)", file.name, maxsplit=1)[1:]
    in_download = "".join([file.origin, *inside]) if file.origin else file.name
    return [file.name, in_download]


def spellings(files: list[Find]) -> list[str]:
    """Returns the plainest names that tell the files apart. Two attempts or downloads may hold files of one name."""
    counts = Counter(name for file in files for name in set(names_of(file)))
    return [min(names_of(file), key=counts.__getitem__) for file in files]


def listing(names: list[str]) -> str:
    return ", ".join(name[:200] for name in names[:8]) + (", ..." if len(names) > 8 else "")

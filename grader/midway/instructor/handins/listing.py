"""Lists the files in a folder or a zip. Nothing is unpacked, so no file's name is ever used as a path."""

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from midway.base.errors import InputError
from midway.base.text import number

MB = 1_000_000
MAX_FILES = 500_000
MAX_UNPACKED = 20_000 * MB
MAX_FOLDER_DEPTH = 100
UNLISTED = "(its files)"  # stands for whatever is in a folder that cannot be listed
CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "venv", "thumbs.db", "desktop.ini"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class Refused(InputError):
    """A file is damaged, or past a limit."""


class File(NamedTuple):
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]] | None  # None for a folder
    upload: int = 0  # the course site's number for the file; a later upload has a greater one
    origin: str = ""  # its name in the download

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    def read(self, limit: int) -> bytes:
        try:
            with self.open() if self.open else io.BytesIO() as stream:
                content = stream.read(limit + 1)
        except Refused:
            raise
        except (OSError, *ZIP_ERRORS) as error:
            raise Refused(f"{self.name} cannot be read ({error})") from None
        if len(content) > limit:
            raise Refused(f"{self.name} is larger than the limit of {number(limit / MB)} MB")
        return content


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in CLUTTER


def normal(name: str) -> str:
    """Returns the name in Unicode's composed form (NFC), since macOS spells an accented letter as two characters."""
    return unicodedata.normalize("NFC", name)


def download_files(path: Path, skip: Path) -> list[File]:
    if path.is_dir():
        return folder_files(path, skip)
    if not path.exists():
        raise InputError(f"{path} does not exist")
    return zip_files(path, str(path), MAX_FILES, MAX_UNPACKED)


def folder_files(root: Path, skip: Path | None = None) -> list[File]:
    files = []
    for file in walk(root.resolve(), (), skip and skip.resolve()):
        files.append(file)
        if len(files) > MAX_FILES:
            raise Refused(f"{root} holds more than the limit of {MAX_FILES:,} files")
    return files


def walk(folder: Path, above: tuple[str, ...], skip: Path | None) -> Iterator[File]:
    try:
        paths = [path for path in sorted(folder.iterdir()) if not is_clutter(path.name) and path != skip]
        modes = [path.lstat().st_mode for path in paths]
    except OSError as error:
        if not above:
            raise
        yield unlisted(above, f"cannot be read ({error.strerror})")  # one student's folder must not stop the class
        return
    for path, mode in zip(paths, modes, strict=True):
        parts = (*above, normal(path.name))
        if stat.S_ISREG(mode):
            yield File(parts, partial(open_file, path))
        elif stat.S_ISDIR(mode) and len(parts) < MAX_FOLDER_DEPTH:
            yield File(parts, None)
            yield from walk(path, parts, skip)
        elif stat.S_ISDIR(mode):
            yield unlisted(parts, f"is past the limit of {MAX_FOLDER_DEPTH} folders deep")
        elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where it may not look)
            yield unlisted(parts, "is a link, and is not followed")
        else:  # a link could point at the solution or at a classmate's file
            yield File(parts, refusal(f"{'/'.join(parts)} is a link or a special file, and is not followed"))


def unlisted(folder: tuple[str, ...], reason: str) -> File:
    return File((*folder, UNLISTED), refusal(f"the folder {'/'.join(folder)} {reason}"))


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def zip_files(source: Path | IO[bytes], name: str, max_files: int, max_unpacked: int) -> list[File]:
    try:
        archive = zipfile.ZipFile(source)
    except ZIP_ERRORS as error:
        raise Refused(f"{name} is not a folder or a readable zip ({error})") from None
    members = archive.infolist()
    if len(members) > max_files:
        raise Refused(f"{name} holds more than the limit of {max_files:,} files")
    if sum(member.file_size for member in members) > max_unpacked:
        raise Refused(f"{name} unpacks to more than the limit of {max_unpacked // MB:,} MB")
    files = []
    for member in members:
        spelled = member_name(member).replace("\\", "/")
        parts = tuple(normal(part) for part in spelled.split("/") if part not in ("", ".", ".."))
        if parts and not any(map(is_clutter, parts)):
            files.append(File(parts, None if spelled.endswith("/") else opener(archive, member, parts[-1])))
    return files


def member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without the flag that says so
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def opener(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> Callable[[], IO[bytes]]:
    if stat.S_ISLNK(member.external_attr >> 16):
        return refusal(f"{name} is a link, and is not followed")
    if member.flag_bits & 1:
        return refusal(f"{name} is protected by a password")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # zipfile cannot cap the others
        return refusal(f"{name} is compressed by a method other than Deflate")
    return partial(archive.open, member)


def refusal(reason: str) -> Callable[[], IO[bytes]]:
    def refuse() -> IO[bytes]:
        raise Refused(reason)

    return refuse

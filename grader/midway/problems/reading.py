"""How an instructor's family reads its data: from midway's copy, so that it gets the same on every machine.

The family has an `open` of its own for that. Any other way to the disk might find a file that only the instructor
has, so it is refused.
"""

import io
import os
import posixpath
import sys
from functools import cache, partial
from pathlib import Path, PureWindowsPath
from types import FrameType
from typing import IO, Any

from midway import PACKAGE
from midway.base.errors import InputError
from midway.course.familyfile import FamilyFile

MODULE_PREFIX = "midway_family_"
NOWHERE = PACKAGE / "nowhere"  # there is no such folder, so a path made from __file__ finds nothing by accident
LISTINGS = {"os.listdir", "os.scandir", "pathlib.Path.glob", "pathlib.Path.rglob"}
DISK_EVENTS = {"open", "sqlite3.connect", *LISTINGS}
PYTHONS_OWN = {"importlib", "_frozen_importlib", "_frozen_importlib_external", "zipimport", "linecache"}


def file_globals(file: FamilyFile) -> dict[str, Any]:
    """Returns the `__file__` and `open` for a family's module, and bars families from the real disk."""
    guard_the_disk()
    return {"__file__": str(NOWHERE / file.name), "open": partial(open_data, file)}


def open_data(
    family: FamilyFile,
    file: str | Path,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> IO[Any]:
    if not set(mode) <= set("rbt"):
        raise InputError(f"a family may not write to a file, so it cannot open one with mode {mode!r}")
    path = Path(os.path.normpath((NOWHERE / family.name).parent / str(file).replace("\\", "/")))
    content = next((content for name, content in family.data if str(NOWHERE / name) == str(path)), None)
    if content is None:
        raise unshipped(family.name, str(file))
    if "b" in mode:
        return io.BytesIO(content)
    if not encoding and not errors:
        check_is_utf8(path.name, content)
    return io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8-sig", errors, newline)


def check_is_utf8(name: str, content: bytes) -> None:
    try:
        content.decode()
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8 (in Excel, 'CSV UTF-8')") from None


def unshipped(family: str, wanted: str) -> InputError:
    """Returns the error for reading a file that is not in DATA_FILES. It names the file from the family's folder."""
    name = wanted.removeprefix(f"{(NOWHERE / family).parent}{os.sep}").replace("\\", "/")
    rule = "a family can read only the files that it names, and only with the built-in open"
    if PureWindowsPath(name).anchor:
        rule = f"{wanted} is a path on your machine alone. Keep the file beside the family"
        name = posixpath.basename(name)
    return InputError(f'{rule}. Have "{name}" in DATA_FILES = [...] at its top level, and read it with open("{name}")')


@cache
def guard_the_disk() -> None:
    """Installs the audit hook that bars families from the disk. It does so once, since a hook cannot be removed."""
    sys.addaudithook(refuse_the_disk)


def refuse_the_disk(event: str, arguments: tuple[Any, ...]) -> None:
    if event in DISK_EVENTS and arguments[0] != ":memory:" and (family := asking_family(sys._getframe())):
        raise unshipped(family, "campus.csv" if event in LISTINGS else str(arguments[0]))


def asking_family(frame: FrameType | None) -> str:
    """Returns the file name of the family on the stack, or "" if there is none.

    It is also "" when Python itself is reading, for an import or a warning.
    """
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] not in PYTHONS_OWN:
        if is_a_familys(frame):
            return frame.f_code.co_filename
        frame = frame.f_back
    return ""


def is_a_familys(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(MODULE_PREFIX)

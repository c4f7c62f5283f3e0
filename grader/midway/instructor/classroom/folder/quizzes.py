"""The quiz sheets that a class's folder has issued. Unlike a grade, a sheet that may be printed is never made again."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cattrs.errors import BaseValidationError

from midway.base.errors import InputError
from midway.base.files import digest, write_whole
from midway.instructor.classroom.folder.ledger import CONVERTER
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.quiz.sheet import Sheet


@dataclass
class IssuedSheet:
    code: str  # printed on the sheet and on its key, so that a marker can pair them
    name: str
    id: str
    source: str  # the digest of the file that counted then
    time: str
    folder: str  # the name of the quiz's --out folder
    sheet: Sheet


def keep(issued: IssuedSheet, student_key: str, saved: Saved) -> None:
    path = saved.folder / "quizzes" / folder_name(student_key) / f"{issued.code}.json"
    if not path.exists():  # the same sheet may be written to a second folder
        write_whole(path, json.dumps(CONVERTER.unstructure(issued)).encode(), saved.scratch)


def sheets_of(student_keys: Iterable[str], saved: Saved) -> list[IssuedSheet]:
    """Returns a student's sheets from every quiz, the newest first."""
    folders = (saved.folder / "quizzes" / folder_name(key) for key in student_keys)
    found = {path.stem: read(path) for folder in folders for path in folder.glob("*.json")}
    return sorted(found.values(), key=lambda each: each.time, reverse=True)


def all_sheets(saved: Saved) -> dict[str, IssuedSheet]:
    return {path.stem: read(path) for path in saved.folder.glob("quizzes/*/*.json")}


def read(path: Path) -> IssuedSheet:
    try:
        return CONVERTER.structure(json.loads(path.read_bytes()), IssuedSheet)
    except (ValueError, TypeError, BaseValidationError):
        raise InputError(f"{path} is damaged. Restore it, or delete it and mark that sheet by key.html") from None


def folder_name(student_key: str) -> str:
    return digest(ascii(student_key).encode())[:16]

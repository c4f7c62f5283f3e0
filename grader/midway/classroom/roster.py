"""Works out from the names in a download who handed in what."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from os.path import commonprefix
from typing import NamedTuple

from midway.classroom.entries import MB, Entry, Refused

BLACKBOARD = re.compile(r"(?P<prefix>.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)", re.S)
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.S)
CANVAS = re.compile(
    r"(?P<early>LATE_)?(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>\d+|(?<=anon_)[A-Za-z0-9]+)_"
    r"((?P<upload>\d{1,18})_(?P<file>.+)|text\.html|link\.html)",
    re.S,
)
BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+) - (?P<time>\w{3} \d+, \d{4} \d+ [AP]M)")
OWN_FILE = re.compile(
    r"(?P<name>.+?)([-_ .]+(?P<role>bidirectional([-_ ]\d+| \(\d+\))?|readme))?(?P<suffix>\.\w+)?", re.I | re.S
)
NOT_A_STUDENT = re.compile(r"(readme|index|license)(\.\w+)?|.*\.(csv|xlsx|ya?ml|json|toml|html)", re.I)
A_STUDENTS_OWN = re.compile(r"starter|bidirectional[-_ (\d)]*\.(py|zip)", re.I)


class Student(NamedTuple):
    name: str
    id: str
    system: str  # Canvas, Moodle, Blackboard, Brightspace, or "" for a plain folder or file


Claim = tuple[Student, Entry]  # the entry's path is now the student's own


def moodle(entry: Entry) -> Claim | None:
    if match := MOODLE.fullmatch(entry.parts[0]):
        parts = (match["file"], *entry.parts[1:]) if match["file"] else entry.parts[1:]
        return Student(match["name"], match["id"], "Moodle"), entry._replace(parts=parts)
    return None


def blackboard(entry: Entry) -> Claim | None:
    """The id is <assignment>_<username> for now; see name_from_receipt."""
    if match := BLACKBOARD.fullmatch(entry.parts[0]):
        parts = (match["file"] or "receipt.txt", *entry.parts[1:])
        attempt = tuple(map(int, match["time"].split("-")))
        return Student("", match["prefix"], "Blackboard"), entry._replace(parts=parts, attempt=attempt)
    return None


def canvas(entry: Entry) -> Claim | None:
    if match := CANVAS.fullmatch(entry.parts[0]):
        parts = (match["file"] or "a text or link entry", *entry.parts[1:])
        late = bool(match["early"] or match["late"])
        own = entry._replace(parts=parts, attempt=(int(match["upload"] or 0),), late=late)
        return Student(match["name"] or match["id"], match["id"], "Canvas"), own
    return None


def brightspace(entry: Entry) -> Claim | None:
    if match := BRIGHTSPACE.fullmatch(entry.parts[0]):
        try:
            when = datetime.strptime(re.sub(r"(\d\d [AP]M)", r":\1", match["time"]), "%b %d, %Y %I:%M %p")
        except ValueError:
            return None
        own = entry._replace(parts=entry.parts[1:], attempt=when.timetuple()[:5])
        return Student(match["name"], match["id"], "Brightspace"), own
    return None


FORMATS: list[Callable[[Entry], Claim | None]] = [moodle, blackboard, brightspace, canvas]


def own_folder_or_file(entry: Entry, files_are_students: bool) -> Claim | None:
    top = entry.parts[0]
    if len(entry.parts) > 1 or entry.open is None:
        return Student(top, top, ""), entry._replace(parts=entry.parts[1:])
    match = OWN_FILE.fullmatch(top)
    if match is None or NOT_A_STUDENT.fullmatch(top):
        return None
    suffix = (match["suffix"] or "").lower()
    if suffix not in (".py", ".zip") and not (files_are_students or match["role"]):
        return None
    role = match["role"] or ("bidirectional" if suffix == ".py" else match["name"])
    return Student(match["name"], match["name"], ""), entry._replace(parts=(role + suffix,))


def read_roster(entries: list[Entry]) -> tuple[dict[Student, list[Entry]], list[str]]:
    """Each student's files, and the names of the files that are nobody's."""
    entries = without_wrapper(entries)
    claims = [next(filter(None, (read(entry) for read in FORMATS)), None) for entry in entries]
    canvas_students = {claim[0] for claim in claims if claim and claim[0].system == "Canvas"}
    if len({student.id for student in canvas_students}) < len(canvas_students):  # ann_2026_1_hw.py, bo_2026_1_hw.py
        claims = [None if claim and claim[0] in canvas_students else claim for claim in claims]
    only_files = not any(claims) and all(len(entry.parts) == 1 and entry.open for entry in entries)

    roster: dict[Student, list[Entry]] = {}
    ignored = []
    for entry, known in zip(entries, claims, strict=True):
        if claim := known or own_folder_or_file(entry, only_files):
            roster.setdefault(claim[0], []).extend([claim[1]] if claim[1].open and claim[1].parts else [])
        else:
            ignored.append(entry.name)
    prefixes = [student.id for student in roster if student.system == "Blackboard"]
    named = {
        name_from_receipt(s, files, prefixes) if s.system == "Blackboard" else s: files for s, files in roster.items()
    }
    return dict(sorted(named.items(), key=lambda item: (item[0].name.casefold(), item[0]))), ignored


def without_wrapper(entries: list[Entry]) -> list[Entry]:
    """A download that was zipped again sits inside one folder. A class of one must not be taken for that."""
    inside = entries
    while len(tops(inside)) == 1 and not has_known_names(inside):
        inside = [entry._replace(parts=entry.parts[1:]) for entry in inside if len(entry.parts) > 1]
    if not tops(inside) or any(map(A_STUDENTS_OWN.fullmatch, tops(inside))):
        return entries
    return inside


def tops(entries: list[Entry]) -> set[str]:
    return {entry.parts[0] for entry in entries if len(entry.parts) > 1 or not NOT_A_STUDENT.fullmatch(entry.name)}


def has_known_names(entries: list[Entry]) -> bool:
    return any(read(entry) for entry in entries for read in FORMATS)


def name_from_receipt(student: Student, files: list[Entry], prefixes: list[str]) -> Student:
    """Underscores may stand in the assignment's name and in a username, so ask the attempt's .txt first."""
    for receipt in (entry for entry in files if entry.name == "receipt.txt"):
        with suppress(Refused):
            match = re.match(r"Name: (.+) \((.+)\)", receipt.read(MB).decode("utf-8-sig", "replace")[:500])
            if match and student.id.endswith(f"_{match[2]}"):
                return student._replace(name=match[1], id=match[2])
    shared = commonprefix([min(prefixes), max(prefixes)])  # noqa: RUF071 (not paths)
    username = student.id[shared.rfind("_") + 1 :]
    return student._replace(name=username, id=username)

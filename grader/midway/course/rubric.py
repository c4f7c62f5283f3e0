"""Reads a rubric, and refuses a wrong key or value by name."""

import math
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping
from datetime import date, datetime
from difflib import get_close_matches
from inspect import cleandoc
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple, TypeAlias

from midway import PACKAGE
from midway.base.errors import InputError
from midway.base.files import read_text
from midway.course.familyfile import FamilyFile, read_family
from midway.course.late import MINUTES_A_DAY, LateRule
from midway.course.times import read_time

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# Each assignment has a folder of its name under assignments/, and its file is NAME.py. A kit holds only its own
# folder, so midway's three are named here too: their files must not be taken for one another's.
FOLDERS = sorted(path.parent.name for path in PACKAGE.glob("assignments/*/rubric.toml"))
ASSIGNMENTS = tuple(dict.fromkeys(["bidirectional", "oneway", "heuristic", *FOLDERS]))
DEFAULT_ASSIGNMENT = ASSIGNMENTS[0]
DEFAULT_RUBRIC = PACKAGE / "rubric.toml"
Ranges: TypeAlias = Mapping[str, tuple[float, float]]  # the least and the most for a number, by its table and key

MAX_BYTES = 1_000_000
MAX_FAMILIES = 20
POINTS_RANGE = (0, 1000)
# An item under [by_hand] is a column of the adjustments files, so it cannot have the name of one of these.
SHEET_COLUMNS = (
    "student",
    "score",
    "add",
    "late_days",
    "partner",
    "file",
    "comment",
    "same_as",
    "confirm",
    "gradebook",
)
PRIVATE_COLUMNS = ("note", "notes", "name", "folder")  # for the staff's own use; no student sees them
# The ranges of the keys that every assignment has. Each assignment gives the ranges of its own keys.
RANGES: Ranges = {
    "format": (1, 1),
    "late.percent_per_day": (0, 100),
    "late.grace_minutes": (0, MINUTES_A_DAY),
    "late.max_days": (0, 365),
    "limits.stall_seconds": (0.1, 60),
    "limits.style_seconds": (1, 600),
    "limits.memory_mb": (100, 16_000),
}


class UnknownKey(InputError):
    pass


class Course(NamedTuple):
    name: str
    due: datetime | None
    policy: str


class Rubric(NamedTuple):
    assignment: str
    title: str
    points: dict[str, dict[str, float]]
    cases: dict[str, int]
    limits: dict[str, float]
    course: Course
    late: LateRule
    challenge: dict[str, float]  # empty if the assignment has none
    families: tuple[FamilyFile, ...]
    by_hand: dict[str, float]  # by the name of each item's field, and without the items that are worth 0
    spellings: dict[str, str]  # of those items, as the instructor wrote them

    @property
    def files(self) -> dict[str, bytes]:
        """The families and their data, by their paths from the rubric's folder."""
        return {name: content for file in self.families for name, content in ((file.name, file.source), *file.data)}

    @property
    def long_seconds(self) -> float:
        """The time limit for one style's long cases. A right file that scans a list at every turn needs this much."""
        return 5 * self.limits["style_seconds"]

    @property
    def huge_seconds(self) -> float:
        """The time limit for one style's huge cases. Running out is no fault; it bounds the wait for a slow file."""
        return self.limits["style_seconds"] / 3

    @property
    def auto_total(self) -> float:
        """The most points that the autograder can give."""
        return round(sum(sum(items.values()) for items in self.points.values()), 6)

    @property
    def total(self) -> float:
        return round(self.auto_total + sum(self.by_hand.values()), 6)


def default_rubric(assignment: str) -> Path:
    """Returns the path of the assignment's default rubric, which has every key that its rubrics may use."""
    if assignment == DEFAULT_ASSIGNMENT:
        return DEFAULT_RUBRIC
    return PACKAGE / "assignments" / assignment / DEFAULT_RUBRIC.name


def assignment_for(path: Path, asked: str) -> str:
    """The assignment that a rubric is read for. `asked` is the one that the user named, or ""."""
    named = assignment_in(path)
    if asked and named not in ("", asked):
        raise InputError(f"{path} is a rubric of the {named} assignment, not of {asked}")
    return asked or named or DEFAULT_ASSIGNMENT


def read_rubric(path: Path, assignment: str, own_ranges: Ranges, find: Callable[[str], Path] | None = None) -> Rubric:
    """Reads a rubric over the assignment's defaults. `find` locates the files that it names, if not beside it."""
    defaults = default_rubric(assignment)
    try:
        table = merged(read_toml(defaults), read_toml(path), "", {**RANGES, **own_ranges})
    except UnknownKey as error:
        raise InputError(f"{path}: {error} The keys of the {assignment} assignment are in {defaults}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    course = Course(table["course"]["name"], table["course"]["due"] or None, table["course"]["policy"])
    late, challenge = LateRule(**table["late"]), table.get("challenge", {})
    find = find or path.parent.joinpath
    families = tuple(read_family(name, find) for name in table.get("families", []))
    as_written = {key: table[key] for key in ("title", "points", "cases", "limits")}
    as_written["by_hand"] = {field_name(item): worth for item, worth in table["by_hand"].items()}
    as_written["spellings"] = {field_name(item): " ".join(item.split()) for item in table["by_hand"]}
    rubric = Rubric(assignment, course=course, late=late, challenge=challenge, families=families, **as_written)
    if not rubric.auto_total:
        raise InputError(f"{path}: every item under [points] is 0")
    return rubric


def assignment_in(path: Path) -> str:
    """Returns the assignment that a rubric names, or "" if it names none."""
    for key, value in read_toml(path).items():
        if key.lower() == "assignment":
            if (name := str(value).strip().lower()) not in ASSIGNMENTS:
                raise InputError(f"{path}: assignment must be one of {', '.join(ASSIGNMENTS)}, not {value!r}")
            return name
    return ""


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_BYTES)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: its brackets are nested too deeply") from None
    except ValueError as error:  # the TOML reader's, with its line
        raise InputError(f"{path}: {error}") from None


def merged(defaults: dict[str, Any], given: dict[str, Any], prefix: str, ranges: Ranges) -> dict[str, Any]:
    table = dict(defaults)
    seen = set()
    for spelling, value in given.items():
        key = spelling.lower()
        if key not in defaults:
            if prefix and key in ("assignment", "families"):
                raise InputError(f"{key} must stand at the top of the file, above the first [table]")
            choices = get_close_matches(key, defaults, 1) or defaults
            raise UnknownKey(f"unknown key {prefix}{spelling}. Did you mean {' or '.join(choices)}?")
        if key in seen:
            raise InputError(f"{prefix}{key} is given twice")
        seen.add(key)
        table[key] = checked(prefix + key, value, defaults[key], ranges)
    return table


def checked(name: str, value: Any, default: Any, ranges: Ranges) -> Any:
    if isinstance(default, dict):
        if not isinstance(value, dict):
            raise InputError(f"{name} must be a table, [{name}], not {value!r}")
        return checked_by_hand(value) if name == "by_hand" else merged(default, value, f"{name}.", ranges)
    if name == "families":
        return checked_files(value)
    if name == "course.due" and value != "":
        return checked_time(name, value)
    if isinstance(default, str):
        if not isinstance(value, str) or (default and not value.strip()):
            raise InputError(f"{name} must be some text in quotes, not {value!r}")
        return cleandoc(value).strip()  # Markdown would show an indented policy as code
    if isinstance(default, bool):
        if not isinstance(value, bool):
            raise InputError(f"{name} must be true or false, without quotes, not {value!r}")
        return value
    return value if value == default == math.inf else checked_number(name, value, default, ranges)


def checked_number(name: str, value: Any, default: float, ranges: Ranges) -> Any:
    low, high = ranges.get(name, POINTS_RANGE)
    whole = name in ranges and (isinstance(default, int) or default == math.inf)
    if type(value) not in (int, float) or not low <= value <= high or (whole and value % 1):
        raise InputError(f"{name} must be a {'whole ' * whole}number from {low} to {high}, not {value!r}")
    return int(value) if whole else value


def checked_by_hand(table: dict[str, Any]) -> dict[str, float]:
    items: dict[str, float] = {}
    for spelling, worth in table.items():
        key = field_name(spelling)
        if not re.fullmatch(r"[^\W\d_]\w{0,39}", key):
            raise InputError(f"by_hand: {spelling!r} must be a short name of letters and digits, such as style")
        if key in SHEET_COLUMNS + PRIVATE_COLUMNS:
            raise InputError(f"by_hand.{key} has the name of a column of adjustments.csv. Choose another")
        if key in map(field_name, items):
            raise InputError(f"by_hand.{key} is given twice")
        items[spelling] = checked_number(f"by_hand.{key}", worth, 0.0, {})
    return {spelling: worth for spelling, worth in items.items() if worth}


def field_name(spelling: str) -> str:
    """The one name for all the ways in which people type an item, or the title of a sheet's column."""
    return "_".join(re.sub("[-_]", " ", unicodedata.normalize("NFC", spelling).casefold()).split())


def checked_files(value: Any) -> list[str]:
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or len(names) > MAX_FAMILIES or not all(isinstance(name, str) for name in names):
        raise InputError(f'families must be a list of up to {MAX_FAMILIES} file names, such as ["pancakes.py"]')
    for path in map(PureWindowsPath, names):  # which splits at / and at \\
        if path.anchor or ".." in path.parts or path.suffix.lower() != ".py":
            raise InputError(f"families: {path.as_posix()} must be a .py file beside the rubric, or in a folder there")
    return [PureWindowsPath(name).as_posix() for name in names]


def checked_time(name: str, value: Any) -> datetime:
    if isinstance(value, str | date) and (time := read_time(str(value))):
        return time
    raise InputError(f'{name} must be a date and time such as "2026-10-05 23:59", not {value!r}')

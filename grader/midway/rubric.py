"""Reads a rubric, and refuses a wrong key or value by name."""

import sys
from collections.abc import Callable
from datetime import date, datetime
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from midway.errors import InputError
from midway.files import read_bytes, read_text
from midway.times import read_time

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

DEFAULT_RUBRIC = Path(__file__).with_name("rubric.toml")
MAX_BYTES = 1_000_000
MAX_FAMILIES = 20
POINTS_RANGE = (0, 1000)
RANGES = {
    "format": (1, 1),
    "cases.small_maps": (1, 1000),
    "cases.small_map_nodes": (20, 1000),
    "cases.large_maps": (0, 20),
    "cases.large_map_nodes": (20, 20_000),
    "cases.boards": (0, 200),
    "cases.board_moves": (3, 12),
    "cases.astar_board_moves": (3, 30),
    "cases.traps_per_family": (1, 200),
    "cases.corridor_steps": (2, 20_000),
    "late.percent_per_day": (0, 100),
    "cases.long_turns": (1, 20_000),
    "cases.long_candidates": (1, 5000),
    "cases.own_instances": (1, 200),
    "challenge.seconds": (10, 120),
    "limits.stall_seconds": (0.1, 60),
    "limits.style_seconds": (1, 600),
    "limits.memory_mb": (100, 16_000),
}


class Course(NamedTuple):
    name: str
    due: datetime | None
    policy: str


class FamilyFile(NamedTuple):
    name: str  # as the rubric spells it
    source: bytes


class Rubric(NamedTuple):
    title: str
    points: dict[str, dict[str, float]]
    cases: dict[str, int]
    limits: dict[str, float]
    course: Course
    late_percent_per_day: float
    challenge: dict[str, float]
    families: tuple[FamilyFile, ...]

    @property
    def long_seconds(self) -> float:
        """For one style's long cases. A right file that scans a list at every turn needs this much there."""
        return 5 * self.limits["style_seconds"]

    @property
    def total(self) -> float:
        return round(sum(sum(items.values()) for items in self.points.values()), 6)


def read_rubric(path: Path, find: Callable[[str], Path] | None = None, defaults: Path = DEFAULT_RUBRIC) -> Rubric:
    """`defaults` has every key that it may use. `find` gives the place of a file that it names, if not beside it."""
    text = read_text(path, MAX_BYTES)
    try:
        table = merged(tomllib.loads(read_text(defaults)), tomllib.loads(text), "")
    except RecursionError:
        raise InputError(f"{path}: its brackets are nested too deeply") from None
    except ValueError as error:  # ours, or the TOML reader's with its line
        raise InputError(f"{path}: {error}") from None
    course = Course(table["course"]["name"], table["course"]["due"] or None, table["course"]["policy"])
    late = table["late"]["percent_per_day"]
    find = find or path.parent.joinpath
    families = tuple(FamilyFile(name, read_bytes(find(name), MAX_BYTES)) for name in table["families"])
    rubric = Rubric(
        table["title"], table["points"], table["cases"], table["limits"], course, late, table["challenge"], families
    )
    if not rubric.total:
        raise InputError(f"{path}: every item under [points] is 0")
    return rubric


def merged(defaults: dict[str, Any], given: dict[str, Any], prefix: str) -> dict[str, Any]:
    table = dict(defaults)
    seen = set()
    for spelling, value in given.items():
        key = spelling.lower()
        if key not in defaults:
            if key == "families":
                raise InputError("families must stand at the top of the file, above the first [table]")
            choices = get_close_matches(key, defaults, 1) or defaults
            raise InputError(f"unknown key {prefix}{spelling}. Did you mean {' or '.join(choices)}?")
        if key in seen:
            raise InputError(f"{prefix}{key} is given twice")
        seen.add(key)
        table[key] = checked(prefix + key, value, defaults[key])
    return table


def checked(name: str, value: Any, default: Any) -> Any:
    if isinstance(default, dict):
        if not isinstance(value, dict):
            raise InputError(f"{name} must be a table, [{name}], not {value!r}")
        return merged(default, value, f"{name}.")
    if name == "families":
        return checked_files(value)
    if name == "course.due" and value != "":
        return checked_time(name, value)
    if isinstance(default, str):
        if not isinstance(value, str) or (default and not value.strip()):
            raise InputError(f"{name} must be some text in quotes, not {value!r}")
        return value.strip()
    low, high = RANGES.get(name, POINTS_RANGE)
    whole = name in RANGES and isinstance(default, int)
    if type(value) not in (int, float) or not low <= value <= high or (whole and value % 1):
        raise InputError(f"{name} must be a {'whole ' * whole}number from {low} to {high}, not {value!r}")
    return int(value) if whole else value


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

"""Reads the Moving AI benchmark formats: .map grids and .scen scenarios."""

import math
from pathlib import Path
from typing import NamedTuple

from midway.base.errors import InputError
from midway.base.files import read_text
from puzzles.grid import BLOCKED, LAND, WATER, Cell


class Scenario(NamedTuple):
    line: int
    map_name: str
    size: tuple[int, int]
    start: Cell
    goal: Cell
    length: float | None  # None: there is no path
    tolerance: float

    def accepts(self, cost: float | None) -> bool:
        if cost is None or self.length is None:
            return cost == self.length
        return abs(cost - self.length) <= self.tolerance


def filled_lines(path: Path) -> list[tuple[int, str]]:
    lines = enumerate(read_text(path).splitlines(), 1)
    return [(number, line.strip()) for number, line in lines if line.strip()]


def read_map(path: Path) -> list[str]:
    lines = filled_lines(path)
    words = [line.lower().split() for _, line in lines[:10]]
    try:
        top = words.index(["map"])
        header = {line[0]: line[-1] for line in words[:top]}
        height, width = int(header["height"]), int(header["width"])
    except (ValueError, KeyError):
        raise InputError(f"{path} does not begin with 'type', 'height H', 'width W' and 'map'") from None
    rows = [(number, line.upper()) for number, line in lines[top + 1 :]]
    if len(rows) != height or not rows:
        raise InputError(f"{path} has {len(rows)} rows, and its header says height {height}")
    for number, row in rows:
        if len(row) != width:
            raise InputError(f"{path}, line {number}: {len(row)} cells, and the header says width {width}")
        if unknown := set(row) - set(LAND + WATER + BLOCKED):
            raise InputError(f"{path}, line {number}: {min(unknown)!r} is not a terrain letter")
    return [row for _, row in rows]


def read_scenarios(path: Path) -> list[Scenario]:
    lines = filled_lines(path)
    version = lines[0][1].lower().split() if lines else []
    if version not in (["version", "1"], ["version", "1.0"]):
        raise InputError(f"{path} does not begin with 'version 1' or 'version 1.0'")
    if len(lines) == 1:
        raise InputError(f"{path} has no scenarios")
    tolerance = 0.01 if version[1] == "1.0" else 0.001  # version 1.0 keeps two decimals
    return [parse_scenario(path, number, line, tolerance) for number, line in lines[1:]]


def parse_scenario(path: Path, number: int, line: str, tolerance: float) -> Scenario:
    words = line.split()  # counted from the right, as the map's name may hold spaces
    try:
        width, height, start_x, start_y, goal_x, goal_y = map(int, words[-7:-1])
        length = float(words[-1])
    except ValueError:
        length = math.nan
    if len(words) < 9 or not 0 <= length < math.inf:
        raise InputError(f"{path}, line {number}: expected bucket, map, width, height, start x y, goal x y and length")
    start, goal = (start_x, start_y), (goal_x, goal_y)
    optimum = None if length == 0 and start != goal else length
    if length >= 1000:  # it has six significant digits, so fewer decimals
        tolerance = max(tolerance, 0.55 * 10 ** (math.floor(math.log10(length)) - 5))
    return Scenario(number, " ".join(words[1:-7]), (width, height), start, goal, optimum, tolerance)

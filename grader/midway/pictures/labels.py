"""Places each label of a diagram where it hides no other, and where it is clear what it labels."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from midway.pictures.shapes import Curve, half_size

CELL = 40  # the cell size of the grid that finds the lines near a label
ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9)
AROUND = (6, 18, 9, 3, 15, 21, 12, 0, 7.5, 4.5, 16.5, 19.5, 10.5, 1.5, 13.5, 22.5)  # in 24ths of a turn; 6 is below


class Box(NamedTuple):
    middle: complex
    half: complex  # of its width and height

    def overlaps(self, other: Box) -> bool:
        apart, reach = self.middle - other.middle, self.half + other.half
        return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag

    def corners(self) -> tuple[complex, complex]:
        return self.middle - self.half, self.middle + self.half


class Labeller:
    def __init__(self, discs: Iterable[complex], radius: float, curves: Iterable[Curve]) -> None:
        self.boxes = [Box(place, complex(radius, radius)) for place in discs]
        self._first_label = len(self.boxes)
        self.crowded = False  # some label had to stand apart from its owner
        self._lines: defaultdict[tuple[int, int], list[tuple[Box, Curve]]] = defaultdict(list)
        for curve in curves:
            steps = 20 + int(abs(curve.tip - curve.tail) / 8)
            for point in (curve.at(step / steps) for step in range(steps + 1)):
                self._lines[cell_of(point)].append((Box(point, 3 + 3j), curve))

    def avoid_arrowhead(self, curve: Curve) -> None:
        self.boxes.append(arrowhead_box(curve))

    def hides_arrowhead(self, curve: Curve) -> bool:
        return any(arrowhead_box(curve).overlaps(label) for label in self.boxes[self._first_label :])

    def along(self, curve: Curve, words: str, size: int, beside: bool = False) -> complex:
        """Places a label on the curve if there is room and `beside` is false, or else next to it.

        Returns its middle.
        """
        half = half_size(words, size)
        on = [] if beside else [curve.at(t) for t in ALONG]
        next_to = [
            curve.at(t) + clear_of(curve.heading(t) * side, half, 9 if beside else 2)
            for t in ALONG
            for side in (-1j, 1j)
        ]
        return self._choose(on + next_to, half, curve)

    def around(self, place: complex, radius: float, words: str, size: int) -> complex:
        half = half_size(words, size)
        ways = [cmath.rect(1, hour * math.tau / 24) for hour in AROUND]
        reach = half + complex(radius + 4, radius + 4)
        return self._choose(
            [place + way / max(abs(way.real) / reach.real, abs(way.imag) / reach.imag) for way in ways], half
        )

    def _choose(self, places: list[complex], half: complex, owner: Curve | None = None) -> complex:
        """Takes the first free place that no other line crosses, or else the free one that fewest cross.

        If none is free, it takes the first free spot on a spiral, and sets `crowded`.
        """
        best: tuple[int, Box] | None = None
        for box in filter(self._is_free, (Box(place, half) for place in places)):
            crossings = len(self._curves_through(box) - {owner})
            if best is None or crossings < best[0]:
                best = crossings, box
            if not crossings:
                break
        self.crowded |= best is None
        box = best[1] if best else next(filter(self._is_free, spiral(places[0], half)))
        self.boxes.append(box)
        return box.middle

    def _is_free(self, box: Box) -> bool:
        return not any(box.overlaps(other) for other in self.boxes)

    def _curves_through(self, box: Box) -> set[Curve]:
        (left, top), (right, bottom) = map(cell_of, Box(box.middle, box.half + 3 + 3j).corners())
        cells = (self._lines.get((x, y), ()) for x in range(left, right + 1) for y in range(top, bottom + 1))
        return {curve for cell in cells for point, curve in cell if box.overlaps(point)}


def arrowhead_box(curve: Curve) -> Box:
    return Box(curve.tip - 7 * curve.heading(1), 6 + 6j)


def cell_of(point: complex) -> tuple[int, int]:
    return int(point.real // CELL), int(point.imag // CELL)


def clear_of(way: complex, half: complex, gap: float) -> complex:
    """Returns the offset that moves a box in the direction `way`, clear of a line that runs across that direction."""
    return way * (abs(way.real) * half.real + abs(way.imag) * half.imag + gap)


def spiral(place: complex, half: complex) -> Iterator[Box]:
    turn = 0.0
    while True:
        turn += 0.5
        yield Box(place + cmath.rect(2 * turn, turn), half)

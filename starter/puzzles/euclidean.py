"""Random maps: points in a square, each joined to its nearest, and perhaps a wall down the middle."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import TypeAlias

from puzzles.dice import Dice
from puzzles.grain import rounded_up
from puzzles.graph import Graph
from solvers import ProblemError

Point: TypeAlias = tuple[float, float]

SIDE = 1000
NEAREST = 6
MAX_NODES = 1_000_000


def distance(a: Point, b: Point) -> float:
    # Not math.dist: its last digit differs between Python versions, and a square root's does not.
    across, down = a[0] - b[0], a[1] - b[1]
    return math.sqrt(across * across + down * down)


class EuclideanMap(Graph):
    """States are numbered from 1, and an action is the state that it leads to.

    The wall is centred, and covers the share `wall` of the height.
    """

    def __init__(self, seed: int, nodes: int = 1000, wall: float = 0) -> None:
        if not 2 <= nodes <= MAX_NODES:
            raise ProblemError(f"a map has from 2 to {MAX_NODES:,} nodes, not {nodes}")
        if not 0 <= wall <= 1:
            raise ProblemError(f"the wall is a share of the height from 0 to 1, not {wall}")
        dice = Dice(seed)
        self.wall = wall
        self.points = {n: (dice.fraction() * SIDE, dice.fraction() * SIDE) for n in range(1, nodes + 1)}
        start = self._closest_to((0.2 * SIDE, 0.5 * SIDE))
        super().__init__([], start, self._closest_to((0.8 * SIDE, 0.5 * SIDE), but_not=start))
        # Measured once here, because astar asks at every node.
        self._to_goal = [0.0, *(self._straight(n, self.goal) for n in self.points)]
        self._to_start = [0.0, *(self._straight(n, start) for n in self.points)]
        # Built state by state, so that each one's steps lie together in memory: searches run a fifth faster.
        self._out = {a: [(b, b, self._length(a, b)) for b in ends] for a, ends in self._roads().items()}
        self._in = {b: [(b, a, length) for _, a, length in steps] for b, steps in self._out.items()}  # all are two-way

    def estimateToGoal(self, state: int) -> float:
        return self._to_goal[state]

    def estimateToStart(self, state: int) -> float:
        return self._to_start[state]

    def _length(self, a: int, b: int) -> float:
        return self._straight(a, b)

    def _straight(self, a: int, b: int) -> float:
        """Rounded up, two sides of a triangle are still no shorter than the third, so estimates stay consistent."""
        return rounded_up(distance(self.points[a], self.points[b]))

    def _closest_to(self, place: Point, but_not: int | None = None) -> int:
        return min((n for n in self.points if n != but_not), key=lambda n: distance(self.points[n], place))

    def _roads(self) -> dict[int, list[int]]:
        ends: dict[int, list[int]] = {n: [] for n in self.points}
        for a, b in nearest_pairs(self.points):
            if b not in ends[a] and not (self.wall and self._crosses_wall(self.points[a], self.points[b])):
                ends[a].append(b)
                ends[b].append(a)
        return ends

    def _crosses_wall(self, a: Point, b: Point) -> bool:
        middle = SIDE / 2
        if (a[0] < middle) == (b[0] < middle):
            return False
        height = a[1] + (b[1] - a[1]) * (middle - a[0]) / (b[0] - a[0])
        return abs(height - middle) < self.wall * middle


def nearest_pairs(points: dict[int, Point]) -> Iterator[tuple[int, int]]:
    """Each point with each of its nearest. Sorting the points into cells avoids trying all pairs."""
    width = SIDE * math.sqrt(3 / len(points))  # about three points to a cell
    cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for n, (x, y) in points.items():
        cells[int(x / width), int(y / width)].append(n)

    @lru_cache(maxsize=4)  # the members of one cell share these
    def around(column: int, row: int, reach: int) -> list[tuple[int, Point]]:
        span = range(-reach, reach + 1)
        return [(n, points[n]) for i in span for j in span for n in cells.get((column + i, row + j), ())]

    wanted = min(NEAREST, len(points) - 1)
    for cell, members in cells.items():
        for n in members:
            x, y = points[n]
            for reach in count(1):
                squares = [((x - a) * (x - a) + (y - b) * (y - b), m) for m, (a, b) in around(*cell, reach) if m != n]
                found = sorted(squares)[:wanted]
                if len(found) == wanted and math.sqrt(found[-1][0]) <= reach * width:  # none outside can be closer
                    break
            yield from ((n, m) for _, m in found)

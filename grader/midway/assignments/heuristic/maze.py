"""Errands in a maze: a walker must visit every stop. Stepping on a stop removes it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from midway.assignments.heuristic.puzzle import Puzzle, layers

Cell: TypeAlias = tuple[int, int]
Cells: TypeAlias = frozenset[Cell]
Walker: TypeAlias = tuple[Cell, Cells]  # its position, and the stops that are left

STEPS = {"u": (0, -1), "d": (0, 1), "l": (-1, 0), "r": (1, 0)}
WALL, OPEN, STOP, WALKER = "#", ".", "o", "@"
SPELLINGS = {WALL: "x", OPEN: "-", STOP: "o", WALKER: "w"}  # in a spec, which no shell may need to quote


class Maze(NamedTuple):
    """A maze whose cells are all connected. Its states are Walkers."""

    cells: Cells

    @property
    def fixed(self) -> tuple[Cells]:
        return (in_one_order(self.cells),)

    def varying(self, state: Walker) -> Walker:
        return state[0], in_one_order(state[1])

    def is_goal(self, state: Walker) -> bool:
        return not state[1]

    def successors(self, state: Walker) -> list[Walker]:
        (x, y), stops = state
        cells = [(x + across, y + down) for across, down in STEPS.values()]
        return [(cell, stops - {cell}) for cell in cells if cell in self.cells]

    def bulk(self, state: Walker) -> tuple[int, int]:
        return len(self.cells), len(state[1])

    def simpler(self, states: Sequence[Walker]) -> Iterator[tuple[Puzzle, list[Walker]]]:
        positions, stops = {position for position, _ in states}, states[0][1]
        for stop in sorted(stops):
            yield self, [(position, left - {stop}) for position, left in states]
        for cell in sorted(self.cells - positions - stops):
            if (smaller := Maze(self.cells - {cell})).is_joined():
                yield smaller, list(states)
        x, y = map(min, zip(*self.cells, strict=True))
        if x or y:
            moved = [((a - x, b - y), shifted(left, x, y)) for (a, b), left in states]
            yield Maze(shifted(self.cells, x, y)), moved

    def is_joined(self) -> bool:
        return sum(map(len, layers(self, (min(self.cells), frozenset())))) == len(self.cells)

    def rows(self, state: Walker) -> list[list[str]]:
        signs = dict.fromkeys(self.cells, OPEN) | dict.fromkeys(state[1], STOP) | {state[0]: WALKER}
        right, bottom = map(max, zip(*self.cells, strict=True))
        return [[signs.get((x, y), WALL) for x in range(right + 1)] for y in range(bottom + 1)]

    def spec(self, states: Sequence[Walker]) -> str:
        drawings = (".".join("".join(SPELLINGS[sign] for sign in row) for row in self.rows(state)) for state in states)
        return "_".join(["maze", *drawings])


def in_one_order(cells: Cells) -> Cells:
    """Rebuilds a set of cells so that equal sets iterate in the same order.

    A set's order depends on how it was made, and a student's function may settle its ties by that order.
    """
    return frozenset(sorted(cells))


def shifted(cells: Cells, x: int, y: int) -> Cells:
    return frozenset((a - x, b - y) for a, b in cells)


def cells_with(signs: Iterable[str], drawing: str) -> Cells:
    """Returns the cells of a drawing that hold one of the signs. Spaces separate a drawing's rows."""
    return frozenset((x, y) for y, row in enumerate(drawing.split()) for x, sign in enumerate(row) if sign in signs)


def maze_in(drawing: str) -> Maze:
    return Maze(cells_with((OPEN, STOP, WALKER), drawing))


def walker_in(drawing: str) -> Walker:
    (position,) = cells_with(WALKER, drawing)
    return position, cells_with(STOP, drawing)


def read_walkers(spec: str) -> tuple[Maze, list[Walker]]:
    signs = {letter: sign for sign, letter in SPELLINGS.items()} | {".": " "}
    drawings = ["".join(signs[letter] for letter in word) for word in spec.removeprefix("maze_").split("_")]
    (maze,) = set(map(maze_in, drawings))
    if not maze.is_joined():
        raise ValueError(spec)
    return maze, list(map(walker_in, drawings))

"""Sliding tiles: the puzzle, and the boards on which `tiles` is checked. Every board can reach its goal."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from midway.assignments.heuristic.puzzle import Cases, Puzzle, Race, Survey, layers, survey
from midway.problems.family import case_seed, seed_for
from puzzles.dice import Dice
from puzzles.tiles import MOVES, Board, Tiles, slide

TIERS = (5500, 1500, 400, 125)
NEAR_MOVES = 6  # every board this near the goal is checked, however large
WALK_MOVES = 100


class Sliding(NamedTuple):
    """A sliding-tiles puzzle, whose states are boards."""

    goal: Board
    columns: int

    @property
    def fixed(self) -> tuple[Board, int]:
        return self.goal, self.columns

    def varying(self, board: Board) -> tuple[Board]:
        return (board,)

    def is_goal(self, board: Board) -> bool:
        return board == self.goal

    def successors(self, board: Board) -> list[Board]:
        blank = board.index(0)
        return [slide(board, blank, cell) for cell in beside(blank, len(board), self.columns)]

    def bulk(self, board: Board) -> tuple[int, int]:
        return len(board), sum(tile != home for tile, home in zip(board, self.goal, strict=True))

    def simpler(self, states: Sequence[Board]) -> Iterator[tuple[Puzzle, list[Board]]]:
        return iter(())  # the small boards have all been tried

    def rows(self, board: Board) -> list[list[str]]:
        signs = [str(tile or "_") for tile in board]
        return [signs[at : at + self.columns] for at in range(0, len(board), self.columns)]

    def spec(self, states: Sequence[Board]) -> str:
        boards = ("".join(f"{tile:x}" for tile in board) for board in (self.goal, *states))
        return "_".join([f"columns{self.columns}", *boards])


@cache
def beside(cell: int, size: int, columns: int) -> list[int]:
    row, column = divmod(cell, columns)
    places = [(row + down, column + across) for down, across in MOVES.values()]
    return [y * columns + x for y, x in places if 0 <= y < size // columns and 0 <= x < columns]


def board_from(digits: str) -> Board:
    """Parses a board that is written with one hexadecimal digit for each tile."""
    return tuple(int(digit, 16) for digit in digits)


def read_boards(spec: str) -> tuple[Sliding, list[Board]]:
    columns, *words = spec.removeprefix("columns").split("_")
    goal, *boards = map(board_from, words)
    if not int(columns) or not all(Tiles(board, goal, int(columns)).solvable() for board in boards):
        raise ValueError(spec)
    return Sliding(goal, int(columns)), boards


def sliding(goal: str, columns: int) -> Sliding:
    return Sliding(board_from(goal), columns)


# Some share a goal and differ in shape, for a cache that forgets `columns`.
SMALL = [sliding(*each) for each in [("012345", 3), ("123450", 3), ("351402", 3), ("012345", 2), ("123450", 2)]]
MIDDLING = sliding("12345670", 4)
# The largest is first, so that a function which solves its puzzle is soon stopped.
LARGE = [
    sliding("0123456789abcdef", 4),
    sliding("123456789abcdef0", 4),
    sliding("123456789ab0", 4),
    sliding("7b30a1962584", 3),
    sliding("012345678", 3),
    sliding("123804765", 3),
    sliding("12345670", 2),
]
# Each race has a goal, its number of columns, a start board, and the blank's moves on a shortest path.
RACES = [
    ("012345678", 3, "270413685", "lldrrulldrrdluul"),
    ("123456789ab0", 4, "14805a2397b6", "ddllurrulldrrulddr"),
    ("0123456789abcdef", 4, "852340179a6bcdef", "lurdrdlluurdlu"),
    ("0123456789abcdef", 4, "576312a4890bcdef", "urulldrurdlulldrul"),
    ("123456789abcdef0", 4, "95341678a2bcdef0", "uulllurddluurdrrdd"),
]


def cases(walks: int, seed: int) -> Cases:
    surveys = [whole(puzzle) for puzzle in SMALL]
    for puzzle in LARGE:
        surveys += [walk(puzzle, at, seed) for at in range(walks)]
        surveys.append(survey(puzzle, chain(*islice(layers(puzzle, puzzle.goal), NEAR_MOVES + 1))))
    return Cases("tiles", [*surveys, whole(MIDDLING)], [race(*each) for each in RACES], TIERS)


def whole(puzzle: Sliding) -> Survey:
    return survey(puzzle, chain(*layers(puzzle, puzzle.goal)))


def walk(puzzle: Sliding, at: int, seed: int) -> Survey:
    own_seed = case_seed(seed_for(seed, at)[0], f"{puzzle.spec([])}/{at}")
    dice = Dice(own_seed)
    boards = [first_board(puzzle, at, dice)]
    for _ in range(WALK_MOVES):
        boards.append(dice.pick([onto for onto in puzzle.successors(boards[-1]) if onto not in boards[-2:]]))
    return survey(puzzle, boards, own_seed)


def first_board(puzzle: Sliding, at: int, dice: Dice) -> Board:
    """Returns a random solvable board at which walk number `at` starts.

    The walks take turns to shuffle the goal as a whole, within its rows and within its columns. The last two make tiles
    block each other.
    """
    cells, columns = range(len(puzzle.goal)), puzzle.columns
    rows = [cells[first : first + columns] for first in cells[::columns]]
    groups = [[cells], rows, [cells[first::columns] for first in range(columns)]][at % 3]
    while True:
        source = {cell: other for group in groups for cell, other in zip(group, dice.shuffled(group), strict=True)}
        board = tuple(puzzle.goal[source[cell]] for cell in cells)
        if Tiles(board, puzzle.goal, columns).solvable():
            return board


def race(goal: str, columns: int, start: str, moves: str) -> Race:
    route, steps = [board_from(start)], {"u": -columns, "d": columns, "l": -1, "r": 1}
    for move in moves:
        blank = route[-1].index(0)
        route.append(slide(route[-1], blank, blank + steps[move]))
    return Race(sliding(goal, columns), route)

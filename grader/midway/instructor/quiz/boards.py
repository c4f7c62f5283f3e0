"""The boards of the sheets on estimates, and how a sheet shows a state and a move."""

from midway.assignments.heuristic.boards import Sliding
from midway.assignments.heuristic.maze import STEPS
from midway.assignments.heuristic.pictures import states_picture
from midway.assignments.heuristic.puzzle import Puzzle, State
from midway.assignments.heuristic.wording import Panel, with_goal
from puzzles.dice import Dice
from puzzles.tiles import Board

COLUMNS = 3
MOVES = range(7, 16)  # of the walk from the goal
WAYS = {"u": "up", "d": "down", "l": "left", "r": "right"}


def dealt_board(dice: Dice, rows: int) -> tuple[Sliding, Board]:
    """A board that differs from its goal in five cells or more. The goal is dealt too, so that boards vary."""
    puzzle = Sliding(tuple(dice.shuffled(range(rows * COLUMNS))), COLUMNS)
    walk = [puzzle.goal]
    moves = dice.pick(MOVES)
    while len(walk) <= moves or puzzle.bulk(walk[-1])[1] < 5:
        walk.append(dice.pick([board for board in puzzle.successors(walk[-1]) if board not in walk[-2:]]))
    return puzzle, walk[-1]


def picture(puzzle: Puzzle, state: State) -> str:
    return states_picture(with_goal([Panel("the first state", puzzle, state, "")]), "The state to estimate")


def move_words(puzzle: Puzzle, state: State, onto: State) -> str:
    if isinstance(puzzle, Sliding):
        return f"From the first state, tile {onto[state.index(0)]} slides into the blank."
    step = onto[0][0] - state[0][0], onto[0][1] - state[0][1]
    way = next(WAYS[letter] for letter, each in STEPS.items() if each == step)
    return f"From the first state, the walker moves {way}, to {onto[0]}; a stop there is then gone."

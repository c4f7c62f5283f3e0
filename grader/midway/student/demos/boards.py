"""The demo and the trials on sliding tiles."""

import argparse
import re

from midway.base.errors import InputError
from midway.student.demos.options import parse, positive
from midway.student.demos.search_options import single_run_parser
from midway.student.demos.single import demonstrate
from midway.student.demos.trials import run_trials, trials_parser
from puzzles.tiles import Tiles, parse_board, scrambled

UNSOLVABLE = "This board is unsolvable: no moves turn it into the goal, so there is no path."


def shape(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,3})[xX]([1-9][0-9]{0,3})", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not ROWSxCOLUMNS, such as 2x3")
    return int(match[1]), int(match[2])


def add_board_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=shape, metavar="RxC", help="rows and columns (default: 3x3, or the board's)")
    parser.add_argument("--moves", type=positive, default=16, metavar="N", help="of a scramble (default: %(default)s)")
    parser.add_argument("--goal", help="default: '0 1 2 ...'")


def make_board(options: argparse.Namespace, seed: int, text: str | None = None) -> Tiles:
    goal, goal_width = (None, None) if options.goal is None else parse_board(options.goal)
    board, width = (goal, None) if text is None else parse_board(text)
    widths = {width, goal_width, options.size and options.size[1]} - {None}
    if len(widths) > 1:
        raise InputError("--board, --goal and --size disagree about the number of columns")
    rows, columns = options.size or (3, 3)
    if board is not None:
        puzzle = Tiles(board, goal, widths.pop() if widths else None)
        if options.size and puzzle.rows != rows:
            raise InputError(f"{len(board)} tiles do not fill {rows} rows of {columns}")
        if text is not None:
            return puzzle
        rows, columns = puzzle.rows, puzzle.columns
    return scrambled(seed, rows, columns, options.moves, goal)


def demo() -> int:
    parser = single_run_parser("Solve a sliding-tiles puzzle. 0 is the blank.")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--seed", type=int, metavar="N", help="scramble the goal (default: 4)")
    source.add_argument("--board", help="row by row: '1 2 0 3 4 5 6 7 8', or '1 2 0 / 3 4 5' if it is not square")
    add_board_options(parser)
    options = parse(parser)
    puzzle = make_board(options, 4 if options.seed is None else options.seed, options.board)
    return demonstrate(
        puzzle, options, f"Board {puzzle.describe(puzzle.start)}", "" if puzzle.solvable() else UNSOLVABLE
    )


def trials() -> int:
    parser = trials_parser("Compare your search with the one-way searches on many scrambled boards.")
    add_board_options(parser)
    options = parse(parser)
    flags = ["--moves", str(options.moves)]
    flags += ["--size", "{}x{}".format(*options.size)] if options.size else []
    flags += ["--goal", options.goal] if options.goal else []
    return run_trials(options, lambda seed: make_board(options, seed), "tiles/tiles.py", flags)

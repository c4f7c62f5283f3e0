"""The command-line options of the demos that search one problem forward, backward or from both ends."""

import argparse
import math
import re

from midway.student.demos.caps import DEFAULT_CAP
from midway.student.demos.options import ASSIGNMENT, add_views, positive, submission_parser
from solvers import MEMORY_MODELS, STYLES

DIRECTIONS = ("forward", "backward", "bidirectional")


def non_negative(text: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise argparse.ArgumentTypeError(f"{text!r} could be a decimal or thousands. Write it without the comma")
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not value >= 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of 0 or more")
    return value


def add_cap(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-expansions",
        type=positive,
        metavar="N",
        help=f"cut a search off (default: {DEFAULT_CAP}, or fewer where memory would run short)",
    )


def single_run_parser(description: str | None) -> argparse.ArgumentParser:
    parser = submission_parser(description)
    add = parser.add_argument
    add("--style", choices=STYLES, type=str.lower, default=ASSIGNMENT.categories[-1], help="default: %(default)s")
    add("--direction", choices=[*DIRECTIONS, "all"], type=str.lower, default="all", help="default: all, as a table")
    add("--memory", choices=MEMORY_MODELS, default="graph", help="tree: a state may have many nodes")
    add(
        "--limit",
        type=non_negative,
        help="one-way searches: the largest depth, or for cost and astar the largest value",
    )
    add("--deepening", action="store_true", help="one-way searches: iterative deepening")
    add("--json", action="store_true", help="print the result of one direction as JSON")
    add_cap(parser)
    add_views(parser)
    return parser

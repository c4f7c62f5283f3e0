"""The command-line options that several demos share."""

import argparse
import math
import re
from pathlib import Path

from midway.assignment import Assignment, Part
from midway.assignments import course_assignment, named_for
from midway.demos.outputs import check_outputs
from midway.demos.room import DEFAULT_CAP
from midway.files import read_bytes
from midway.guest.submission import MAX_SOURCE_BYTES, Submission
from midway.rubric import ASSIGNMENTS
from midway.views.trace import LEVELS
from solvers import MEMORY_MODELS, STYLES

ASSIGNMENT = course_assignment()
DIRECTIONS = ("forward", "backward", "bidirectional")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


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


def parse(parser: argparse.ArgumentParser) -> argparse.Namespace:
    options = parser.parse_args()
    check_outputs(options)
    return options


def read_submission(path: Path, part: Part = ASSIGNMENT.main) -> Submission:
    return Submission(read_bytes(path, MAX_SOURCE_BYTES), str(path), part.function)


def submission_parser(description: str | None, part: Part = ASSIGNMENT.main) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--submission", type=Path, default=part.stub, metavar="FILE", help=f"default: starter/{part.file}"
    )
    return parser


def assignment_parser(description: str) -> argparse.ArgumentParser:
    """For the tools that serve every assignment. A kit holds one of those, and a checkout all."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--submission", type=Path, metavar="FILE", help="default: your file in starter/")
    parser.add_argument("--assignment", choices=ASSIGNMENTS, type=str.lower, help="default: the kit's own")
    return parser


def chosen_assignment(options: argparse.Namespace) -> Assignment:
    return course_assignment(options.assignment or "", named_for(options.submission) if options.submission else "")


def add_cap(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-expansions",
        type=positive,
        metavar="N",
        help=f"cut a search off (default: {DEFAULT_CAP}, or fewer where memory would run short)",
    )


def add_views(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-t", "--trace", choices=LEVELS, type=str.lower, help="print one line for each event")
    parser.add_argument("--svg", type=Path, metavar="FILE", help="draw the finished search")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write a page that plays it step by step")


def single_run_parser(description: str | None) -> argparse.ArgumentParser:
    parser = submission_parser(description)
    add = parser.add_argument
    add("--style", choices=STYLES, type=str.lower, default=ASSIGNMENT.styles[-1], help="default: %(default)s")
    add("--direction", choices=[*DIRECTIONS, "all"], type=str.lower, default="all", help="default: all, as a table")
    add("--memory", choices=MEMORY_MODELS, default="graph", help="tree: a state may have many nodes")
    add("--limit", type=non_negative, help="one-way searches: the largest depth, or under cost and astar value")
    add("--deepening", action="store_true", help="one-way searches: iterative deepening")
    add("--json", action="store_true", help="print the result of one direction as JSON")
    add_cap(parser)
    add_views(parser)
    return parser

"""The command-line options that several demos share."""

import argparse
from pathlib import Path

from midway.assignments import course_assignment, named_for
from midway.base.files import read_bytes
from midway.course.rubric import ASSIGNMENTS
from midway.grading.interface import Assignment, Part
from midway.guest.submission import MAX_SOURCE_BYTES, Submission
from midway.pictures.trace import LEVELS
from midway.student.demos.outputs import check_outputs

ASSIGNMENT = course_assignment()


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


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
    """Returns a parser for the tools that serve every assignment. A kit holds one assignment, and a checkout all."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--submission", type=Path, metavar="FILE", help="default: your file in starter/")
    parser.add_argument("--assignment", choices=ASSIGNMENTS, type=str.lower, help="default: the kit's own")
    return parser


def chosen_assignment(options: argparse.Namespace) -> Assignment:
    return course_assignment(options.assignment or "", named_for(options.submission) if options.submission else "")


def add_views(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-t", "--trace", choices=LEVELS, type=str.lower, help="print one line for each event; code adds yours"
    )
    parser.add_argument("--svg", type=Path, metavar="FILE", help="draw the finished search")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write a page that plays it step by step")

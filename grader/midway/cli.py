"""The midway command."""

import argparse
import json
import sys
from pathlib import Path
from typing import NoReturn

from checks.optimum import GraderFault
from checks.report import report
from checks.rubric import DEFAULT_RUBRIC, read_rubric
from checks.submission import MAX_SOURCE_BYTES
from checks.suite import PUBLIC_SEED, build_suite
from driver.command import run_command
from driver.options import positive
from midway.files import write_whole
from midway.grade import grade_source, results_json
from puzzles.errors import InputError, read_bytes
from views.text import printable


def main() -> NoReturn:
    run_command(dispatch)


def dispatch() -> int:
    options = make_parser().parse_args()
    try:
        status: int = options.command(options)
    except GraderFault as fault:
        print(f"error: a fault of the grader's own, so there is no grade: {printable(str(fault))}", file=sys.stderr)
        return 3
    return status


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="midway", description="Publish and grade the bidirectional search assignment."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    one = commands.add_parser("grade", help="grade one bidirectional.py")
    one.add_argument("file", type=Path, metavar="FILE")
    one.add_argument("--seed", type=int, default=PUBLIC_SEED, metavar="N", help="default: that of the students' pytest")
    one.add_argument("--json", type=Path, metavar="OUT", help="also write the grade as Gradescope's results.json")
    one.set_defaults(command=grade_command)

    many = commands.add_parser("class", help="grade a class's download")
    many.add_argument("input", type=Path, metavar="INPUT", help="a zip or a folder")
    many.add_argument("--out", type=Path, required=True, metavar="DIR")
    many.add_argument("--seed", type=int, metavar="N", help="default: the one kept in DIR, or a new one")
    many.add_argument("--jobs", type=positive, metavar="N", help="default: one for each core")
    many.add_argument("--gradebook", type=Path, metavar="FILE", help="a Canvas export or Moodle worksheet to fill in")
    many.add_argument("--column", metavar="TITLE", help="the gradebook's column, if it cannot be found")
    many.set_defaults(command=class_command)

    release = commands.add_parser("release", help="write student.zip and gradescope.zip")
    release.add_argument("--out", type=Path, required=True, metavar="DIR")
    release.set_defaults(command=release_command)

    for command in (one, many, release):
        command.add_argument(
            "--rubric", type=Path, default=DEFAULT_RUBRIC, metavar="FILE", help="an edited copy of %(default)s"
        )
    for command in (one, many):
        command.add_argument(
            "--unconfined", dest="mode", action="store_const", const="none", default="kernel",
            help="let student code do whatever you can; for macOS and Windows",
        )  # fmt: skip
    return parser


def grade_command(options: argparse.Namespace) -> int:
    source = read_bytes(options.file, MAX_SOURCE_BYTES)
    if options.json and options.json.resolve() in (options.file.resolve(), options.rubric.resolve()):
        raise InputError(f"--json would overwrite {options.json}")
    result = grade_source(source, build_suite(read_rubric(options.rubric), options.seed), options.mode)
    if options.json:
        write_whole(options.json, json.dumps(results_json(result), indent=1).encode())
    print(report(result))
    return 0


def class_command(options: argparse.Namespace) -> int:
    from midway.classroom.run import grade_class  # its libraries would slow the start of `grade`

    return grade_class(options)


def release_command(options: argparse.Namespace) -> int:
    from midway.publish.release import release

    for path in release(options.out, options.rubric):
        print(f"Wrote {path}")
    print("Give student.zip to the class. gradescope.zip holds the secret seed, so keep it to the staff.")
    return 0

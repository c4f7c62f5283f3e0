"""Many seeded problems, each searched in three directions under three styles."""

import argparse
import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from tabulate import tabulate

from checks.cases import GRADED_STYLES
from driver.attempt import Result, attempt
from driver.options import DEFAULT_CAP, DIRECTIONS, STARTER_FILE, add_cap, positive, read_submission, submission_parser
from driver.single import disagree
from solvers import GenericSolver, Problem

DEMOS = STARTER_FILE.parents[1] / "demos"


def trials_parser(description: str | None) -> argparse.ArgumentParser:
    parser = submission_parser(description)
    parser.add_argument("--trials", type=positive, default=10, metavar="N", help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="of the first trial; the rest count up")
    add_cap(parser)
    return parser


def run_trials(options: argparse.Namespace, make: Callable[[int], Problem], demo: str, flags: list[str]) -> int:
    """`demo` and `flags` repeat a trial when given its seed."""
    submission = read_submission(options.submission)
    table: dict[str, list[list[Result]]] = {style: [] for style in GRADED_STYLES}
    for seed in range(options.seed, options.seed + options.trials):
        problem = make(seed)
        print(f"trial with seed {seed}", flush=True)
        for style in GRADED_STYLES:
            solvers = [GenericSolver(problem, style, maxExplored=options.max_expansions) for _ in DIRECTIONS]
            results = [attempt(solver, way, submission) for solver, way in zip(solvers, DIRECTIONS, strict=True)]
            table[style].append(results)
            if is_mismatch(results, style):
                print(f"  MISMATCH under {style}. " + "; ".join(map("{}: {}".format, DIRECTIONS, results)))
                print("  " + repeat_command(options, demo, ["--seed", str(seed), *flags, "--style", style]))
    mismatches = {style: sum(is_mismatch(trial, style) for trial in table[style]) for style in table}
    rows = [
        [
            style,
            *(sum(r.explored for r in column) / len(column) for column in zip(*trials, strict=True)),
            mismatches[style],
        ]
        for style, trials in table.items()
    ]
    print("\nNodes explored, on average:\n" + tabulate(rows, ["style", *DIRECTIONS, "wrong"], floatfmt=".1f"))
    return 1 if any(mismatches.values()) else 0


def is_mismatch(results: list[Result], style: str) -> bool:
    return any(result.error for result in results) or disagree(results, style)


def repeat_command(options: argparse.Namespace, demo: str, flags: list[str]) -> str:
    words = ["python", nearby(DEMOS / demo), *flags]
    if options.submission != STARTER_FILE:
        words += ["--submission", nearby(options.submission)]
    if options.max_expansions != DEFAULT_CAP:
        words += ["--max-expansions", str(options.max_expansions)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def nearby(path: Path) -> str:
    """Relative to the working directory if it lies below it."""
    return str(path.resolve()).removeprefix(f"{Path.cwd()}{os.sep}") if Path.cwd().name else str(path.resolve())

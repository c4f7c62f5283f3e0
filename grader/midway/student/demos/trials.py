"""Many seeded problems, each searched in three directions under each graded style."""

import argparse
import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from tabulate import tabulate

from midway import KIT
from midway.guest.submission import Submission
from midway.student.demos.attempt import SearchResult, attempt
from midway.student.demos.caps import expansion_cap
from midway.student.demos.options import ASSIGNMENT, add_views, positive, read_submission, submission_parser
from midway.student.demos.search_options import DIRECTIONS, add_cap, single_run_parser
from midway.student.demos.single import demonstrate, disagree
from solvers import GenericSolver, Problem

DEMOS = KIT / "demos"


def trials_parser(description: str | None) -> argparse.ArgumentParser:
    parser = submission_parser(description)
    parser.add_argument("--trials", type=positive, default=10, metavar="N", help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="of the first trial; the rest count up")
    add_cap(parser)
    add_views(parser)
    parser.epilog = "-t, --svg and --html show the first mismatch, or else the first trial."
    return parser


def run_trials(options: argparse.Namespace, make: Callable[[int], Problem], demo: str, flags: list[str]) -> int:
    """Runs the trials, prints a summary and returns the exit status.

    `demo` and `flags` make up the command that repeats one trial, given its seed.
    """
    submission = read_submission(options.submission)
    table: dict[str, list[list[SearchResult]]] = {style: [] for style in ASSIGNMENT.categories}
    mismatches = []
    for seed in range(options.seed, options.seed + options.trials):
        problem = make(seed)
        print(f"trial with seed {seed}", flush=True)
        for style in ASSIGNMENT.categories:
            results = three_ways(problem, style, submission, expansion_cap(problem, options))
            table[style].append(results)
            if is_mismatch(results, style):
                mismatches.append((seed, style))
                print(f"  MISMATCH for {style}. " + "; ".join(map("{}: {}".format, DIRECTIONS, results)))
                print("  " + repeat_command(options, demo, ["--seed", str(seed), *flags, "--style", style]))
    print(summary(table))
    if options.trace or options.svg or options.html:
        seed, style = mismatches[0] if mismatches else (options.seed, ASSIGNMENT.categories[-1])
        single = single_run_parser(None).parse_args(["--style", style], options)
        demonstrate(make(seed), single, f"The trial with seed {seed}")
    return 1 if mismatches else 0


def three_ways(problem: Problem, style: str, submission: Submission, cap: int) -> list[SearchResult]:
    results = [attempt(GenericSolver(problem, style, maxExplored=cap), way, submission) for way in DIRECTIONS[:2]]
    cap = min(cap, 10_000 + 4 * sum(result.explored for result in results))  # ends a runaway search sooner
    return [*results, attempt(GenericSolver(problem, style, maxExplored=cap), "bidirectional", submission)]


def summary(table: dict[str, list[list[SearchResult]]]) -> str:
    rows = []
    for style, trials in table.items():
        explored = [mean(result.explored for result in column) for column in zip(*trials, strict=True)]
        rows.append([style, *explored, sum(is_mismatch(results, style) for results in trials)])
    return "\nNodes explored, on average:\n" + tabulate(rows, ["style", *DIRECTIONS, "wrong"], floatfmt=".1f")


def is_mismatch(results: list[SearchResult], style: str) -> bool:
    return any(result.error for result in results) or disagree(results, style)


def repeat_command(options: argparse.Namespace, demo: str, flags: list[str]) -> str:
    words = ["python", nearby(DEMOS / demo), *flags]
    if options.submission != ASSIGNMENT.main.stub:
        words += ["--submission", nearby(options.submission)]
    if options.max_expansions:
        words += ["--max-expansions", str(options.max_expansions)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def nearby(path: Path) -> str:
    """Returns the path relative to the working directory if it lies below it, and otherwise in full."""
    return str(path.resolve()).removeprefix(f"{Path.cwd()}{os.sep}") if Path.cwd().name else str(path.resolve())

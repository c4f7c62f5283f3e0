"""Where the time of one grade goes, and the least that it could take with its styles side by side."""

import multiprocessing
import statistics
import sys
from functools import partial

from midway.assignments import load_assignment
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.judging.tokens import whole_table
from peers import check50, seconds
from support import SOLUTION, run

ROUNDS = 9


def search(suite, styles):
    whole_table.cache_clear()
    grade = grade_source(SOLUTION.read_bytes(), suite, "kernel", styles)
    assert grade.score == grade.max_score


def side_by_side(suite):
    """Forked with the cases ready, and with no verdicts to send back, which flatters it."""
    fork = multiprocessing.get_context("fork")
    processes = [fork.Process(target=search, args=(suite, [style])) for style in suite.cases]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
        assert process.exitcode == 0


def times():
    assignment = load_assignment()
    suite = build_suite(assignment, 1)
    with check50() as theirs:
        tasks = {
            "check50, 20 trivial checks": theirs,
            "starting Python and importing": partial(run, sys.executable, "-c", "import midway.cli"),
            "building the cases": partial(build_suite, assignment, 1),
            "the searches and their judging": partial(search, suite, ()),
            "the same, a process for each style": partial(side_by_side, suite),
        }
        rounds = [[seconds(task) for task in tasks.values()] for _ in range(ROUNDS)]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    for name, median in zip(tasks, medians, strict=True):
        yield {"Work": name, "Time": f"{median:.2f} s", "Of check50": f"{median / medians[0]:.2f}"}

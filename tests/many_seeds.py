"""Grades every test submission under many seeds, in the sandbox: python tests/many_seeds.py [NAME ...]"""

import sys
from concurrent.futures import ProcessPoolExecutor

from tabulate import tabulate

from midway.assignments import load_assignment
from midway.feedback.explain import drawing
from midway.grading import grade_source
from midway.suite import build_suite
from support import RIGHT, WRONG, expected_range

SEEDS = 20
FILES = [path for path in RIGHT + WRONG if path.stem in sys.argv or not sys.argv[1:]]


def drawn_states(suite, item):
    """In the item's example, a chain counting as one edge; None if it is too large to draw."""
    graph = drawing(suite.assignment.rulebook.case(item.style, item.spec))
    return graph and len(graph.states())


def grade_all(seed):
    suite = build_suite(load_assignment(), seed)
    grades = [grade_source(path.read_bytes(), suite, "kernel") for path in FILES]
    print(f"seed {seed}:", *(f"{grade.score:g}" for grade in grades), file=sys.stderr)
    return [(grade.score, [drawn_states(suite, item) for item in grade.items if item.replay]) for grade in grades]


def main():
    with ProcessPoolExecutor() as pool:
        by_seed = list(pool.map(grade_all, range(1, SEEDS + 1)))
    rows, sizes, outside, steady = [], [], 0, []
    for path, grades in zip(FILES, zip(*by_seed, strict=True), strict=True):
        low, high = expected_range(path)
        scores, shown = [score for score, _ in grades], [size for _, found in grades for size in found]
        outside += sum(not low <= score <= high for score in scores)
        sizes += shown
        steady += [len(set(scores)) == 1] * (path in WRONG)
        rows.append([path.stem, f"{low}-{high}", min(scores), max(scores), shown.count(None)])
    print(tabulate(rows, ["submission", "expected", "least", "most", "examples not drawn"]))
    drawn = [size for size in sizes if size]
    print(f"{len(sizes)} lost items: {len(drawn)} drawn, {sum(size <= 5 for size in drawn)} with at most 5 states.")
    print(f"{sum(steady)} of {len(steady)} wrong files have one score under every seed.")
    print(f"{len(FILES)} files, {SEEDS} seeds: {outside} grades outside their range.")
    return 1 if outside else 0


if __name__ == "__main__":
    sys.exit(main())

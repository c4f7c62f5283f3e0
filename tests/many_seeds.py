"""Grades an assignment's test submissions under many seeds: python tests/many_seeds.py [ASSIGNMENT] [NAME ...]"""

import sys
from concurrent.futures import ProcessPoolExecutor

from tabulate import tabulate

from midway.assignments import load_assignment
from midway.course.rubric import ASSIGNMENTS, DEFAULT_ASSIGNMENT
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from support import expected_range, samples

SEEDS = 4
ASSIGNMENT = next((name for name in sys.argv[1:] if name in ASSIGNMENTS), DEFAULT_ASSIGNMENT)
NAMES = set(sys.argv[1:]) - {ASSIGNMENT}
FILES = [path for path in samples(ASSIGNMENT) if path.stem in NAMES or not NAMES]


def pictures(grade):
    """For each lost item, whether its example is drawn."""
    lost = [item for item in grade.items if item.finding is not None]
    return [bool(grade.findings[item.finding].examples[item.example].picture) for item in lost]


def grade_all(seed):
    suite = build_suite(load_assignment(name=ASSIGNMENT), seed)
    grades = [grade_source(path.read_bytes(), suite, "kernel") for path in FILES]
    print(f"seed {seed}:", *(f"{grade.score:g}" for grade in grades), file=sys.stderr)
    return [(grade.score, pictures(grade)) for grade in grades]


def main():
    with ProcessPoolExecutor() as pool:
        by_seed = list(pool.map(grade_all, range(1, SEEDS + 1)))
    rows, drawn, outside, constant = [], [], 0, 0
    for path, grades in zip(FILES, zip(*by_seed, strict=True), strict=True):
        low, high = expected_range(path)
        scores, shown = [score for score, _ in grades], [each for _, found in grades for each in found]
        outside += sum(not low <= score <= high for score in scores)
        drawn += shown
        constant += len(set(scores)) == 1
        rows.append([path.stem, f"{low}-{high}", min(scores), max(scores), shown.count(False)])
    print(tabulate(rows, ["submission", "expected", "least", "most", "examples not drawn"]))
    print(f"{len(drawn)} lost items: {sum(drawn)} drawn.")
    print(f"{constant} of {len(FILES)} files have one score under every seed.")
    print(f"{len(FILES)} files, {SEEDS} seeds: {outside} grades outside their range.")
    return 1 if outside else 0


if __name__ == "__main__":
    sys.exit(main())

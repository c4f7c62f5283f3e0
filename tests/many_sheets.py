"""Makes a quiz sheet for every sample file of an assignment, and counts those that are on the file's own code.

Usage: python tests/many_sheets.py ASSIGNMENT
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from support import ROOT, samples

sys.path[:0] = [str(ROOT / "starter"), str(ROOT / "grader")]


def sheet_for(job):
    from midway.assignments import load_assignment
    from midway.instructor.quiz.making import make_sheet

    (seed, path), began = job, time.perf_counter()
    sheet = make_sheet(load_assignment(name=sys.argv[1]), "kernel", path.read_bytes(), seed)
    return sheet, time.perf_counter() - began


if __name__ == "__main__":
    paths, own, asked, seconds = samples(sys.argv[1]), Counter(), Counter(), []
    with ProcessPoolExecutor() as pool:
        for path, (sheet, took) in zip(paths, pool.map(sheet_for, enumerate(paths)), strict=True):
            own[path.parent.name] += not sheet.why_general
            asked.update(word for word in ("What would", "Add one") if sheet.code and word in str(sheet.questions))
            seconds.append(took)
            if sheet.why_general:
                print(f"{path.parent.name}/{path.name}: {sheet.why_general}")
    for folder, count in Counter(path.parent.name for path in paths).items():
        print(f"{folder}: {own[folder]} of {count} have a sheet of their own")
    print(f"{asked['What would']} ask what a change returns, and {asked['Add one']} ask for an edge")
    print(f"A sheet takes {median(seconds):.1f} s as the median, and {max(seconds):.1f} s at most")

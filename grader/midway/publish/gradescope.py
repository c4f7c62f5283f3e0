"""What run_autograder runs, in the folder that holds source/, submission/ and results/."""

import json
import os
import sys
import time
import traceback
from pathlib import Path
from typing import Any

from midway.assignment import Assignment
from midway.assignments import course_assignment
from midway.challenge.contest import build_contest
from midway.challenge.entry import judge_entry
from midway.challenge.report import add_to_gradescope
from midway.errors import BusyMachine
from midway.feedback.results import results_json
from midway.files import write_whole
from midway.grading import WALL_SECONDS, grade_source
from midway.handin.choice import NoChoice, choose_unaided
from midway.handin.listing import File, folder_files
from midway.handin.search import Search
from midway.suite import build_suite
from midway.text import printable

PRIVATE = ("source", "submission", "results", "submission_metadata.json")
LEAST_ENTRY_SECONDS = 45  # by the clock, for a challenge entry, however long the main part took
NOT_A_GRADE = "The grader itself failed, so this is not a grade. Please tell your instructor."
TOO_BUSY = "The grading machine was too busy to finish in time, so this is not a grade. Please submit again."


def is_root() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0


def autograde(root: Path) -> dict[str, Any]:
    assignment, files = course_assignment(), folder_files(root / "submission")
    seed = int((root / "source/seed.txt").read_text())
    mode = "auto-as-root" if is_root() else "auto"
    deadline = time.monotonic() + WALL_SECONDS
    results = main_part(files, assignment, seed, mode)
    if entry := Search(files, assignment).entry():
        contest = build_contest(assignment, seed)
        result = judge_entry(entry.source, contest, mode, max(deadline - time.monotonic(), LEAST_ENTRY_SECONDS))
        add_to_gradescope(results, result, assignment.rubric)
    return results


def main_part(files: list[File], assignment: Assignment, seed: int, mode: str) -> dict[str, Any]:
    try:
        choice = choose_unaided(files, assignment)
    except NoChoice as reason:
        return {"score": 0, "output": printable(f"Nothing was graded: {reason}. Submit your {assignment.main.file}.")}
    results = results_json(grade_source(choice.source, build_suite(assignment, seed), mode), with_pictures=True)
    results["output"] = printable("\n".join([f"Graded {choice.name}.", *choice.notes, results["output"]]))
    return results


def main(root: Path) -> int:
    began = time.monotonic()
    for name in ("results", "submission"):
        (root / name).mkdir(exist_ok=True)
    for path in (root / name for name in PRIVATE if (root / name).exists()):
        path.chmod(0o700)
    try:
        results = autograde(root)
    except BusyMachine:
        results = {"output": TOO_BUSY}
    except Exception:
        traceback.print_exc()  # the staff alone see this
        results = {"output": NOT_A_GRADE}
    results |= {
        "output_format": "text",
        "stdout_visibility": "hidden",
        "execution_time": round(time.monotonic() - began),
    }
    write_whole(root / "results/results.json", json.dumps({"tests": []} | results, indent=1).encode())
    return 0 if "score" in results else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

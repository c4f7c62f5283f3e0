"""The program that run_autograder starts, on the folder that holds source/, submission/ and results/."""

import json
import os
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from midway.assignments import course_assignment
from midway.assignments.challenge.contest import build_contest
from midway.assignments.challenge.entry import judge_entry
from midway.assignments.challenge.report import add_to_gradescope
from midway.base.errors import BusyMachine
from midway.base.files import digest, write_whole
from midway.base.text import printable
from midway.grading.feedback.results import results_json, still_by_hand
from midway.grading.grade import WALL_SECONDS, grade_source
from midway.grading.interface import Assignment
from midway.grading.suite import build_suite
from midway.instructor.gradescope.attempts import Scored, earlier_attempts, with_history, with_late_rule
from midway.instructor.handins.choice import Choice, NoChoice, choose_unaided
from midway.instructor.handins.listing import File, folder_files
from midway.instructor.handins.work_files import Search, text_digest

METADATA = "submission_metadata.json"
PRIVATE = ("source", "submission", "results", METADATA)
LEAST_ENTRY_SECONDS = 45  # by the clock, for a challenge entry, however long the main part took
NOT_A_GRADE = "The grader itself failed, so this is not a grade. Please tell your instructor."
TOO_BUSY = "The grading machine was too busy to finish in time, so this is not a grade. Please submit again."


def is_root() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0


def autograde(root: Path) -> Iterator[dict[str, Any]]:
    """Grades the submission, yielding ever fuller results, of which the last has the score.

    If grading fails, the results yielded before still carry the note of the attempts so far.
    """
    metadata, ungraded = read_metadata(root), {"output": NOT_A_GRADE}
    yield with_history(ungraded, earlier_attempts(metadata))

    assignment, files = course_assignment(), folder_files(root / "submission")
    choice, entry_file = chosen_file(files, assignment), Search(files, assignment).entry()
    work = unscored(choice.source) if isinstance(choice, Choice) else Scored()
    entry = unscored(entry_file.source) if entry_file else Scored()
    yield with_late_rule(ungraded, work, entry, metadata, assignment.rubric)

    seed = int((root / "source/seed.txt").read_text())
    mode = "auto-as-root" if is_root() else "auto"
    deadline = time.monotonic() + WALL_SECONDS
    results = main_results(choice, assignment, seed, mode)
    main_points = results["score"]
    if entry_file:
        contest = build_contest(assignment, seed)
        result = judge_entry(entry_file.source, contest, mode, max(deadline - time.monotonic(), LEAST_ENTRY_SECONDS))
        add_to_gradescope(results, result, assignment.rubric)
    work, entry = work._replace(points=main_points), entry._replace(points=round(results["score"] - main_points, 6))
    yield with_late_rule(results, work, entry, metadata, assignment.rubric)


def chosen_file(files: list[File], assignment: Assignment) -> Choice | NoChoice:
    try:
        return choose_unaided(files, assignment)
    except NoChoice as reason:
        return reason


def unscored(source: bytes) -> Scored:
    return Scored(digest(source), None, text_digest(source))


def main_results(choice: Choice | NoChoice, assignment: Assignment, seed: int, mode: str) -> dict[str, Any]:
    if isinstance(choice, NoChoice):
        return {"score": 0, "output": printable(f"Nothing was graded: {choice}. Submit your {assignment.main.file}.")}
    grade = grade_source(choice.source, build_suite(assignment, seed), mode)
    results = results_json(grade, with_pictures=True)
    lines = [f"Graded {choice.name}.", *choice.notes, results["output"], *still_by_hand(assignment.rubric)]
    return results | {"output": printable("\n".join(lines))}


def read_metadata(root: Path) -> Any:
    path = root / METADATA
    return json.loads(path.read_bytes()) if path.exists() else None


def main(root: Path) -> int:
    began = time.monotonic()
    for name in ("results", "submission"):
        (root / name).mkdir(exist_ok=True)
    for path in (root / name for name in PRIVATE if (root / name).exists()):
        path.chmod(0o700)
    results: dict[str, Any] = {"output": NOT_A_GRADE}
    try:
        for results in autograde(root):
            write_results(root, results, began)  # each time, in case this process is killed
    except BusyMachine:
        write_results(root, results | {"output": TOO_BUSY}, began)
    except Exception:
        traceback.print_exc()  # the staff alone see this
        write_results(root, results, began)
    return 0 if "score" in results else 1


def write_results(root: Path, results: dict[str, Any], began: float) -> None:
    fixed = {"output_format": "text", "stdout_visibility": "hidden", "execution_time": round(time.monotonic() - began)}
    write_whole(root / "results/results.json", json.dumps({"tests": []} | results | fixed, indent=1).encode())


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

"""The only way in which `midway class` calls the autograder. A file is graded only if it has no saved grade."""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import cattrs

import puzzles
import solvers
from midway import PACKAGE
from midway.assignments.challenge.contest import Contest, build_contest
from midway.assignments.challenge.entry import judge_entry
from midway.assignments.challenge.report import summary
from midway.assignments.challenge.result import Result
from midway.base.files import digest
from midway.base.text import counted
from midway.grading.feedback.record import Grade, Item
from midway.grading.grade import grade_source
from midway.grading.interface import Assignment
from midway.grading.small_slips import earned
from midway.grading.suite import build_suite
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.inputs import Autograde, Credit, Scores
from midway.instructor.classroom.pool import Judge, grade_all
from midway.instructor.determinism.check import check_determinism
from midway.sandbox.runner import working_mode

UNCONFINED = "none"
T = TypeVar("T")


def grader_version() -> str:
    """Returns a digest that changes whenever any code that takes part in a grade does."""
    code = [*PACKAGE.rglob("*.py"), Path(solvers.__file__), *Path(puzzles.__file__).parent.glob("*.py")]
    return digest(b"".join(path.read_bytes() for path in sorted(code)))


def fingerprint(*values: object) -> str:
    return digest(json.dumps(values).encode())


class Grader:
    def __init__(self, assignment: Assignment, seed: int, mode: str, saved: Saved, jobs: int) -> None:
        self._assignment, self._seed, self._saved, self._jobs = assignment, seed, saved, jobs
        rubric, version = assignment.rubric, grader_version()
        self._mode = working_mode(mode, rubric.limits["memory_mb"])  # once, for the whole pool
        # What an item is worth changes no verdict, so a grade is saved by which items there are.
        families = [(name, digest(content)) for name, content in rubric.files.items()]
        cases = [rubric.cases, rubric.limits, families]
        self._file_stamp = fingerprint(assignment.items, cases, seed, version)
        self._entry_stamp = fingerprint("entry", rubric.challenge.get("seconds"), cases, seed, version)
        self.conditions = {  # whatever bears on everybody's mark, under the name that a changed mark gives as its cause
            "the rubric": fingerprint(
                rubric.points, rubric.challenge, cases, rubric.by_hand, rubric.late, str(rubric.course.due)
            ),
            "the seed": str(seed),
            "midway's version": version,
            "the sandbox": str(self._mode != UNCONFINED),
        }
        self.scores = Scores({}, {}, {})
        self.grades: dict[str, Grade] = {}  # in full, for the reports
        self.results: dict[str, Result] = {}
        self._under_way: list[str] = []  # the keys of the grades that are being made

    def progress(self) -> tuple[int, int]:
        """Returns how many of the files that are being graded are done, and how many there are."""
        keys = self._under_way
        return sum(map(self._saved.has, keys)), len(keys)

    def _keys(self, stamp: str, file: str) -> list[str]:
        """Returns the keys under which the file's grade may be saved, starting with the one that this run writes.

        A confined run never uses an unconfined grade, because the code could have tampered with it.
        """
        confined = fingerprint(stamp, file)
        return [fingerprint(stamp, file, UNCONFINED), confined] if self._mode == UNCONFINED else [confined]

    def _load(self, stamp: str, file: str, record: type[T]) -> T | None:
        """Returns the file's saved result, or None if that is missing or damaged, so that the file is graded again."""
        for key in reversed(self._keys(stamp, file)):
            try:
                return cattrs.structure(self._saved.load(key), record)
            except (OSError, ValueError, KeyError, TypeError, cattrs.BaseValidationError):
                continue
        return None

    def grade(self, files: Iterable[str], announce: Callable[[int], None]) -> None:
        """Puts each file's grade in `scores`. `announce` is told how many of the files have no saved grade."""
        todo = {file: self._keys(self._file_stamp, file)[0] for file in files if not self._note_grade(file)}
        announce(len(todo))
        if todo:
            check_determinism(build_suite(self._assignment, self._seed))  # so a bad rubric is refused here, and once
            self._run(todo, partial(main_judge, self._assignment, self._seed, self._mode), self._note_grade)

    def judge(self, entries: Iterable[str]) -> None:
        if todo := {file: self._keys(self._entry_stamp, file)[0] for file in entries if not self._note_result(file)}:
            print(f"{counted(len(todo), 'file')} to judge for the challenge.", flush=True)
            contest = build_contest(self._assignment, self._seed)
            self._run(todo, partial(entry_judge, contest, self._mode), self._note_result)

    def _run(self, todo: dict[str, str], make_judge: Callable[[], Judge], note: Callable[[str], bool]) -> None:
        self._under_way = list(todo.values())
        faults = grade_all(todo, make_judge, self._saved, self._jobs)
        for file in (file for file in todo if not note(file)):
            self.scores.faults[file] = faults.get(file, "its saved grade cannot be read")

    def _note_grade(self, file: str) -> bool:
        if grade := self._load(self._file_stamp, file, Grade):
            self.grades[file] = grade = reweighed(grade, self._assignment.rubric.points)
            points = {(item.style, item.key): item.score for item in grade.items}
            mistakes = list(dict.fromkeys(finding.title for finding in grade.findings))
            self.scores.files[file] = Autograde(grade.score, points, mistakes)
        return grade is not None

    def _note_result(self, file: str) -> bool:
        if result := self._load(self._entry_stamp, file, Result):
            self.results[file], rubric = result, self._assignment.rubric
            self.scores.entries[file] = Credit(result.points(rubric), summary(result, rubric), result.ratio)
        return result is not None


def reweighed(grade: Grade, points: dict[str, dict[str, float]]) -> Grade:
    """Returns the grade with the same verdicts, scored by what each item is worth now."""

    def reweigh(item: Item) -> Item:
        worth = points[item.style][item.key]
        return replace(item, max_score=worth, score=earned(worth, item.score < item.max_score, item.is_small_slip))

    return replace(grade, items=list(map(reweigh, grade.items)))


def main_judge(assignment: Assignment, seed: int, mode: str) -> Judge:
    suite = build_suite(assignment, seed)
    return lambda source: asdict(grade_source(source, suite, mode))


def entry_judge(contest: Contest, mode: str) -> Judge:
    return lambda source: asdict(judge_entry(source, contest, mode))

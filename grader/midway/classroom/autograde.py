"""Gives each student the autograder's score, grading only the files that have no saved grade."""

import json
from functools import partial
from typing import NamedTuple

from midway.assignment import Assignment
from midway.challenge.contest import Contest, build_contest
from midway.challenge.entry import judge_entry
from midway.challenge.result import points_on_offer
from midway.classroom.choice import UNCLEAR, NoChoice, notes_on, of_kind, shortlist
from midway.classroom.handin import Candidate, listing, spellings
from midway.classroom.leaderboard import enter_result
from midway.classroom.marks import NOTHING_HANDED_IN, Mark
from midway.classroom.pool import Judge, grade_all
from midway.classroom.store import Saved, grade_key, grader_version
from midway.feedback.record import Grade
from midway.files import digest
from midway.grading import grade_source
from midway.suite import build_suite
from midway.text import counted, number

MAX_COMPARED = 6  # different files of one student


class Conditions(NamedTuple):
    """All that a grade depends on besides the file. The sandbox makes no difference."""

    rubric: str
    seed: str
    version: str


class Autograder:
    def __init__(self, assignment: Assignment, seed: int, mode: str, saved: Saved) -> None:
        self._assignment, self._seed, self._mode, self._saved = assignment, seed, mode, saved
        rubric = assignment.rubric
        families = [(name, digest(source)) for name, source in rubric.families]
        graded_by = digest(json.dumps([rubric.points, rubric.cases, rubric.limits, families]).encode())
        self.conditions = Conditions(graded_by, str(seed), grader_version())
        self._stamp = " ".join(self.conditions)
        self.faults: dict[str, str] = {}

    def grade_of(self, file: Candidate | None) -> Grade | None:
        return self._saved.load_grade(grade_key(self._stamp, file.digest)) if file else None

    def score(self, marks: list[Mark], jobs: int) -> None:
        finalists = {mark: self._finalists(mark) for mark in marks}
        files = {file.digest: file for each in finalists.values() for file in compared(each)}
        todo = [name for name, file in files.items() if self.grade_of(file) is None]
        done = len(files) - len(todo)
        print(
            f"{counted(len(marks), 'student')}; {counted(len(todo), 'file')} to grade, {done} graded before.",
            flush=True,
        )
        if todo:
            build_suite(self._assignment, self._seed)  # so that a bad rubric is refused here, and once
            judge = partial(main_judge, self._assignment, self._seed, self._mode)
            self.faults = grade_all(todo, judge, self._stamp, self._saved, jobs)
        for mark in marks:
            if finalists[mark]:
                self._settle(mark, finalists[mark])

    def judge_entries(self, marks: list[Mark], jobs: int) -> None:
        rubric = self._assignment.rubric
        stamp = f"{self._stamp} entry {rubric.challenge['seconds']}"
        entries = {mark: mark.work.entry for mark in marks if mark.work and mark.work.entry}
        if todo := [
            file for file in dict.fromkeys(entries.values()) if not self._saved.load_result(grade_key(stamp, file))
        ]:
            print(f"{counted(len(todo), 'file')} to judge for the challenge.", flush=True)
            judge = partial(entry_judge, build_contest(self._assignment, self._seed), self._mode)
            self.faults |= grade_all(todo, judge, stamp, self._saved, jobs)
        for mark, file in entries.items():
            if result := self._saved.load_result(grade_key(stamp, file)):
                enter_result(mark, result, rubric, self._seed)
                continue
            mark.notes.append(self.faults.setdefault(file, "the saved result of its entry cannot be read"))
            if points_on_offer(rubric):  # or the mark would be too low
                mark.status, mark.auto = "grader fault", None

    def _finalists(self, mark: Mark) -> list[Candidate]:
        if mark.adjustment.file:
            return [mark.adjustment.file]
        if mark.work is None:
            mark.status, mark.notes = NOTHING_HANDED_IN, ["nothing was handed in"]
            return []
        try:
            return shortlist(mark.work.candidates, self._assignment.main, mark.work.handed_in)
        except NoChoice as reason:
            mark.status, mark.notes = reason.status, [str(reason)]
            return []

    def _settle(self, mark: Mark, finalists: list[Candidate]) -> None:
        grades = {file: grade for file in compared(finalists) if (grade := self.grade_of(file))}
        if failed := [file for file in compared(finalists) if file not in grades]:
            mark.status = "grader fault"
            mark.notes = [self.faults.setdefault(failed[0].digest, "its saved grade cannot be read")]
        elif mark.adjustment.file or (len(grades) == len(finalists) and are_alike(grades)):
            self._enter(mark, finalists[0], grades[finalists[0]])
        else:
            scores = [f" (scores {number(grades[file].score)})" if file in grades else "" for file in finalists]
            names = [name + score for name, score in zip(spellings(finalists), scores, strict=True)]
            mark.status, mark.notes = UNCLEAR, [f"the work could be: {listing(names)}"]

    def _enter(self, mark: Mark, file: Candidate, grade: Grade) -> None:
        mark.file, mark.auto = file, grade.score
        mark.points = {(item.style, item.key): item.score for item in grade.items}
        mark.mistakes = list(dict.fromkeys(finding.title for finding in grade.findings))
        if file.kind == "repaired":
            mark.notes = ["a copy repaired by the instructor was graded"]
        elif mark.adjustment.file:
            mark.notes = [f"{file.name} was graded, by the instructor's choice"]
        elif mark.work:
            stubs = of_kind(mark.work.set_aside, "stub")
            mark.notes = notes_on(file, mark.work.candidates + stubs, self._assignment.main)


def main_judge(assignment: Assignment, seed: int, mode: str) -> Judge:
    """Each process builds the cases itself, since an instructor's own problems cannot be sent to it."""
    return partial(grade_source, suite=build_suite(assignment, seed), mode=mode)


def entry_judge(contest: Contest, mode: str) -> Judge:
    return partial(judge_entry, contest=contest, mode=mode)


def compared(finalists: list[Candidate]) -> list[Candidate]:
    """Those worth grading. Any other is graded once the instructor chooses it."""
    files = [file for file in finalists if file.digest]
    return files if len({file.digest for file in files}) <= MAX_COMPARED else []


def are_alike(grades: dict[Candidate, Grade]) -> bool:
    """Then the choice makes no difference. A notebook's cells may be run in any order, so its score proves nothing."""
    kinds, scores = {file.kind for file in grades}, {grade.score for grade in grades.values()}
    return len(scores) == 1 and kinds.isdisjoint(["notebook", "foreign"])

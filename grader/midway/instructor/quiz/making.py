"""Makes one student's sheet: on their own code if that can be done, and otherwise a general one."""

from dataclasses import replace

from midway.assignments.search_base.assignment import SearchAssignment
from midway.grading.grade import started
from midway.grading.interface import Assignment
from midway.instructor.quiz import general
from midway.instructor.quiz.own.estimates import EstimateQuiz
from midway.instructor.quiz.own.listing import code_in
from midway.instructor.quiz.own.searches import SearchQuiz
from midway.instructor.quiz.own.trying import Bench
from midway.instructor.quiz.sheet import Sheet, Unfit
from puzzles.dice import Dice


def make_sheet(assignment: Assignment, mode: str, source: bytes, seed: int) -> Sheet:
    try:
        return own_sheet(assignment, mode, source, Dice(seed))
    except Unfit as reason:
        return general_sheet(assignment, seed, f"their file {reason}")


def own_sheet(assignment: Assignment, mode: str, source: bytes, dice: Dice) -> Sheet:
    code = code_in(source)
    if assignment.main.is_stub(source):
        raise Unfit("has no work in it")
    with started(source, assignment, mode) as runner:
        bench = Bench(runner, code, assignment.rubric.limits["stall_seconds"])
        if isinstance(assignment, SearchAssignment):
            return SearchQuiz(bench, assignment, dice).sheet()
        return EstimateQuiz(bench, assignment.categories, dice).sheet()


def general_sheet(assignment: Assignment, seed: int, why: str) -> Sheet:
    if not isinstance(assignment, SearchAssignment):
        make = general.estimate_sheet
    else:
        make = general.two_way_sheet if len(assignment.rulebook.kind.fronts) > 1 else general.one_way_sheet
    return replace(make(Dice(seed)), why_general=why)

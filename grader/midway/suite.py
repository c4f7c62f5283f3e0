"""All the cases of one grade, from an assignment and a seed."""

from typing import NamedTuple

from midway.assignment import Assignment
from midway.judging.cases import Case, make_case
from midway.judging.workload import Workload
from midway.memory import rare_collections

GROUPS = ("random", "traps", "long")


class Suite(NamedTuple):
    assignment: Assignment
    cases: dict[str, dict[str, list[Case]]]  # by style, then by group


@rare_collections()
def build_suite(assignment: Assignment, seed: int, workload: Workload | None = None) -> Suite:
    """Raises InputError as soon as the cases are more than a right file can do within the rubric's limits."""
    workload = workload or Workload(assignment.rubric)
    cases: dict[str, dict[str, list[Case]]] = {style: {group: [] for group in GROUPS} for style in assignment.styles}
    for family in assignment.families:
        for draw in family.draws(assignment.rubric.cases, seed):
            for style in (style for style in cases if style in draw.styles or not draw.styles):
                case = make_case(style, draw.recipe, draw.earlier, draw.seed, draw.problem)
                workload.add(family, case, assignment.rulebook.effort(case))
                case = case._replace(group=family.group, standing=draw.standing, public=draw.public)
                cases[style][family.group].append(case)
    for groups in cases.values():  # if a run is cut short, let it have seen the cases that every seed has
        groups["random"].sort(key=lambda case: not case.standing)
    return Suite(assignment, cases)

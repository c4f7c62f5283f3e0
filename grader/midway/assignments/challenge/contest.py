"""Builds the challenge's cases under one seed, with their floors. A whole class shares one Contest."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from midway.assignments import bidirectional
from midway.assignments.bidirectional.kind import TWO_WAY
from midway.assignments.bidirectional.long import LONG
from midway.assignments.bidirectional.traps import TRAPS
from midway.assignments.challenge.families import SCORED, Instance, read_instance
from midway.assignments.challenge.floor import smallest_cover
from midway.assignments.challenge.wording import ADVICE, PAGE
from midway.assignments.search_base.assignment import SearchAssignment
from midway.base.errors import InputError
from midway.base.memory import rare_collections
from midway.grading.interface import Assignment
from midway.grading.suite import build_suite
from midway.judging.cases import Case
from midway.judging.conduct import Conduct
from midway.judging.optimum import optimum_of
from midway.problems.corridor import CORRIDOR
from midway.problems.family import Draw, Family, case_seed
from midway.problems.reference import ReferenceSearch, TooHard, reference_search
from midway.problems.shuffled import unshuffled
from solvers import Problem

STYLE = "astar"
MAX_EFFORT = 4000  # expansions of a reference search; a harder instance would outweigh the rest of its family
CANDIDATES = 100  # fewer than in the assignment, since an entry may well look at all pairs of open states


class Scorable(NamedTuple):
    case: Case
    floor: int
    astar: int  # the expansions of one-way A*


class Contest(NamedTuple):
    assignment: SearchAssignment
    scored: dict[str, list[Scorable]]  # by the family's name
    traps: list[Case]  # an entry must be right on these too
    long: list[Case]


def for_entries(assignment: Assignment) -> SearchAssignment:
    """Returns the challenge as an assignment: the main one's traps under astar alone, with no rules on conduct."""
    if assignment.challenge is None:
        raise InputError(f"the {assignment.name} assignment has no challenge")
    rubric, readable = assignment.rubric, Family("random", no_draws, dict.fromkeys(SCORED, read_instance))
    main, families = bidirectional.assignment(rubric), (TRAPS, CORRIDOR, LONG, readable)
    return replace(
        main,
        main=assignment.challenge,
        handout=assignment.handout.with_name(PAGE),
        rulebook=main.rulebook._replace(families=families, conduct=Conduct, advice=ADVICE),
        rubric=rubric._replace(points={STYLE: {"valid": 1}}, cases={**rubric.cases, "long_candidates": CANDIDATES}),
    )


def no_draws(*_: object) -> Iterator[Draw]:
    return iter(())


@rare_collections()
def build_contest(assignment: Assignment, seed: int) -> Contest:
    assignment = for_entries(assignment)
    cases = build_suite(assignment, seed).cases[STYLE]
    scored = {family.name: list(islice(instances(kind, seed), family.instances)) for kind, family in SCORED.items()}
    return Contest(assignment, scored, cases["traps"], cases["long"])


def instances(kind: str, seed: int) -> Iterator[Scorable]:
    """Yields, without end, the instances of a family that have a path and are not too hard from either end."""
    for at in count():
        recipe = Instance(kind, case_seed(seed, f"challenge/{kind}/{at}"))
        problem = recipe.problem()
        try:
            references = both_references(problem, MAX_EFFORT)
        except TooHard:
            continue
        optimum = optimum_of(problem, STYLE, references[True], references[False])
        if optimum.path:
            case = Case(TWO_WAY, STYLE, recipe, problem, optimum, optimum.reference_effort, None, recipe.seed)
            yield Scorable(
                case, len(smallest_cover(problem, references)), list(references[True].values).index(problem.goal)
            )


def both_references(problem: Problem, most: int | None = None) -> dict[bool, ReferenceSearch]:
    """Shuffling is slow, and matters only to the forward search, whose order gives one-way A*'s count."""
    sides = {True: problem, False: unshuffled(problem)}
    return {forward: reference_search(side, STYLE, forward, most) for forward, side in sides.items()}

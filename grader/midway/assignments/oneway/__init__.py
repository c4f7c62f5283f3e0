"""The assignment on one-way search: dfs, bfs, cost and astar."""

from midway import KIT
from midway.assignments.oneway.conduct import OneWayConduct
from midway.assignments.oneway.kind import ONE_WAY
from midway.assignments.oneway.large import FANS, HUGE_FANS, within_recursion
from midway.assignments.oneway.milestones import milestones
from midway.assignments.oneway.scoring import CONDUCT_ITEMS, ITEMS, score
from midway.assignments.oneway.traps import TRAPS, TREES
from midway.assignments.oneway.wording import ADVICE
from midway.assignments.search_base.assignment import SearchAssignment
from midway.assignments.search_base.ranges import SEARCH_RANGES
from midway.assignments.search_base.rulebook import Rulebook
from midway.course.rubric import Rubric
from midway.grading.interface import Part
from midway.judging.cases import Case
from midway.problems.boards import BOARDS
from midway.problems.corridor import CORRIDOR
from midway.problems.maps import MAPS
from midway.problems.own import own_families

RANGES = SEARCH_RANGES


def assignment(rubric: Rubric) -> SearchAssignment:
    shallow = map(within_recursion, (MAPS, BOARDS, *own_families(rubric.families), CORRIDOR))
    families = *shallow, TREES, TRAPS, FANS, HUGE_FANS
    return SearchAssignment(
        main=Part("oneway.py", "search"),
        challenge=None,
        rubric=rubric,
        item_names={key: item.name for key, item in ITEMS.items()},
        handout=KIT / "starter/HANDOUT-oneway.md",
        milestones=milestones(rubric),
        ships_searches=False,
        rulebook=Rulebook(ONE_WAY, families, OneWayConduct, needed_expansions, score, CONDUCT_ITEMS, ADVICE),
    )


def needed_expansions(case: Case) -> int:
    return case.states if case.takes_any_path else len(case.optimum.ahead)

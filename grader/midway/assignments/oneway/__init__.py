"""The assignment on one-way search: dfs, bfs, cost and astar."""

from midway import KIT
from midway.assignment import Part
from midway.assignments.oneway.conduct import OneWayConduct
from midway.assignments.oneway.kind import ONE_WAY
from midway.assignments.oneway.large import FANS, HUGE_FANS, within_recursion
from midway.assignments.oneway.milestones import milestones
from midway.assignments.oneway.passages import passages
from midway.assignments.oneway.scoring import CONDUCT_ITEMS, ITEMS, score
from midway.assignments.oneway.traps import TRAPS, TREES
from midway.assignments.oneway.words import ADVICE
from midway.families.boards import BOARDS
from midway.families.corridor import CORRIDOR
from midway.families.maps import MAPS
from midway.families.own import own_families
from midway.judging.cases import Case
from midway.rubric import Rubric
from midway.searches.assignment import SearchAssignment
from midway.searches.rulebook import Rulebook


def assignment(rubric: Rubric) -> SearchAssignment:
    shallow = map(within_recursion, (MAPS, BOARDS, *own_families(rubric.families), CORRIDOR))
    families = *shallow, TREES, TRAPS, FANS, HUGE_FANS
    return SearchAssignment(
        main=Part("oneway.py", "search"),
        challenge=None,
        rubric=rubric,
        item_names={key: item.name for key, item in ITEMS.items()},
        handout=KIT / "starter/HANDOUT-oneway.md",
        passages=passages(rubric),
        milestones=milestones(rubric),
        ships_searches=False,
        rulebook=Rulebook(ONE_WAY, families, OneWayConduct, needed_expansions, score, CONDUCT_ITEMS, ADVICE),
    )


def needed_expansions(case: Case) -> int:
    return case.states if case.takes_any_path else len(case.optimum.ahead)

"""The assignment on bidirectional search."""

from midway import KIT
from midway.assignments.bidirectional.conduct import TwoWayConduct, needed_expansions
from midway.assignments.bidirectional.kind import TWO_WAY
from midway.assignments.bidirectional.long import LONG, WIDE
from midway.assignments.bidirectional.milestones import milestones
from midway.assignments.bidirectional.scoring import CONDUCT_ITEMS, ITEMS, score
from midway.assignments.bidirectional.traps import TRAPS
from midway.assignments.bidirectional.wording import ADVICE
from midway.assignments.search_base.assignment import SearchAssignment
from midway.assignments.search_base.ranges import SEARCH_RANGES
from midway.assignments.search_base.rulebook import Rulebook
from midway.course.rubric import Rubric
from midway.grading.interface import Part
from midway.problems.boards import BOARDS
from midway.problems.corridor import CORRIDOR
from midway.problems.maps import MAPS
from midway.problems.own import own_families

CHALLENGE = Part("challenge.py", "search")
RANGES = {**SEARCH_RANGES, "cases.long_candidates": (1, 5000), "challenge.seconds": (10, 120)}


def assignment(rubric: Rubric) -> SearchAssignment:
    families = MAPS, BOARDS, *own_families(rubric.families), TRAPS, CORRIDOR, LONG, WIDE
    return SearchAssignment(
        main=Part("bidirectional.py", "search"),
        challenge=CHALLENGE,
        rubric=rubric,
        item_names={key: item.name for key, item in ITEMS.items()},
        handout=KIT / "starter/HANDOUT.md",
        milestones=milestones(rubric),
        rulebook=Rulebook(TWO_WAY, families, TwoWayConduct, needed_expansions, score, CONDUCT_ITEMS, ADVICE),
    )

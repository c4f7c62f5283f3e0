"""The assignment on bidirectional search."""

from midway import KIT
from midway.assignment import Part
from midway.assignments.bidirectional.conduct import TwoWayConduct, needed_expansions
from midway.assignments.bidirectional.kind import TWO_WAY
from midway.assignments.bidirectional.long import LONG, WIDE
from midway.assignments.bidirectional.milestones import milestones
from midway.assignments.bidirectional.passages import passages
from midway.assignments.bidirectional.scoring import CONDUCT_ITEMS, ITEMS, score
from midway.assignments.bidirectional.traps import TRAPS
from midway.assignments.bidirectional.words import ADVICE
from midway.families.boards import BOARDS
from midway.families.corridor import CORRIDOR
from midway.families.maps import MAPS
from midway.families.own import own_families
from midway.rubric import Rubric
from midway.searches.assignment import SearchAssignment
from midway.searches.rulebook import Rulebook

CHALLENGE = Part("challenge.py", "search")


def assignment(rubric: Rubric) -> SearchAssignment:
    families = MAPS, BOARDS, *own_families(rubric.families), TRAPS, CORRIDOR, LONG, WIDE
    return SearchAssignment(
        main=Part("bidirectional.py", "search"),
        challenge=CHALLENGE,
        rubric=rubric,
        item_names={key: item.name for key, item in ITEMS.items()},
        handout=KIT / "starter/HANDOUT.md",
        passages=passages(rubric),
        milestones=milestones(rubric),
        rulebook=Rulebook(TWO_WAY, families, TwoWayConduct, needed_expansions, score, CONDUCT_ITEMS, ADVICE),
    )

"""This assignment's own words: the titles of its faults and their sections of the handout."""

from midway.assignments.bidirectional import diagnoses
from midway.assignments.bidirectional.narration import FrontNarration
from midway.grading.feedback import common_diagnoses
from midway.grading.feedback.advice import RULES, TITLES, Advice

OWN_TITLES = {
    "unreached": "A state was expanded that its front had not reached",
    "overlap": "Both fronts expanded one state",
    "skipped": "A front passed over its own smaller value",
    "order": "The smaller value was not taken",
    "effort": "The search stops too late",
    "one-way": "The search is one-way",
    "lopsided": "One front did nearly all the work",
    # This is the cause that diagnoses.py can prove behind a fault.
    "values": "Values were added in place of path costs",
}
TAKE_THE_SMALLER = "Each turn, take the front whose next node has the smaller value."
OWN_RULES = {
    "early": "The first meeting need not be the best. Stop at a state that the other front has explored, or for "
    "astar when the next value is at least the best total.",
    "choice": "The answer goes through the best candidate, which need not be the last. For bfs, best means "
    "fewest edges.",
    "overlap": "A state that the other front has explored is a candidate, and is not expanded again.",
    "unreached": "Only a front asks for neighbours, and only of its own next node.",
    "skipped": "Each front takes its own nodes in order of value.",
    "effort": "Stop at a state that the other front has explored, or for astar when the next value is at least "
    "the best total.",
    "values": "A candidate's total is the sum of its two path costs, or for bfs of its two depths.",
    **dict.fromkeys(["order", "one-way", "lopsided"], TAKE_THE_SMALLER),
}
# Each section of the handout, with the kinds of fault and the exception classes that it explains.
SECTIONS = {
    "The task": "load style NotImplementedError",
    "The API": "crashed falsy",
    "Choosing the front": "order skipped one-way lopsided",
    "When the fronts meet": "overlap values",
    "When to stop": "runaway missed early effort",
    "What counts as an expansion": "unreached",
    "Choosing the answer": "choice",
    "What to return": "malformed illegal SystemExit",
    "Starting afresh": "kept",
    "The rubric": "RecursionError",
    "Limits": "forbidden-load forbidden died junk memory time slow EOFError",
}
ADVICE = Advice(
    titles=TITLES | OWN_TITLES,
    sections={kind: section for section, kinds in SECTIONS.items() for kind in kinds.split()},
    diagnoses=(*common_diagnoses.ALL, diagnoses.added_values),
    narration=FrontNarration,
    rules=RULES | OWN_RULES,
)

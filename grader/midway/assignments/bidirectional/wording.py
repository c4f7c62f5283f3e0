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
    # These are the causes that diagnoses.py finds behind a fault.
    "no-forward": "There is no forward front",
    "no-backward": "There is no backward front",
    "lookup": "A front was asked for something that is not a state",
    "request": "A request for neighbours counted as an expansion",
    "popped": "A node was popped and not expanded",
    "unpopped": "A node was neither popped nor expanded",
    "halves": "The two halves are in the wrong order",
    "values": "Values were added in place of path costs",
    "ran-empty": "None was returned because a front ran empty",
    "estimates": "The estimates were ignored",
}
TAKE_THE_SMALLER = "Each turn, take the front whose next node has the smaller value."
OWN_RULES = {
    "early": "The first meeting need not be the best. Stop at a state that the other front has explored, or under "
    "astar when the next value is at least the best total.",
    "choice": "The answer goes through the best candidate, which need not be the last. Under bfs, best means "
    "fewest edges.",
    "overlap": "A state that the other front has explored is a candidate, and is not expanded again.",
    "skipped": "Each front takes its own nodes in order of value.",
    "effort": "Stop at a state that the other front has explored, or under astar when the next value is at least "
    "the best total.",
    "lookup": "A front is asked about a state, and not about a node.",
    "popped": "A node is popped without being expanded only if the other front has explored its state.",
    "unpopped": "Under astar, a state that the other front has explored is popped, and the search goes on.",
    "halves": "The forward node gives the first half of the path, and the backward node the second.",
    "values": "A candidate's total is the sum of its two path costs, or under bfs of its two depths.",
    "ran-empty": "When a front runs empty, the best candidate so far is still the answer.",
    "estimates": "A node's value under astar is its path cost plus its estimate.",
    **dict.fromkeys(["order", "one-way", "lopsided"], TAKE_THE_SMALLER),
    **dict.fromkeys(["no-forward", "no-backward"], "One front starts at the start, and the other at the goal."),
    **dict.fromkeys(["unreached", "request"], "Only a front asks for neighbours, and only of its own next node."),
}
# Each section of the handout, with the kinds of fault and the exception classes that it explains.
SECTIONS = {
    "The task": "load style NotImplementedError",
    "The API": "crashed falsy no-forward no-backward lookup",
    "Choosing the front": "order skipped one-way lopsided estimates",
    "When the fronts meet": "overlap popped unpopped values",
    "When to stop": "runaway missed early effort ran-empty",
    "What counts as an expansion": "unreached request",
    "Choosing the answer": "choice",
    "What to return": "malformed illegal unreturned halves SystemExit",
    "Starting afresh": "kept",
    "The rubric": "RecursionError",
    "Limits": "forbidden-load forbidden died junk memory time slow EOFError",
}
ADVICE = Advice(
    titles=TITLES | OWN_TITLES,
    sections={kind: section for section, kinds in SECTIONS.items() for kind in kinds.split()},
    diagnoses=(
        common_diagnoses.kept_state,
        common_diagnoses.style_by_identity,
        diagnoses.solve_call,
        diagnoses.missing_front,
        diagnoses.wrong_key,
        common_diagnoses.falsy_state,
        diagnoses.swapped_halves,
        diagnoses.own_request,
        diagnoses.wrong_pop,
        diagnoses.pop_for_peek,
        diagnoses.forgotten_pop,
        diagnoses.added_values,
        diagnoses.ignored_estimates,
        diagnoses.empty_front,
        common_diagnoses.unreturned_path,
    ),
    narration=FrontNarration,
    rules=RULES | OWN_RULES,
)

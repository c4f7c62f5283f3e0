"""This assignment's own words: the titles of its faults and their sections of the handout."""

from midway.assignments.oneway import diagnoses
from midway.grading.feedback import common_diagnoses
from midway.grading.feedback.advice import RULES, TITLES, Advice

OWN_TITLES = {
    "choice": "A best path was seen, and another was returned",
    "twice": "A state was expanded twice",
    "unreached": "A state was expanded that had not been reached",
    "order": "A state was expanded out of turn",
    "late": "The search goes on past the goal",
    # These are the causes that diagnoses.py finds behind a fault.
    "compared": "The queue compared two entries that have no order",
    "no-path": "There is no path, and the search does not return None",
    "at-goal": "The start is the goal, and the search misses that",
    "asked-again": "successors was called twice for one state",
    "unchecked": "dfs does not check for an explored state when it pops or descends",
    "stale": "A stale queue entry was expanded",
    "requeued": "An explored state was queued again",
    "last-neighbour": "The last neighbour was tested or returned, in place of the state that was taken",
    "overwritten": "A state's parent was overwritten",
    "identity": "The goal was compared with `is`",
    "first-sight": "The search stopped on first seeing the goal",
    "other-style": "The order is that of another style",
    "estimates": "The estimates were ignored",
    "free-edge": "A cost of 0 was mishandled",
    "parallel-edges": "Parallel edges were mishandled",
    "seen-when-queued": "A state was marked as seen when it was queued",
    "old-parent": "A cheaper way to a queued state kept the old parent",
    "cheaper-way": "A cheaper way to a queued state was mishandled",
    "dearer-way": "A second way to a queued state was compared with the wrong number",
    "wrong-value": "States are queued by the wrong value",
}
RULES_BY_KINDS = {
    "twice asked-again unchecked stale requeued": "Each state is expanded at most once.",
    "unreached": "Only a state that the search has reached may be expanded.",
    "order other-style wrong-value estimates": "The next state is the one of least value: its depth under bfs, its "
    "cost under cost, and its cost plus its estimate under astar.",
    "late early first-sight last-neighbour": "The search stops when the goal is taken from the queue. Before that, "
    "a better way to it may still be found.",
    "compared": "States have no order, so a queue's entries need a tie-breaker, such as a counter.",
    "no-path": "When the queue runs empty, there is no path, and the answer is None.",
    "at-goal": "If the start is the goal, the answer is a path of one pair.",
    "identity": "States are compared with ==, and not with is.",
    "free-edge": "An edge may cost 0.",
    "parallel-edges": "Two actions may lead to the same state, and the cheaper one counts.",
    "seen-when-queued old-parent cheaper-way dearer-way overwritten": "A second way to a queued state replaces the "
    "first, with its parent, only if it is cheaper.",
}
OWN_RULES = {kind: rule for kinds, rule in RULES_BY_KINDS.items() for kind in kinds.split()}
# Each section of the handout, with the kinds of fault and the exception classes that it explains.
SECTIONS = {
    "The task": "load style forbidden NotImplementedError",
    "The problem": "crashed falsy compared identity free-edge parallel-edges",
    "The order": "order unreached other-style estimates wrong-value",
    "A cheaper way": "seen-when-queued old-parent cheaper-way dearer-way",
    "Each state once": "twice asked-again unchecked stale requeued runaway",
    "When to stop": "missed early late first-sight last-neighbour",
    "What to return": "malformed illegal choice unreturned overwritten no-path at-goal kept SystemExit",
    "Limits": "forbidden-load died junk memory time slow EOFError RecursionError",
}
ADVICE = Advice(
    titles=TITLES | OWN_TITLES,
    sections={kind: section for section, kinds in SECTIONS.items() for kind in kinds.split()},
    diagnoses=(
        common_diagnoses.kept_state,
        common_diagnoses.style_by_identity,
        common_diagnoses.falsy_state,
        diagnoses.compared_entries,
        diagnoses.repeated_expansion,
        diagnoses.odd_case,
        diagnoses.goal_by_identity,
        diagnoses.last_neighbour,
        diagnoses.other_style,
        diagnoses.first_sight,
        diagnoses.odd_edge,
        diagnoses.overwritten_parent,
        diagnoses.cheaper_way,
        diagnoses.dearer_way,
        diagnoses.wrong_value,
        common_diagnoses.unreturned_path,
    ),
    rules=RULES | OWN_RULES,
    repeats_causes=False,  # only the names of the states would differ
)

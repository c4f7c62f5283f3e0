"""This assignment's own words: the titles of its faults and their sections of the handout."""

from midway.grading.feedback import common_diagnoses
from midway.grading.feedback.advice import RULES, TITLES, Advice

OWN_TITLES = {
    "choice": "A best path was seen, and another was returned",
    "twice": "A state was expanded twice",
    "unreached": "A state was expanded that had not been reached",
    "order": "A state was expanded out of turn",
    "late": "The search goes on past the goal",
}
WHEN_TO_STOP = (
    "The search stops when the goal is taken from the queue. Before that, a better way to it may still be found."
)
OWN_RULES = {
    "twice": "Each state is expanded at most once.",
    "unreached": "Only a state that the search has reached may be expanded.",
    "order": "The next state is the one of least value: its depth in a breadth-first search, its path cost in a "
    "uniform-cost search, and its path cost plus its estimate in A*.",
    "late": WHEN_TO_STOP,
    "early": WHEN_TO_STOP,
    "choice": "A second way to a queued state replaces the first, with its parent, only if it is cheaper.",
}
# Each section of the handout, with the kinds of fault and the exception classes that it explains.
SECTIONS = {
    "The task": "load style forbidden NotImplementedError",
    "The problem": "crashed falsy",
    "The order": "order unreached",
    "A cheaper way": "choice",
    "Each state once": "twice runaway",
    "When to stop": "missed early late",
    "What to return": "malformed illegal kept SystemExit",
    "Limits": "forbidden-load died junk memory time slow EOFError RecursionError",
}
ADVICE = Advice(
    titles=TITLES | OWN_TITLES,
    sections={kind: section for section, kinds in SECTIONS.items() for kind in kinds.split()},
    diagnoses=common_diagnoses.ALL,
    rules=RULES | OWN_RULES,
)

"""This assignment's own words: the titles of its faults and their sections of the handout."""

from midway.assignments.bidirectional import diagnoses
from midway.assignments.bidirectional.narration import FrontNarration
from midway.grading.feedback import common_diagnoses
from midway.grading.feedback.advice import TITLES, Advice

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
)

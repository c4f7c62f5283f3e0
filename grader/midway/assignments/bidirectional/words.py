"""This assignment's own words: the titles of its faults and their sections of the handout."""

from midway.assignments.bidirectional import slips
from midway.assignments.bidirectional.narration import FrontNarration
from midway.feedback import suspects
from midway.feedback.advice import TITLES, Advice

OWN_TITLES = {
    "unreached": "A state was expanded that its front had not reached",
    "overlap": "Both fronts expanded one state",
    "skipped": "A front passed over its own smaller value",
    "order": "The smaller value was not taken",
    "effort": "The search stops too late",
    "one-way": "The search is one-way",
    "lopsided": "One front did nearly all the work",
    # These are the causes that slips.py finds behind a fault.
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
# With the kinds, or the classes of exception, that each section explains.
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
    suspects=(
        suspects.kept_state,
        suspects.style_by_identity,
        slips.one_way_call,
        slips.missing_front,
        slips.wrong_key,
        suspects.falsy_state,
        slips.swapped_halves,
        slips.own_request,
        slips.wrong_pop,
        slips.pop_for_peek,
        slips.forgotten_pop,
        slips.added_values,
        slips.ignored_estimates,
        slips.empty_front,
        suspects.unreturned_path,
    ),
    narration=FrontNarration,
)

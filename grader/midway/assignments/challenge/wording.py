"""The challenge's own words: the feedback on an entry that is not valid."""

from midway.assignments.bidirectional import wording
from midway.base.text import number
from midway.course.rubric import Rubric
from midway.grading.feedback import common_diagnoses
from midway.grading.feedback.advice import TITLES, Advice
from midway.judging.faults import Fault

UNPROVED = Fault("unproved", "Its path is a best one, but its expansions leave room for an unseen edge that beats it.")
PAGE = "CHALLENGE.md"
# The section of CHALLENGE.md for each kind of fault. Every other kind goes to "The rules of the challenge", which
# links to the rules shared with the handout.
SECTIONS = {
    "unproved": "The cost of an unseen edge",
    "early": "The cost of an unseen edge",
    "choice": "Reopening states",
    "time": "Tiers and time",
    "slow": "Tiers and time",
}


def too_slow(rubric: Rubric) -> Fault:
    """Returns the fault of an entry that ran out of time. The usual wording would speak of the assignment's styles."""
    return Fault("slow", f"Its searches took more than {number(rubric.challenge['seconds'])} s in all.")


def cut_off(wall_seconds: float) -> Fault:
    return Fault("slow", f"The grader had only {wall_seconds:.0f} s by the clock for it, and its searches took longer.")


ADVICE = Advice(
    titles=TITLES | {"unproved": "The expansions do not prove the answer"},
    sections=dict.fromkeys(TITLES, "The rules of the challenge") | SECTIONS,
    diagnoses=(common_diagnoses.kept_state, common_diagnoses.falsy_state),
    narration=wording.ADVICE.narration,
)

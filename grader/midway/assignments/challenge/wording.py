"""The challenge's own words: its tiers and limits for CHALLENGE.md, and the feedback on an entry that is not valid."""

from midway.assignments.bidirectional import wording
from midway.assignments.challenge.result import TIERS, points_on_offer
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


def challenge_block(rubric: Rubric) -> str:
    """Returns the part of CHALLENGE.md that depends on the rubric."""
    table = ["| Tier | Needs | Extra credit |", "|---|---|---|"]
    for key, (_, share) in TIERS.items():
        needs = "Keeps the rules on every case" if key == "valid" else f"A ratio of at most {share:g} times A\\*'s"
        table.append(f"| {key} | {needs} | {number(rubric.challenge[key])} |")
    points = "An entry earns every tier that it reaches, and their points add up."
    if not points_on_offer(rubric):
        points = "In this course the challenge gives no points, but an entry is still told its tier."
    limits = (
        f"An entry has {number(rubric.challenge['seconds'])} s for all its searches together. It may go at most "
        f"{number(rubric.limits['stall_seconds'])} s without expanding a node or returning,\n"
        "and 1 ms more for each neighbour that the last expansion showed."
    )
    return "\n\n".join(["\n".join(table), points, limits])


ADVICE = Advice(
    titles=TITLES | {"unproved": "The expansions do not prove the answer"},
    sections=dict.fromkeys(TITLES, "The rules of the challenge") | SECTIONS,
    diagnoses=(common_diagnoses.kept_state, common_diagnoses.falsy_state),
    narration=wording.ADVICE.narration,
)

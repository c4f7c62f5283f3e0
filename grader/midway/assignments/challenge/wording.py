"""The challenge's own words: its tiers and limits for CHALLENGE.md, and the feedback on an entry that is not valid."""

from collections import defaultdict
from itertools import accumulate, pairwise

from midway.assignments.bidirectional import diagnoses, wording
from midway.assignments.challenge.result import TIERS, points_on_offer
from midway.base.text import number
from midway.course.rubric import Rubric
from midway.grading.feedback import common_diagnoses
from midway.grading.feedback.advice import TITLES, Advice, Diagnosis, Inquiry
from midway.judging.faults import Fault
from midway.judging.judge import retrace
from midway.judging.rebuilt_front import RebuiltFront
from solvers import Path, Problem, State

UNPROVED = Fault("unproved", "Its path is a best one, but its expansions leave room for an unseen edge that beats it.")
OWN_TITLES = {
    "unproved": "The expansions do not prove the answer",
    "unreopened": "A state that was later reached more cheaply was not reopened",
}
PAGE = "CHALLENGE.md"
# The section of CHALLENGE.md for each kind of fault. Every other kind goes to "The rules of the challenge", which
# links to the rules shared with the handout.
SECTIONS = {
    "unproved": "The cost of an unseen edge",
    "early": "The cost of an unseen edge",
    "unreopened": "Reopening states",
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


def unreopened_state(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a state on the best path that was explored, then reached more cheaply, with no gain in the answer."""
    case, run = inquiry.case, inquiry.run
    if inquiry.fault.kind not in ("early", "choice") or not run.path or not case.optimum.path:
        return None
    paths = case.optimum.path, run.path
    costs = {way: [costs_from_root(case.problem, path, way) for path in paths] for way in ("forward", "backward")}
    for front, state, first in explorations(inquiry):
        best, taken = costs[front.name]
        if best.get(state) == front.lengths.get(state, first) < first <= taken.get(state, first):
            name = case.problem.describe(state)
            return Diagnosis(
                "unreopened",
                f"It explored {name} {front.name} at a path cost of {number(first)}. Later {name} was reached more "
                f"cheaply, at {number(best[state])}, and the answer does not use that way. A search that does not go "
                "by least value must reopen such a state, and pass the saving on to what lies beyond it.",
            )
    return None


def explorations(inquiry: Inquiry) -> list[tuple[RebuiltFront, State, float]]:
    """Lists each state that was expanded or popped, with its front and the path cost that it had then."""
    found, pops = [], defaultdict(list)
    for note in inquiry.notes("pop"):
        pops[note.turn + 1].append(note)

    def follow(turn: int, state: State, front: RebuiltFront, other: RebuiltFront) -> None:
        fronts = {each.name == "forward": each for each in (front, other)}
        for holder, taken in [*((fronts[pop.forward], pop.state) for pop in pops[turn]), (front, state)]:
            found.append((holder, taken, holder.lengths.get(taken, 0)))

    retrace(inquiry.case, inquiry.run, follow)
    return found


def costs_from_root(problem: Problem, path: Path, way: str) -> dict[State, float]:
    """Returns the path cost of each state on a legal path, measured from the root of the front that `way` names."""
    steps = [
        min(cost for offered, state, cost in problem.successors(here) if (offered, state) == (action, there))
        for (_, here), (action, there) in pairwise(path)
    ]
    states = [state for _, state in path]
    if way == "backward":
        states, steps = states[::-1], steps[::-1]
    return dict(zip(states, accumulate(steps, initial=0), strict=True))


ADVICE = Advice(
    titles=TITLES | {"halves": wording.OWN_TITLES["halves"]} | OWN_TITLES,
    sections=dict.fromkeys([*TITLES, "halves"], "The rules of the challenge") | SECTIONS,
    diagnoses=(common_diagnoses.kept_state, common_diagnoses.falsy_state, diagnoses.swapped_halves, unreopened_state),
    narration=wording.ADVICE.narration,
)

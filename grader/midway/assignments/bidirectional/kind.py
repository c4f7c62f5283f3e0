"""What the shared code needs to know about a bidirectional search."""

from pathlib import Path

from midway.assignments.bidirectional import caller
from midway.base.files import read_text
from midway.base.text import number
from midway.judging.cases import Case
from midway.judging.judge import retrace
from midway.judging.kind import BOTH_FRONTS, SearchKind
from midway.judging.rebuilt_front import RebuiltFront
from midway.judging.referee import Run
from solvers import State


def best_candidate(case: Case, run: Run, forward: RebuiltFront, backward: RebuiltFront) -> tuple[str, int]:
    """Describes the first state on a best path that one front expanded while the other knew it, if there is one."""
    best, found = case.optimum.length, []

    def follow(turn: int, state: State, front: RebuiltFront, other: RebuiltFront) -> None:
        if state in other.lengths and state in front.lengths and front.lengths[state] + other.lengths[state] == best:
            found.append((f"The {front.name} front expanded {case.problem.describe(state)}", turn))

    retrace(case, run, follow)
    if not found:
        return "", 0
    lengths = "depths" if case.style == "bfs" else "path costs"
    deed, turn = found[0]
    return f"{deed} when the other front knew it: a candidate whose two {lengths} add up to {number(best)}.", turn


TWO_WAY = SearchKind(
    caller=read_text(Path(caller.__file__)),
    fronts=BOTH_FRONTS,
    counts_repeats=False,
    expansions_per_state=4,
    describe_missed_path=best_candidate,
    unseen_edge="expanded neither {source} forward nor {target} backward",
)

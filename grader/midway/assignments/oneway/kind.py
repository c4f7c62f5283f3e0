"""What the shared code needs to know about a one-way search."""

from pathlib import Path

from midway.assignments.oneway import caller
from midway.base.files import read_text
from midway.judging.cases import Case
from midway.judging.judge import when_it_stopped
from midway.judging.kind import SearchKind
from midway.judging.rebuilt_front import RebuiltFront
from midway.judging.referee import Run


def best_path_seen(case: Case, run: Run, forward: RebuiltFront, backward: RebuiltFront) -> tuple[str, int]:
    if forward.lengths.get(case.problem.goal) != case.optimum.length:
        return "", 0
    return f"{when_it_stopped(run)}. It had seen a best path, and did not return it.", 0


ONE_WAY = SearchKind(
    caller=read_text(Path(caller.__file__)),
    fronts={True: ""},
    counts_repeats=True,
    expansions_per_state=10,  # a wasteful search may expand a state once for each edge into it
    describe_missed_path=best_path_seen,
    unseen_edge="never expanded {source}",
    slowness_causes=("twice",),
    shuns_parallel_edges=True,  # two ways to one state are easier to tell apart if one passes another state
)

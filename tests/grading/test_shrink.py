"""The shrinker's edits, and shrinking from a map."""

from midway.assignments import load_assignment
from midway.assignments.bidirectional.conduct import TwoWayConduct
from midway.assignments.bidirectional.kind import TWO_WAY
from midway.assignments.bidirectional.wording import ADVICE
from midway.grading.feedback.graph_edits import EDITS, part
from midway.grading.feedback.shrink import Shrinker
from midway.grading.grade import started
from midway.judging.cases import MAX_DRAWN, make_case
from midway.judging.examiner import Examiner
from midway.judging.failures import Failure
from midway.judging.judge import judge
from midway.judging.referee import run_case
from midway.problems.maps import SeededMap
from support import wrong


def test_no_edit_adds_arcs():
    """Joining the ways through a busy state multiplies them, and doing so again and again fills the memory."""
    problem = SeededMap(1, 20, 0).problem()
    graph = part(problem, problem.states())
    assert max(len(less.arcs) for edit in EDITS for less in edit(graph)) == len(graph.arcs)


def test_a_failure_on_a_map_becomes_a_drawing():
    cases = [make_case(TWO_WAY, "cost", SeededMap(seed, 80, 0)) for seed in range(12)]
    with started(wrong("first_touch").read_bytes(), load_assignment(None), "rules") as runner:
        failures = [Failure(case, fault) for case in cases for fault in judge(case, run_case(runner, case)).faults]
        examples = [
            Shrinker(runner, Examiner(runner, TwoWayConduct), 1, ADVICE).shrink(failure) for failure in failures
        ]
    assert examples and all(example.case.size <= MAX_DRAWN for example in examples)

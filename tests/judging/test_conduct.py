"""Conduct and the proof check, on expansions written out by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framework.test_solvers import graphs, search
from midway.assignments import load_assignment
from midway.assignments.bidirectional.conduct import TwoWayConduct
from midway.assignments.bidirectional.kind import TWO_WAY
from midway.guest.submission import Ending
from midway.judging.cases import make_case
from midway.judging.judge import judge
from midway.judging.referee import Run
from solvers import GenericSolver

ASSIGNMENT = load_assignment()
TWO_ROUTES = "graph_S-A-1_A-B-8_B-G-2_S-M-5_M-G-7_S-G-14"  # the handout's example; the best costs 11


def verdict(turns, spec=TWO_ROUTES, style="cost"):
    """`turns` is like "S> <G A>": forward, backward, forward. The search returns a best path."""
    case = ASSIGNMENT.rulebook.case(style, spec)
    neighbours = {True: case.problem.successors, False: case.problem.predecessors}
    taken = [(turn.strip("<>"), turn.endswith(">")) for turn in turns.split()]
    expansions = [(state, forward, list(neighbours[forward](state))) for state, forward in taken]
    return judge(case, Run(Ending("returned"), case.optimum.path, expansions), TwoWayConduct)


@pytest.mark.parametrize(
    ("turns", "faults"),
    [
        ("S> <G A> <B M>", []),
        ("<G S> A> <B M>", []),
        ("S> A> <G <B M>", [("order", 2)]),
        ("S> <G <B M>", [("order", 3), ("skipped", 4)]),
        ("S> <G A> <B M> <M", [("overlap", 6)]),
        ("S> <G B>", [("unreached", 3)]),
    ],
)
def test_each_fault_is_found_at_its_turn(turns, faults):
    assert [(fault.kind, fault.turn) for fault in verdict(turns).conduct] == faults


def test_one_expansion_past_the_effort_bound_passes_only_within_the_count():
    spec = "graph_S-A-2_A-G-2_S-B-3_S-C-4"  # the bound is 2, and four nodes lie within it
    assert not verdict("S> <G A> B>", spec).conduct
    assert [fault.kind for fault in verdict("S> <G A> B> C>", spec).conduct] == ["effort"]


def test_under_bfs_a_layer_may_go_in_any_order():
    assert not verdict("<G S> B> <D A>", "graph_S-A-1_S-B-9_A-C-1_C-D-1_D-G-1", "bfs").conduct


@pytest.mark.parametrize(
    ("turns", "proved"), [("", False), ("S> <G", False), ("S> <G A> <B", True), ("S> A> M> B>", True)]
)
def test_what_proves_the_answer(turns, proved):
    assert verdict(turns).proved == proved == (verdict(turns).patch is None)


@pytest.mark.parametrize(
    ("turns", "one_way"),
    [
        ("S> A> M> B>", True),
        ("S> <G A> <B M> <M B>", True),  # the backward front keeps in step, and is not needed
        ("<G <B <M <A", True),
        ("S> A> <G <B M>", False),  # out of order, but neither front proves the answer alone
        ("S> A> M>", False),  # one front, and no proof
    ],
)
def test_a_run_is_one_way_if_one_front_alone_proves_the_answer(turns, one_way):
    assert ("one-way" in [remark.kind for remark in verdict(turns).remarks]) == one_way


@pytest.mark.parametrize(("early", "late", "lopsided"), [(2, 0, True), (3, 0, False), (2, 5, True)])
def test_only_steps_before_the_fronts_meet_count_for_a_fronts_share(early, late, lopsided):
    back = ["<G", *(f"<N{n}" for n in range(29, 0, -1))]
    ahead = ["S>", *(f"N{n}>" for n in range(1, 30 - early))]
    found = verdict(" ".join(back[:early] + ahead + back[early : early + late]), "road_30_0")
    assert ("lopsided" in [remark.kind for remark in found.remarks]) == lopsided


def test_a_run_that_keeps_the_rules_is_never_one_way():
    found = verdict("S>", "graph_S-G-3")
    assert found.proved and not found.conduct and not found.remarks


def test_a_gap_becomes_a_case_with_a_better_path_and_a_spec():
    patch = verdict("S> <G A>").patch
    case = ASSIGNMENT.rulebook.case("cost", patch.spec())
    assert case.problem.edge == ("M", "B", 1) and case.optimum.length == 5 + 1 + 2  # as B is estimated 1 from S


def test_no_path_is_proved_only_by_a_front_that_runs_dry():
    spec = "graph_S-A-3_B-G-3"
    assert verdict("S> <G", spec).patch and verdict("S> <G A>", spec).proved


class Given:
    def __init__(self, problem):
        self.problem = lambda: problem


def watched(problem, style, how):
    expansions = []

    def listen(event, front, node, _):
        if event == "expand":
            neighbours = problem.successors if front.forward else problem.predecessors
            expansions.append((node.getState(), front.forward, list(neighbours(node.getState()))))

    return Run(Ending("returned"), how(GenericSolver(problem, style, listeners=[listen])), expansions)


@given(graphs(), st.sampled_from(["bfs", "cost", "astar"]), st.sampled_from([search, GenericSolver.solve]))
def test_a_correct_search_never_leaves_a_gap(graph, style, how):
    found = judge(make_case(TWO_WAY, style, Given(graph[0])), watched(graph[0], style, how))
    assert found.proved and found.patch is None and found.answer is None


@given(graphs(), st.sampled_from(["bfs", "cost", "astar"]), st.integers(0, 4))
def test_a_gap_is_an_unseen_edge_that_keeps_the_estimates_consistent_and_beats_the_answer(graph, style, turns):
    case, run = make_case(TWO_WAY, style, Given(graph[0])), watched(graph[0], style, search)
    cut_short = run._replace(expansions=run.expansions[:turns])
    patch = judge(case, cut_short).patch
    if patch is None:
        return
    patched = make_case(TWO_WAY, style, patch)
    source, target, cost = patched.problem.edge
    assert not {(source, True), (target, False)} & {expansion[:2] for expansion in cut_short.expansions}
    assert graph[0].estimateToGoal(source) - graph[0].estimateToGoal(target) <= cost
    assert graph[0].estimateToStart(target) - graph[0].estimateToStart(source) <= cost
    assert judge(patched, cut_short).answer.kind in ("early", "choice", "missed")

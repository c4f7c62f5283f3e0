"""The one-way assignment's rules, as functions of a case and a list of expansions."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from midway.assignments import load_assignment
from midway.assignments.oneway.large import MAX_DFS_STATES
from midway.grading.suite import build_suite
from midway.guest.searcher import Searcher
from midway.guest.submission import Ending, Submission
from midway.judging.cases import make_case
from midway.judging.judge import judge
from midway.judging.referee import Referee, Run
from midway.problems.smallgraph import SmallGraph, UnfairCase
from puzzles.dice import Dice

RULEBOOK = load_assignment(name="oneway").rulebook
DIAMOND = "graph_S-A-7_S-B-2_S-C-6_B-A-3_A-G-3_C-G-3"
TRIANGLE = "graph_S-A-1_S-B-1_S-C-1_A-B-1_A-D-1_C-G-1_C-E-1"


def verdict_on(case, expanded, path):
    pairs = path and [(None, path[0])]
    for state in (path or [])[1:]:
        steps = [step for step in case.problem.successors(pairs[-1][1]) if step[1] == state]
        pairs.append(min(steps, key=lambda step: step[2])[:2])
    expansions = [(state, True, list(case.problem.successors(state))) for state in expanded]
    return judge(case, Run(Ending("returned"), pairs, expansions), RULEBOOK.conduct)


@pytest.mark.parametrize(
    ("style", "spec", "expanded", "path", "kinds"),
    [
        ("cost", DIAMOND, "SBAC", "SBAG", ""),
        ("cost", DIAMOND, "SBACG", "SBAG", ""),  # the goal may be expanded
        ("cost", DIAMOND, "SBCA", "SBAG", "order"),
        ("cost", DIAMOND, "SBACA", "SBAG", "twice"),
        ("cost", DIAMOND, "SBAC", "SAG", "choice"),
        ("cost", DIAMOND, "SBC", "SCG", "early order"),
        ("cost", DIAMOND, "GSBAC", "SBAG", "unreached"),
        ("cost", "graph_S-G-3_S-A-4", "SA", "SG", "late"),
        ("cost", "graph_S-G-3_S-A-4", "SGA", "SG", "late"),
        ("cost", "graph_S-G-3_S-A-3", "SA", "SG", ""),  # a tie with the goal
        ("astar", "graph_S-A-1_S-B-2_A-G-9_B-G-2_h-A-9-0_h-B-2-0", "SB", "SBG", ""),
        ("astar", "graph_S-A-1_S-B-2_A-G-9_B-G-2_h-A-9-0_h-B-2-0", "SAB", "SBG", "order"),
        ("bfs", DIAMOND, "SC", "SCG", ""),  # it stops on first seeing the goal
        ("bfs", DIAMOND, "SBCA", "SAG", ""),
        ("bfs", DIAMOND, "SBCA", "SBAG", "choice"),
        ("dfs", DIAMOND, "SBA", "SBAG", ""),
        ("dfs", TRIANGLE.replace("C-G-1", "C-G-3"), "SABDC", "SCG", ""),  # B counts as a successor of A
        ("dfs", TRIANGLE.replace("C-G-1", "C-G-3"), "SADC", "SCG", ""),  # B counts only as one of S
        ("dfs", TRIANGLE.replace("C-G-1", "C-G-3"), "SAC", "SCG", "order"),
        ("dfs", TRIANGLE.replace("C-G-1", "C-G-3"), "SCEB", "SCG", "order"),  # the goal was due
        ("dfs", TRIANGLE.replace("C-G-1", "C-G-3"), "SCGE", "SCG", "late"),
        ("dfs", TRIANGLE.replace("C-G-1", "C-G-3"), "SABDBC", "SCG", "twice"),
        ("dfs", DIAMOND, "S", None, "missed"),
    ],
)
def test_the_faults_of_a_run(style, spec, expanded, path, kinds):
    verdict = verdict_on(RULEBOOK.case(style, spec), expanded, path and list(path))
    assert [fault.kind for fault in verdict.faults] == kinds.split()


@pytest.mark.parametrize(("style", "expanded", "path"), [("cost", "S", "SG"), ("astar", "S", "SG"), ("dfs", "", None)])
def test_a_right_answer_that_is_not_proved_calls_for_another_edge(style, expanded, path):
    case = RULEBOOK.case(style, "graph_S-G-9_S-A-1" if path else "graph_S-A-3")
    verdict = verdict_on(case, expanded, path and list(path))
    assert not verdict.faults and case.but_on(verdict.patch).optimum.length < case.optimum.length


def any_legal_search(case, dice):
    """Written from the handout, with every free choice left to the dice."""
    problem, style = case.problem, case.style
    marks_early, stops_early = dice.chance(0.5), style in ("dfs", "bfs") and dice.chance(0.5)
    waiting, expanded, seen = [(0, [problem.start])], [], {problem.start}

    def value(entry):
        cost, path = entry
        return {"bfs": len(path), "cost": cost, "astar": cost + problem.estimateToGoal(path[-1])}[style]

    while waiting:
        waiting.remove(entry := waiting[-1] if style == "dfs" else min(dice.shuffled(waiting), key=value))
        cost, path = entry
        if path[-1] == problem.goal:
            return expanded, path
        if path[-1] not in expanded:
            expanded.append(path[-1])
            for _, state, step in dice.shuffled(problem.successors(path[-1])):
                if stops_early and state == problem.goal:
                    return expanded, [*path, state]
                if not (style == "dfs" and marks_early and state in seen):
                    waiting.append((cost + step, [*path, state]))
                seen.add(state)
    return expanded, None


STATES = st.sampled_from("SABCDEG")


@given(
    st.lists(st.tuples(STATES, STATES, st.sampled_from([0, 1, 3, 3, 4, 9])), min_size=4, max_size=25),
    st.lists(st.tuples(st.sampled_from("ABCDE"), st.integers(0, 9), st.just(0))),
    st.integers(0, 999),
)
def test_no_legal_search_is_faulted(arcs, hints, seed):
    for style in ("dfs", "bfs", "cost", "astar"):
        try:
            case = make_case(RULEBOOK.kind, style, SmallGraph(tuple(arcs), tuple(hints)))
        except UnfairCase:
            assume(False)
        verdict = verdict_on(case, *any_legal_search(case, Dice(seed)))
        assert not verdict.faults and verdict.patch is None


def ending_of(body):
    source = f"from solvers import *\ndef search(problem, style):\n    {body}"
    searcher, referee = (
        Searcher(Submission(source.encode(), "f", "search")),
        Referee(RULEBOOK.case("cost", DIAMOND), True),
    )
    try:
        return searcher.run(referee.task, referee.ask, referee.note), referee
    except Exception as error:
        return searcher.blame(error), referee


def test_every_call_of_successors_is_an_expansion_and_estimates_are_free():
    _, referee = ending_of("[(problem.successors(problem.start), problem.estimateToGoal(problem.goal)) for _ in 'ab']")
    assert [state for state, _, _ in referee.expansions] == ["S", "S"]


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ("return GenericSolver(problem, style).solve()", "forbidden", "searches in solvers.py"),
        ("return SearchFront(type('Fake', (), {'problem': problem})())", "forbidden", "searches in solvers.py"),
        ("problem.predecessors(problem.goal)", "crashed", "predecessors"),
        ("problem.successors(problem.successors(problem.start)[0][0])", "crashed", "(action, state, cost)"),
    ],
)
def test_what_a_one_way_search_cannot_use(body, kind, words):
    ending, _ = ending_of(body)
    assert ending.kind == kind and words in ending.message


def test_no_rubric_gives_dfs_a_case_that_is_too_deep(tmp_path):
    (tmp_path / "r.toml").write_text("[cases]\ntraps_per_family = 1\ncorridor_steps = 2000\nsmall_maps = 2")
    cases = build_suite(load_assignment(tmp_path / "r.toml", name="oneway"), 1).cases
    sizes = {style: [case.states for case in groups["random"] + groups["traps"]] for style, groups in cases.items()}
    assert max(sizes["dfs"]) <= MAX_DFS_STATES < 2000 < max(sizes["bfs"])

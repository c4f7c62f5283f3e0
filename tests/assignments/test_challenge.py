"""The challenge: its floor, its command, and its place in a class."""

import csv
import json
import math
import re
import runpy
from dataclasses import replace
from unittest import mock

import networkx as nx
import pytest
from hypothesis import given
from playwright.sync_api import expect

from framework.test_solvers import graphs
from midway.assignments import load_assignment
from midway.assignments.challenge.contest import both_references, build_contest
from midway.assignments.challenge.entry import judge_entry
from midway.assignments.challenge.families import SCORED, Instance
from midway.assignments.challenge.floor import smallest_cover
from midway.assignments.challenge.report import report
from midway.assignments.challenge.wording import ADVICE
from midway.base.errors import GraderFault
from midway.judging.judge import replay
from midway.student.demos.traced_problem import TracedProblem
from solvers import GenericSolver
from support import ROOT, SOLUTION, demo, demo_json, few_instances, midway, solution_with, starting_with, sweep, wrong

ENTRIES, MODEL = ROOT / "tests/entries", ROOT / "solution/challenge.py"


def pairs_by_definition(problem):
    references = both_references(problem)
    optimum = references[True].values.get(problem.goal, math.inf)
    ahead, behind = (
        [(s, r.lengths[s], problem.estimateToGoal(s), problem.estimateToStart(s)) for s in r.values]
        for r in references.values()
    )
    return [
        ((u, True), (v, False))
        for u, from_start, u_ahead, u_back in ahead
        for v, to_goal, v_ahead, v_back in behind
        if from_start + max(0, u_ahead - v_ahead, v_back - u_back) + to_goal < optimum
    ]


def assert_floor_is_the_matching(problem):
    pairs, cover = pairs_by_definition(problem), smallest_cover(problem, both_references(problem))
    matching = nx.bipartite.hopcroft_karp_matching(nx.Graph(pairs), {u for u, _ in pairs})
    assert len(cover) == len(matching) // 2 and all(u in cover or v in cover for u, v in pairs)
    return len(cover)


@given(graphs())
def test_the_floor_on_small_graphs(graph):
    assert_floor_is_the_matching(graph[0])


@pytest.fixture(scope="module")
def contest(quick):
    with mock.patch.dict(SCORED, {kind: family._replace(instances=8) for kind, family in SCORED.items()}):
        return build_contest(load_assignment(quick[1]), 1)


@pytest.fixture(scope="module")
def small_contest(contest):
    return contest._replace(scored={name: family[:4] for name, family in contest.scored.items()})


def test_the_floor_on_every_family(contest):
    for family in contest.scored.values():
        middling = sorted(family, key=lambda each: abs(each.case.states - 1000))[:2]  # all their pairs are tried
        assert [assert_floor_is_the_matching(each.case.problem) for each in middling] == [e.floor for e in middling]


def test_the_smallest_cover_among_given_expansions_uses_no_other():
    problem = SCORED["slow"].make(3)
    references = both_references(problem)
    one_way = {(state, True) for state in references[True].values}
    cover = smallest_cover(problem, references, one_way)
    assert cover == {u for u, _ in pairs_by_definition(problem)} and len(cover) > len(
        smallest_cover(problem, references)
    )


def test_a_valid_run_below_the_floor_is_the_graders_fault(small_contest):
    scored = {"maps": [each._replace(floor=10**6) for each in small_contest.scored["maps"]]}
    with pytest.raises(GraderFault, match="whose floor is"):
        judge_entry((ENTRIES / "astar.py").read_bytes(), small_contest._replace(scored=scored), "kernel")


@pytest.mark.parametrize(
    "path", [ENTRIES / f"{name}.py" for name in ("astar", "mm", "nbs", "bae")] + [SOLUTION], ids=lambda p: p.stem
)
def test_published_algorithms_are_valid(path, small_contest):
    result = judge_entry(path.read_bytes(), small_contest, "kernel")
    assert result.ratio > 1 and (result.ratio == result.astar_ratio) == (path.stem == "astar")


@pytest.mark.parametrize(
    "path", [ENTRIES / "weighted_astar.py", wrong("first_touch"), ROOT / "starter/challenge.py"], ids=lambda p: p.stem
)
def test_what_does_not_prove_its_answer_does_not_rank(path, small_contest):
    result = judge_entry(path.read_bytes(), small_contest, "kernel")
    assert result.ratio is None and result.states <= 6
    assert f'See "{result.finding.section}" in CHALLENGE.md' in report(result, load_assignment().rubric)


@pytest.mark.sweep
def test_an_entry_that_never_reopens_is_shown_its_own_lines(small_contest):
    result = judge_entry((ENTRIES / "never_reopens.py").read_bytes(), small_contest, "kernel")
    assert "Your variables in each turn" in result.finding.examples[0].text
    again = demo("challenge.py", *result.replay.split()[2:], submission=ENTRIES / "never_reopens.py", status=1)
    assert again.stdout.startswith(f"FAILED: {result.finding.title}")


@pytest.mark.parametrize("is_whole", [False, sweep(True)], ids=["few instances", "all"])
def test_the_model_entry(tmp_path, quick, is_whole):
    rubric, env = ([], None) if is_whole else (quick, starting_with(few_instances(6), tmp_path))
    printed = midway("challenge", MODEL, *rubric, "--seed", 2, "--json", tmp_path / "out.json", env=env).stdout
    result = json.loads((tmp_path / "out.json").read_text())
    assert result["valid"] and result["ratio"] <= 0.75 * result["astar_ratio"] and "near the model one" in printed
    ratios = [family["expansions"] / family["floor"] for family in result["families"].values()]
    assert len(ratios) == 6 and min(ratios) >= 1 and result["ratio"] == pytest.approx(math.prod(ratios) ** (1 / 6))


def expansions(entry, problem):
    heard = TracedProblem(problem, lambda *_: None, 10**6)
    replay(problem, runpy.run_path(str(entry))["search"](GenericSolver(heard, "astar")))
    return len(heard.expanded)


def test_a_private_copy_beats_the_model_only_if_nothing_is_shuffled(contest):
    shuffled = [each.case.problem for each in contest.scored["pancakes"][:3]]
    for problems, copy_wins in (([each.base for each in shuffled], True), (shuffled, False)):
        copy, model = (sum(expansions(entry, p) for p in problems) for entry in (ENTRIES / "private_copy.py", MODEL))
        assert (copy < model) == copy_wins


@pytest.mark.parametrize("kind", SCORED)
def test_a_shuffled_problem_is_the_same_each_time_and_shows_no_move_twice(kind):
    problem, again = Instance(kind, 5).problem(), Instance(kind, 5).problem()
    states = list(both_references(problem)[True].values)[:50]
    actions = [action for state in states for action, _, _ in problem.successors(state)]
    assert len(set(actions)) == len(actions)
    for way in ("successors", "predecessors"):
        shown, plain = ([[step[1:] for step in getattr(p, way)(s)] for s in states] for p in (problem, problem.base))
        assert shown != plain and list(map(sorted, shown)) == list(map(sorted, plain))
        assert [getattr(again, way)(s) for s in states[::-1]][::-1] == [getattr(problem, way)(s) for s in states]


def with_rubric(contest, **changes):
    return contest._replace(
        assignment=replace(contest.assignment, rubric=contest.assignment.rubric._replace(**changes))
    )


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("seconds", "wall_seconds", "pause", "words"),
    [
        (1, 480, 0.05, "Its searches took more than 1 s in all."),
        (60, 0, 0, "The grader had only 0 s by the clock"),
        (60, 480, 100, "more than 0.4 s without expanding"),
    ],
)
def test_a_slow_entry_is_told_the_one_limit_that_it_reached(small_contest, seconds, wall_seconds, pause, words):
    contest = with_rubric(small_contest, challenge={"seconds": seconds})
    source = solution_with(f"import time; time.sleep({pause})").encode()
    finding = judge_entry(source, contest, "kernel", wall_seconds).finding
    text = " ".join(finding.examples[0].text.split())
    assert words in text and len(re.findall(r"\d s\b", text)) == 1 and finding.section == "Tiers and time"


def test_the_page_has_the_sections_that_feedback_names():
    page = (ROOT / "starter/CHALLENGE.md").read_text(encoding="utf-8")
    assert set(ADVICE.sections.values()) <= set(re.findall(r"^## (.*)", page, re.M))


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_extra_credit_and_a_leaderboard_without_names(tmp_path, quick):
    entries = {
        "leeann_1": ENTRIES / "bae.py",
        "chenbo_2": ENTRIES / "weighted_astar.py",
        "diazcy_3": ROOT / "starter/challenge.py",
    }
    (tmp_path / "in").mkdir()
    for who, entry in entries.items():
        (tmp_path / f"in/{who}_{who[-1]}0_bidirectional.py").write_bytes(SOLUTION.read_bytes())
        (tmp_path / f"in/{who}_{who[-1]}1_challenge.py").write_bytes(entry.read_bytes())
    (tmp_path / "r.toml").write_text(quick[1].read_text())
    command, out = ["class", tmp_path / "in", "--out", tmp_path / "out", "--seed", 1], tmp_path / "out"
    env = starting_with(few_instances(6), tmp_path)
    midway(*command, "--rubric", tmp_path / "r.toml", env=env)
    assert [row["score"] for row in rows(out / "grades.csv")] == ["50"] * 3

    (tmp_path / "r.toml").write_text(quick[1].read_text() + "[challenge]\nvalid = 1\nahead = 2\nnear = 4\n")
    printed = midway(*command, env=env).stdout
    assert "from 50 to 53; the rubric" in printed and "to judge" not in printed
    bo, cy, ann = rows(out / "grades.csv")
    assert [(row["score"], row["auto"], row["challenge"]) for row in (ann, bo, cy)] == [
        ("53", "50", "3"),
        ("50", "50", "0"),
        ("50", "50", ""),
    ]
    assert [(row["entry"], row["rank"]) for row in rows(out / "leaderboard.csv")] == [
        (ann["alias"], "1"),
        ("one-way A*", ""),
    ]
    page = (out / "leaderboard.html").read_text()
    assert 'href="leaderboard.html"' in (out / "index.html").read_text() and "not valid: chenbo" in printed
    assert ann["alias"] in page and "leeann" not in page
    assert ann["alias"] in next(out.glob("students/leeann*/feedback.html")).read_text()
    assert "demos/challenge.py --case" in next(out.glob("students/chenbo*/feedback.html")).read_text()


@pytest.mark.sweep
def test_the_students_demo_shows_an_entry_that_has_no_front(tmp_path, page):
    views = ["-t", "expansions", "--svg", tmp_path / "a.svg", "--html", tmp_path / "a.html"]
    printed = demo("challenge.py", "--case", "slow_2", *views, submission=ENTRIES / "nbs.py").stdout
    made, floor, needless = map(int, re.search(r"(\d+) expansions, .* (\d+)\.\n(\d+) of them", printed).groups())
    assert made == printed.count(" expand ") > made - needless >= floor > 0
    assert "needless expansion" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    page.goto((tmp_path / "a.html").as_uri() + "#wrong")
    expect(page.locator("#details p")).to_have_text(printed.splitlines()[-3:-1])


def test_a_counterexample_replays(small_contest):
    command = judge_entry((ENTRIES / "weighted_astar.py").read_bytes(), small_contest, "kernel").replay.split()
    assert "FAILED" in demo("challenge.py", *command[2:], submission=ENTRIES / "weighted_astar.py", status=1).stdout
    assert "PASSED" in demo("challenge.py", *command[2:], submission=MODEL).stdout


def test_the_other_demos_count_and_cap_an_entry_that_has_no_front():
    command, entry = ["shortestpath/euclidean.py", "--nodes", 200], ENTRIES / "nbs.py"
    explored = demo_json(*command, submission=entry)["explored"]
    assert (
        "cut off"
        in demo(*command, "--max-expansions", explored - 1, submission=entry, status=1).stdout.splitlines()[-1]
    )

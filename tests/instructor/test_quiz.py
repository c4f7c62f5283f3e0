"""The quiz's key, read from its page and checked against the model answer."""

import re
import runpy
import shlex
import sys
from itertools import product

import pytest

from midway.problems.smallgraph import parse_small_graph
from puzzles.graph import Graph
from solvers import GenericSolver
from support import ROOT, SOLUTION, midway, run, wrong

COUNT = 40
MODEL, FIRST_TOUCH = (runpy.run_path(str(path))["search"] for path in (SOLUTION, wrong("first_touch")))


def answer(search, graph):
    path = search(GenericSolver(graph, "cost"))
    return f"{' '.join(state for _, state in path)}, cost {sum(edge.cost for edge, _ in path[1:])}"


def best_cost(graph):
    return int(answer(MODEL, graph).split()[-1])


def model_turns(graph):
    """For each expansion: both queues before it, and its state and direction; then the queues at the stop."""
    fronts, turns = {}, []

    def queues(taken=None, forward=None):
        for way in (True, False):
            nodes = [*filter(None, map(fronts[way].getFrontierNode, graph.states())), *[taken] * (way == forward)]
            yield ", ".join(f"{n.getState()} {n.getValue()}" for n in sorted(nodes, key=lambda n: n.getValue()))

    def listen(event, front, node, reason):
        fronts[front.forward] = front
        if event == "expand":
            turns.append(
                [*queues(node, front.forward), f"{node.getState()} {'forward' if front.forward else 'backward'}"]
            )

    MODEL(GenericSolver(graph, "cost", listeners=[listen]))
    return turns, list(queues())


def new_best_costs(graph, turns):
    """For every edge that fits the words of question 3: it is unseen, and it makes a cheaper path."""
    taken, best = {turn[2] for turn in turns}, best_cost(graph)
    unseen = [(u, v) for u, v in product(graph.states(), repeat=2) if not {f"{u} forward", f"{v} backward"} & taken]
    edges = [(u, v, cost) for u, v in unseen for cost in range(1, best + 1)]
    costs = {edge: best_cost(Graph([*graph.edges(), edge], "S", "G")) for edge in edges}
    return {edge: cost for edge, cost in costs.items() if cost < best}


@pytest.mark.sweep
def test_the_key_agrees_with_the_model_answer(tmp_path, page):
    midway("quiz", "--count", COUNT, "--out", tmp_path, "--seed", 7)
    page.goto((tmp_path / "sheets.html").as_uri())
    drawn = page.locator("svg").evaluate_all("all => all.map(svg => svg.outerHTML)")
    stops = [int(turn) for turn in re.findall(r"stops after turn (\d+)", page.inner_text("body"))]
    assert len(set(drawn)) == COUNT and "replay" not in page.content()
    marking = page.locator(".marking").all_inner_texts()
    assert all(len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == COUNT for paper in ("A4", "Letter"))
    page.goto((tmp_path / "key.html").as_uri())
    assert marking == [page.inner_text(".marking")] * COUNT
    assert page.locator("svg").evaluate_all("all => all.map(svg => svg.outerHTML)") == drawn
    for key, stop in zip(page.locator("section").all_inner_texts(), stops, strict=True):
        graph = parse_small_graph(re.search(r"--style cost --case (\S+)", key)[1]).problem()
        assert 5 <= len(graph.states()) <= 7 and all(cost in range(1, 16) for _, _, cost in graph.edges())
        assert f"The answer is {answer(MODEL, graph)}." in key and f"touch gives {answer(FIRST_TOUCH, graph)}." in key
        assert int(answer(FIRST_TOUCH, graph).split()[-1]) > best_cost(graph)

        rows, (turns, last) = [line.split("\t")[1:] for line in re.findall(r"^\d\t.*", key, re.M)], model_turns(graph)
        assert [row[:3] for row in rows[:-1]] == turns and rows[-1][:2] == last and rows[-1][4].endswith("stop")
        for row in rows[1:]:
            ahead, behind = (re.findall(r"\d+", queue) for queue in row[:2])
            assert ahead[0] != behind[0] and len(set(ahead)) == len(ahead) and len(set(behind)) == len(behind)

        listed = re.findall(r"(\w) to (\w) with cost at most (\d+): (\d+) \+ its cost", key)
        right = {(u, v, cost): int(rest) + cost for u, v, most, rest in listed for cost in range(1, int(most) + 1)}
        assert right == new_best_costs(graph, turns[:stop])
        assert (*re.search(r"from (\w) to (\w) with cost 1", key).groups(), 1) in right
    command = shlex.split(page.locator("pre").first.inner_text())[1:]
    assert "PASSED" in run(sys.executable, *command, "--submission", SOLUTION, cwd=ROOT).stdout


def test_a_second_run_keeps_the_seed_and_spares_other_work(tmp_path):
    midway("quiz", "--count", 2, "--out", tmp_path)
    key = (tmp_path / "key.html").read_bytes()
    assert "earlier quiz" in midway("quiz", "--count", 2, "--out", tmp_path).stdout
    assert (tmp_path / "key.html").read_bytes() == key
    (tmp_path / "sheets.html").write_text("mine")
    assert "not as midway wrote it" in midway("quiz", "--count", 1, "--out", tmp_path, "--seed", 1, status=2).stderr
    assert (tmp_path / "sheets.html").read_text() == "mine" and (tmp_path / "key.html").read_bytes() == key


@pytest.mark.parametrize(
    ("lost", "options"),
    [("", (2, "--seed", 2)), ("", (1,)), ("key.html", (2,)), ("sheets.html", (2, "--seed", 2))],
    ids=["a new seed", "fewer sheets", "the seed went with the key", "only the key is left"],
)
def test_sheets_that_may_be_printed_are_not_replaced(tmp_path, lost, options):
    midway("quiz", "--count", 2, "--out", tmp_path, "--seed", 1)
    if lost:
        (tmp_path / lost).unlink()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "Choose another --out" in midway("quiz", "--out", tmp_path, "--count", *options, status=2).stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert "3 sheets" in midway("quiz", "--count", 3, "--out", tmp_path, "--seed", 1).stdout


@pytest.mark.parametrize(("count", "reason"), [(0, "1 or more"), (10**9, "limit of 1,000")])
def test_a_bad_count_is_refused(tmp_path, count, reason):
    assert reason in midway("quiz", "--count", count, "--out", tmp_path / "out", status=2).stderr
    assert not (tmp_path / "out").exists()

"""The framework and the solution, against networkx and the contract."""

import json
import runpy

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from midway.judging.judge import replay
from puzzles.graph import Graph
from solvers import STYLES, EmptyFrontError, GenericSolver
from support import ROOT, SOLUTION

search = runpy.run_path(str(SOLUTION))["search"]
Front = GenericSolver._SearchFront
TRIANGLE = [("S", "A", 1), ("A", "G", 1), ("S", "G", 5)]


@st.composite
def graphs(draw):
    """A problem, and the same graph for networkx. A share of the true distance is a consistent estimate."""
    state = st.integers(0, draw(st.integers(0, 6)))
    edges = draw(st.lists(st.tuples(state, state, st.sampled_from([0, 1, 1, 2, 3, 7, 0.5])), max_size=16))
    start, goal, share = draw(state), draw(state), draw(st.sampled_from([0, 0.5, 1]))
    peer = nx.MultiDiGraph()
    peer.add_nodes_from([start, goal])
    peer.add_weighted_edges_from(edges)
    ahead = nx.single_source_dijkstra_path_length(peer.reverse(), goal)
    behind = nx.single_source_dijkstra_path_length(peer, start)
    estimates = {n: (share * ahead.get(n, 200), share * behind.get(n, 200)) for n in peer}
    return Graph(edges, start, goal, estimates=estimates), peer


def optimum(problem, peer, style):
    if not nx.has_path(peer, problem.start, problem.goal):
        return None
    return nx.shortest_path_length(peer, problem.start, problem.goal, None if style == "bfs" else "weight")


def length(problem, path, style):
    if path is None:
        return None
    cost = replay(problem, path)
    return len(path) - 1 if style == "bfs" else cost


@given(graphs(), st.sampled_from(["bfs", "cost", "astar"]))
def test_the_solution_is_optimal(graph, style):
    assert length(graph[0], search(GenericSolver(graph[0], style)), style) == optimum(*graph, style)


@pytest.mark.parametrize("memory", ["graph", "tree"])
@given(graphs(), st.sampled_from(STYLES), st.booleans(), st.booleans())
def test_one_way_searches(memory, graph, style, forward, deepening):
    path = GenericSolver(graph[0], style, memory).solve(forward, deepening=deepening)
    if style in ("dfs", "greedy") and not deepening:
        assert (length(graph[0], path, style) is None) == (optimum(*graph, style) is None)
    else:
        measure = style if style in ("cost", "astar") else "bfs"
        assert length(graph[0], path, measure) == optimum(*graph, measure)


@given(graphs(), st.sampled_from(STYLES), st.integers(0, 6), st.booleans())
def test_a_limit_finds_exactly_the_paths_within_it(graph, style, limit, deepening):
    best = optimum(*graph, style if style in ("cost", "astar") else "bfs")
    path = GenericSolver(graph[0], style).solve(limit=limit, deepening=deepening)
    assert (path is not None) == (best is not None and best <= limit)


@given(graphs(), st.sampled_from(STYLES))
def test_a_front_keeps_count_and_listeners_change_nothing(graph, style):
    def history(listeners):
        front, seen = Front(GenericSolver(graph[0], style, listeners=listeners)), []
        while not front.empty():
            assert len(front) == sum(front.getFrontierNode(state) is not None for state in graph[1])
            node = front.peek()
            assert node is front.expandOnce() is front.getExploredNode(node.getState())
            seen.append((node.getState(), node.getValue(), node._discover))
        return seen

    assert history([]) == history([lambda *_: None])


@pytest.mark.parametrize("case", json.loads((ROOT / "tests/small_cases.json").read_text()), ids=lambda c: c["mistake"])
def test_graphs_from_public_bug_reports(case):
    problem = Graph(case["edges"], case["start"], case["goal"], case["directed"])
    for style in ("cost", "astar"):
        assert replay(problem, search(GenericSolver(problem, style))) == case["optimum"]


def test_the_contracts_nodes():
    problem = Graph(TRIANGLE, "S", "G", estimates={"S": (2, 0), "A": (1, 1), "G": (0, 2)})
    solver = GenericSolver(problem, "bfs")
    forward, backward = Front(solver, None, True), Front(solver, None, False)
    assert backward.peek().getValue() == backward.peek()._discover == forward.peek()._discover + 1
    assert forward.expandOnce().getEstimate() == backward.expandOnce().getEstimate() == 2
    ahead, behind = forward.getFrontierNode("A"), backward.pop()
    assert isinstance(behind, Front.TreeNode)
    assert (behind.getState(), behind.getDepth(), behind.getAction()) == ("A", 1, ("A", "G", 1))
    assert backward.getExploredNode("A") is behind and backward.getNode("S").getPathCost() == 5
    assert ahead.computeFullPath(True) == [(None, "S"), (("S", "A", 1), "A")]
    assert behind.computeFullPath(False) == [(("A", "G", 1), "G")]


@pytest.mark.parametrize("method", ["peek", "pop", "expandOnce"])
def test_an_empty_front_names_itself(method):
    front = Front(GenericSolver(Graph([], "S", "G")), None, False)
    front.pop()
    with pytest.raises(EmptyFrontError, match=r"backward front is empty.*nothing ends the search"):
        getattr(front, method)()


@pytest.mark.parametrize("way", [GenericSolver.solve, lambda solver: solver.solve(False), search])
def test_a_path_of_100_000_steps(way):
    problem = Graph([(n, n + 1, 1) for n in range(100_000)], 0, 100_000)
    assert replay(problem, way(GenericSolver(problem, "cost"))) == 100_000


def test_a_limit_and_a_listener_set_after_the_front_is_made_count():
    solver, heard = GenericSolver(Graph(TRIANGLE, "S", "G"), "cost"), []
    front = Front(solver)
    front.limit = 2
    solver.listeners.append(lambda event, _, node, reason: heard.append((event, node.getState(), reason)))
    front.expandOnce()
    assert heard == [("expand", "S", ""), ("add", "A", ""), ("drop", "G", "past the limit")] and len(front) == 1


@pytest.mark.parametrize("memory", ["graph", "tree"])
def test_a_front_with_its_own_key(memory):
    front = Front(GenericSolver(Graph(TRIANGLE, "S", "G"), "cost", memory), key=lambda node: -node.getPathCost())
    front.expandOnce()
    assert (front.peek().getState(), front.peek().getValue()) == ("G", -5)


@pytest.mark.parametrize(("memory", "costs"), [("graph", [0, 1, 2]), ("tree", [0, 1, 2, 5])])
def test_only_tree_search_keeps_two_ways_to_a_state(memory, costs):
    front = Front(GenericSolver(Graph(TRIANGLE, "S", "G"), "cost", memory))
    assert [front.expandOnce().getPathCost() for _ in costs] == costs and front.empty()
    assert front.getExploredNode("G").getPathCost() == 2

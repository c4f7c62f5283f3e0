"""midway beside its peers, taking turns in one run. Each side's answer is checked before it is timed."""

import cProfile
import math
import pstats
import runpy
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import networkx as nx
from simpleai.search import SearchProblem, astar

from midway.course.rubric import ASSIGNMENTS
from midway.judging.judge import replay
from puzzles.dice import Dice
from puzzles.euclidean import EuclideanMap
from puzzles.tiles import Tiles
from solvers import GenericSolver
from support import ROOT, SOLUTION, demo_json, midway, run

search = runpy.run_path(str(SOLUTION))["search"]
SEEDS = (1, 2, 3, 4, 5)
CHECK = '@check50.check()\ndef check{0}():\n    """check {0}"""\n    check50.run("echo hi").stdout("hi").exit(0)\n'


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def race(ours, theirs, rounds):
    """The median time of each."""
    times = [(seconds(ours), seconds(theirs)) for _ in range(rounds)]
    return tuple(map(statistics.median, zip(*times, strict=True)))


def row(work, peer, ours, theirs):
    times = {"midway": f"{ours * 1000:.1f} ms", "The peer": f"{theirs * 1000:.1f} ms"}
    return {"Work": work, "Peer": peer, **times, "Ratio": f"{ours / theirs:.2f}"}


def contests(problem):
    """networkx gets the same graph, and looks its estimates up in the same table."""
    graph = nx.Graph()
    graph.add_weighted_edges_from(problem.edges())
    ends, table = (graph, problem.start, problem.goal), problem._to_goal
    for name, style, ours, theirs, extra in [
        ("forward", "cost", GenericSolver.solve, nx.dijkstra_path, []),
        ("forward", "astar", GenericSolver.solve, nx.astar_path, [lambda state, _: table[state]]),
        ("the solution", "cost", search, nx.bidirectional_dijkstra, []),
        ("the solution", "bfs", search, nx.bidirectional_shortest_path, []),
    ]:
        path, other = ours(GenericSolver(problem, style)), theirs(*ends, *extra)
        other = other[1] if isinstance(other, tuple) else other
        cost, other_cost = replay(problem, path), nx.path_weight(graph, other, "weight")
        assert len(path) == len(other) if style == "bfs" else math.isclose(cost, other_cost)
        key = f"{name}, {style}", f"networkx `{theirs.__name__}`"
        yield key, partial(fresh, ours, problem, style), partial(theirs, *ends, *extra)


def fresh(way, problem, style):
    return way(GenericSolver(problem, style))


def networkx_rows(nodes):
    totals = {}
    for seed in SEEDS:
        for key, ours, theirs in contests(EuclideanMap(seed, nodes)):
            totals.setdefault(key, []).append(race(ours, theirs, 11))
    for (work, peer), times in totals.items():
        yield row(f"{work}, {nodes:,} nodes", peer, *map(statistics.mean, zip(*times, strict=True)))


def lattice_rows():
    """A user's own graph: a weighted lattice in a CSV file, with the time that graph.py --json reports."""
    dice, ends = Dice(1), ("0_0", "199_149")
    steps = [((x, y), to) for x in range(200) for y in range(150) for to in ((x + 1, y), (x, y + 1))]
    edges = [
        ("{}_{}".format(*a), "{}_{}".format(*b), dice.between(1, 9)) for a, b in steps if b[0] < 200 and b[1] < 150
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lattice.csv")
        path.write_text("".join(f"{a},{b},{cost}\n" for a, b, cost in edges))
        graph = nx.read_weighted_edgelist(path, delimiter=",")
        for style, peer in (("cost", nx.bidirectional_dijkstra), ("bfs", nx.bidirectional_shortest_path)):
            command = ["shortestpath/graph.py", path, "--start", ends[0], "--goal", ends[1], "--style", style]
            ours, theirs = demo_json(*command), peer(graph, *ends)
            assert ours["cost"] == theirs[0] if style == "cost" else ours["edges"] == len(theirs) - 1
            times = [(demo_json(*command)["seconds"], seconds(partial(peer, graph, *ends))) for _ in range(7)]
            medians = map(statistics.median, zip(*times, strict=True))
            yield row(f"`graph.py`, {style}, a 200 by 150 lattice", f"networkx `{peer.__name__}`", *medians)


class SimpleTiles(SearchProblem):
    """The same moves and estimates, in simpleai's terms."""

    def __init__(self, puzzle):
        super().__init__(puzzle.start)
        self.puzzle, self.expanded = puzzle, 0

    def actions(self, state):
        self.expanded += 1
        return self.puzzle.successors(state)

    def result(self, state, action):
        return action[1]

    def is_goal(self, state):
        return state == self.puzzle.goal

    def heuristic(self, state):
        return self.puzzle.estimateToGoal(state)


def simpleai_row():
    puzzle = Tiles([8, 0, 6, 5, 4, 7, 2, 3, 1])  # 31 moves
    solver, peer = GenericSolver(puzzle), SimpleTiles(puzzle)
    assert len(solver.solve()) == 32
    ours = solver.explored / statistics.median(
        seconds(partial(fresh, GenericSolver.solve, puzzle, "astar")) for _ in range(9)
    )
    began = time.perf_counter()
    assert len(astar(peer, graph_search=True).path()) == 32
    theirs = peer.expanded / (time.perf_counter() - began)
    rates = {"midway": f"{ours:,.0f}/s", "The peer": f"{theirs:,.0f}/s", "Ratio": f"{ours / theirs:.0f}"}
    return {"Work": "8-puzzle astar, expansions", "Peer": "simpleai `astar`", **rates}


@contextmanager
def check50():
    """A function that runs 20 trivial checks."""
    with tempfile.TemporaryDirectory() as folder:
        checks, work = Path(folder, "checks"), Path(folder, "work")
        checks.mkdir()
        work.mkdir()
        (checks / ".cs50.yml").write_text("check50: true\n")
        (checks / "__init__.py").write_text("import check50\n" + "".join(map(CHECK.format, range(20))))
        (work / "hello.py").write_text("")
        theirs = partial(run, Path(sys.executable).with_name("check50"), "--dev", checks, "-o", "json", cwd=work)
        assert theirs().stdout.count('"passed": true') == 20
        yield theirs


def grades():
    with check50() as theirs:
        for name in ASSIGNMENTS:
            ours = partial(midway, "grade", ROOT / f"solution/{name}.py")
            assert "Score: 50/50" in ours().stdout
            yield row(f"one confined grade of `{name}.py`", "check50, 20 trivial checks", *race(ours, theirs, 9))


def ratios():
    return [*lattice_rows(), *networkx_rows(3000), *networkx_rows(30_000), simpleai_row()]


def profile():
    """Where the time goes in the searches that are slower than the peer."""
    for (work, _), ours, theirs in contests(EuclideanMap(4, 30_000)):
        if work.endswith(("astar", "bfs")):
            for side, task in ((work, ours), ("networkx", theirs)):
                print(f"\n{side}")
                with cProfile.Profile() as profiler:
                    task()
                pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(8)

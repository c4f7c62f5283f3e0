"""Maps, tiles, grids and custom problems, and published benchmarks where they are at hand."""

import doctest
import json
from itertools import permutations

import pytest

from framework.test_solvers import search
from midway.judging.judge import replay
from midway.student.graph_files.graphfile import read_graph
from puzzles import custom
from puzzles.euclidean import NEAREST, EuclideanMap, distance, nearest_pairs
from puzzles.graph import Graph
from puzzles.grid import Grid
from puzzles.tiles import Tiles, parse_board, scrambled
from solvers import GenericSolver, ProblemError
from support import DATA, demo, demo_json, needs_data, sweep, sweep_all_but

WAYS = [GenericSolver.solve, lambda solver: solver.solve(False), search]


@pytest.mark.parametrize("nodes", [2, 5, 9, 300])
def test_cells_find_the_same_neighbours_as_trying_all_pairs(nodes):
    points = EuclideanMap(nodes, nodes).points
    by_distance = {a: sorted(points, key=lambda b: distance(points[a], points[b])) for a in points}
    assert set(nearest_pairs(points)) == {(a, b) for a in points for b in by_distance[a][1 : NEAREST + 1]}


def test_a_seed_gives_these_instances_on_every_python():
    problem = EuclideanMap(4, wall=0.6)
    assert (problem.start, problem.goal) == (649, 488)
    assert replay(problem, GenericSolver(problem).solve()) == 960.9932351112366
    assert scrambled(4, 3, 3, 16).start == (6, 5, 3, 4, 0, 2, 1, 7, 8)


def test_a_full_wall_leaves_no_path():
    assert GenericSolver(EuclideanMap(1, 200, 1)).solve() is None


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 3), (3, 2), (1, 4), (4, 1)])
def test_solvable_means_reachable(rows, columns):
    goal = tuple(reversed(range(rows * columns)))
    front = GenericSolver._SearchFront(GenericSolver(Tiles(goal, goal, columns), "bfs"))
    while not front.empty():
        front.expandOnce()
    for board in permutations(goal):
        assert Tiles(board, goal, columns).solvable() == (front.getNode(board) is not None)


def test_an_unsolvable_board_is_not_searched():
    assert GenericSolver(Tiles([0, 2, 1, *range(3, 16)]), maxExplored=0).solve() is None


@pytest.mark.parametrize("text", ["1 2 0 3", "1,2,0,3", "[1, 2, 0, 3]", "1203", " 1 2 / 0 3 ", "12/03", "1 2\n0 3"])
def test_boards_as_typed(text):
    assert parse_board(text)[0] == (1, 2, 0, 3)


@needs_data
@pytest.mark.parametrize("way", WAYS)
def test_the_hardest_eight_puzzles(way):
    for family in json.loads((DATA / "eight_puzzle.json").read_text()):
        for board in family["positions_31_moves"]:
            problem = Tiles(parse_board(board)[0], parse_board(family["goal"])[0])
            assert replay(problem, way(GenericSolver(problem))) == 31


@needs_data
@pytest.mark.parametrize("direction", sweep_all_but(["bidirectional"], ["forward", "backward", "bidirectional"]))
def test_korfs_board_12(direction):
    row = next(line.split() for line in (DATA / "korf100.txt").read_text().splitlines() if line.startswith("12 "))
    assert demo_json("tiles/tiles.py", "--board", " ".join(row[1:17]), direction=direction)["edges"] == 45


@needs_data
def test_romania():
    data = json.loads((DATA / "romania.json").read_text())
    problem = Graph(data["edges"], "Arad", "Bucharest", directed=False)
    assert [replay(problem, way(GenericSolver(problem))) for way in WAYS] == [418] * 3


@needs_data
def test_romes_queries():
    problem = read_graph(DATA / "rome99.gr", "1", "2")
    queries = (DATA / "rome99.queries.txt").read_text().splitlines()[1:]
    assert len(queries) == 100
    for query in queries:
        problem.start, problem.goal, best = map(int, query.split())
        assert [replay(problem, way(GenericSolver(problem, "cost"))) for way in WAYS] == [best] * 3


@needs_data
@pytest.mark.parametrize(("name", "every"), [("arena", 1), sweep("lak203d", 1), sweep("16room_000", 190)])
def test_moving_ai_scenarios(name, every, tmp_path):
    version, *rows = (DATA / f"{name}.map.scen").read_text().strip().splitlines()
    (tmp_path / "sample.scen").write_text("\n".join([version, *rows[::every]]))
    printed = demo("grid/grid.py", "--map", DATA / f"{name}.map", "--scen", tmp_path / "sample.scen").stdout
    assert [line.split()[1:] for line in printed.splitlines()[-3:]] == [[str(len(rows[::every])), "0"]] * 3


def test_grid_moves():
    def onward(rows, start, moves=8):
        return {state for _, state, _ in Grid(rows, start, start, moves).successors(start)}

    assert onward([".@", ".."], (0, 0)) == {(0, 1)}
    assert onward(["GS", ".."], (0, 0)) == {(1, 0), (0, 1), (1, 1)}
    assert onward(["..", ".."], (0, 0), 4) == {(1, 0), (0, 1)}
    assert onward([".WW"], (0, 0)) == set()


def test_the_example_of_a_custom_problem():
    assert doctest.testmod(custom) == (0, 4)


def test_a_custom_problem_from_both_ends():
    def steps(n):
        return [m for m in (n - 3, n - 1, n + 1, n + 3) if 0 <= m <= 20]

    problem = custom.Custom(0, 9, steps, lambda a, b: 1 + abs(a - b), lambda a, b: abs(a - b), steps)
    assert custom.explore(problem, "astar", search).states == [0, 3, 6, 9]
    with pytest.raises(ProblemError, match="needs predecessors"):
        custom.explore(custom.Custom(0, 9, steps), "cost", search)

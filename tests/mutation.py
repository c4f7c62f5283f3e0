"""Grades every mutant that cosmic-ray makes of a model answer: python tests/mutation.py [ASSIGNMENT]

A mutant with full marks must have a reason in HARMLESS, and must then pass a check that the grader's cases did not
shape. A search must keep the handout's rules on many random graphs, with optima from networkx. An estimate must be
consistent on every 3 by 3 board, and on every state of many random mazes.
"""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations, count

import networkx as nx
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from midway.assignments import load_assignment
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.guest.searcher import Searcher
from midway.guest.submission import Submission
from midway.judging.cases import make_case
from midway.judging.judge import judge
from midway.judging.referee import Referee
from midway.problems.smallgraph import SmallGraph, UnfairCase
from puzzles.dice import Dice
from puzzles.tiles import Tiles
from support import ROOT

NAME = sys.argv[1] if sys.argv[1:] else "bidirectional"
GRAPHS, MAZES = 10_000, 300
HARMLESS = {
    "def search(": "only an annotation changed, and the grader does not evaluate those",
    'style <= "astar"': "no other style sorts before astar",
    "total <= best_total": "of tied candidates any will do",
    "waiting.getValue() <= node": "on a tie either front will do",
    "getValue() > best_total": "it goes on through values equal to the optimum, which the effort bound allows",
    "front == forward": "fronts are equal only if identical",
    "def path_to(": "only an annotation changed",
    'style >= "dfs"': "no other style sorts after dfs",
    'style >= "cost"': "of the styles that are left, none sorts after cost",
    "return ~number": "that is one less than -number, so the order is the same",
    "Node(problem.start, None, None, ": "every path cost is changed by the same amount",
    "tile <= 0": "no tile is below 0",
    " is home_": "CPython keeps one object for each small number",
    "other <= home": "no two tiles of a line have one home",
    **dict.fromkeys(["def places(", "def must_step_out(", "def spanning_tree(", "def distances("], "a cache is gone"),
}


def mutants(source):
    for name in operator_names():
        if get_operator(name).arguments():  # these need to be told what to insert
            continue
        for occurrence in count():
            mutant = mutate_code(source, get_operator(name)(), occurrence)
            if mutant is None:
                break
            yield mutant


def changed_line(source, mutant):
    return next(new for old, new in zip(source.splitlines(), mutant.splitlines(), strict=False) if old != new)


@cache
def suite():
    return build_suite(load_assignment(name=NAME), 1)


def score(mutant):
    return grade_source(mutant.encode(), suite(), "kernel").score


def random_graph(dice):
    states, costs = "SGABCDEFH"[: dice.between(2, 9)], dice.pick([range(4), range(1, 10), [1, 2.5, 9, 14]])
    arcs = [(dice.pick(states), dice.pick(states), dice.pick(costs)) for _ in range(dice.between(1, 20))]
    hints = [(state, dice.pick([0, 3, 99]), dice.pick([0, 3, 99])) for state in states[2:]]
    return SmallGraph(tuple(arcs), tuple(hints))


@cache
def random_cases():
    cases, dice = [], Dice(1)
    while len(cases) < GRAPHS * len(suite().assignment.categories):
        graph = random_graph(dice)
        try:
            cases += [
                make_case(suite().assignment.rulebook.kind, style, graph) for style in suite().assignment.categories
            ]
        except UnfairCase:
            continue
        peer = nx.MultiDiGraph()
        peer.add_node("S")
        peer.add_weighted_edges_from(graph.arcs)
        assert cases[-3].optimum.length == nx.single_source_shortest_path_length(peer, "S").get("G", math.inf)
        assert cases[-1].optimum.length == nx.single_source_dijkstra_path_length(peer, "S").get("G", math.inf)
    return cases


def faults_at_random(mutant):
    searcher, faults = Searcher(Submission(mutant.encode(), "mutant", "search")), 0
    for case in random_cases():
        referee = Referee(case, fresh=False)
        run = referee.close(searcher.run(referee.task, referee.ask, referee.note))
        faults += bool(judge(case, run, suite().assignment.rulebook.conduct).faults)
    return faults


def estimate_faults(mutant):
    functions = {}
    exec(mutant, functions)
    puzzle, dice, faults = Tiles([1, 2, 3, 4, 0, 5, 6, 7, 8], [1, 2, 3, 4, 0, 5, 6, 7, 8]), Dice(1), 0
    estimates, waiting = {puzzle.goal: functions["tiles"](puzzle.goal, puzzle.goal, 3)}, [puzzle.goal]
    for board in waiting:
        for _, onto, _ in puzzle.successors(board):
            if onto not in estimates:
                estimates[onto] = functions["tiles"](onto, puzzle.goal, 3)
                waiting.append(onto)
            faults += not 0 <= estimates[board] <= 1 + estimates[onto]
    for _ in range(MAZES):
        grid = nx.grid_2d_graph(dice.between(2, 6), dice.between(2, 5))
        grid.remove_nodes_from([cell for cell in list(grid)[1:] if dice.chance(0.25)])
        maze = frozenset(nx.node_connected_component(grid, (0, 0)))
        places = dice.shuffled(sorted(maze))[:5]
        for stops in (frozenset(each) for size in range(6) for each in combinations(places, size)):
            for cell in maze - stops:
                onward = [functions["errands"](onto, stops - {onto}, maze) for onto in grid[cell]]
                faults += not 0 <= functions["errands"](cell, stops, maze) <= (1 + min(onward) if stops else 0)
    return faults + estimates[puzzle.goal]


def main():
    source = (ROOT / f"solution/{NAME}.py").read_text()
    everyone = list(dict.fromkeys(mutants(source)))
    with ProcessPoolExecutor() as pool:
        scores = list(pool.map(score, everyone))
        survivors = [mutant for mutant, points in zip(everyone, scores, strict=True) if points == 50]
        faults = list(pool.map(estimate_faults if NAME == "heuristic" else faults_at_random, survivors))
    unexplained = 0
    for mutant, wrong in zip(survivors, faults, strict=True):
        line = changed_line(source, mutant)
        reason = next((reason for code, reason in HARMLESS.items() if code in line), None)
        unexplained += bool(wrong or not reason)
        print(f"{line.strip()}\n    {reason or 'NO REASON'}; {wrong} faults in the further check")
    best = max(points for points in scores if points < 50)
    print(f"{len(everyone)} mutants: {len(everyone) - len(survivors)} lost points (best score {best}),", end=" ")
    print(f"{len(survivors)} survived, {unexplained} of them unexplained.")
    return 1 if unexplained else 0


if __name__ == "__main__":
    sys.exit(main())

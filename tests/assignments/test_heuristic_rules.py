"""The heuristic assignment's puzzles, judge, count and items, with the functions called in this process."""

import heapq
import math
import runpy
from functools import cache
from itertools import pairwise
from unittest.mock import Mock

import pytest

from midway.assignments import load_assignment
from midway.assignments.heuristic import CASES
from midway.assignments.heuristic.asking import Estimator
from midway.assignments.heuristic.boards import sliding, whole
from midway.assignments.heuristic.checking import check, must_explore, size
from midway.assignments.heuristic.examples import read_spec
from midway.assignments.heuristic.flaws import flaws_in
from midway.assignments.heuristic.maze import Maze
from midway.assignments.heuristic.puzzle import distance_below
from midway.assignments.heuristic.scoring import score
from midway.base.errors import InputError
from midway.guest.submission import Ending
from puzzles.dice import Dice
from puzzles.tiles import Tiles
from support import ROOT

MODEL = runpy.run_path(str(ROOT / "solution/heuristic.py"))
distances = MODEL["distances"]


@cache
def cases(function):
    return CASES[function](3, 1)


class Direct:
    def __init__(self, function):
        self.function = function

    def call(self, batch):
        batch.values += [self.function(*varying, *batch.task.fixed) for varying in batch.task.varying]
        return Ending("returned")


def earned(name, function):
    outcomes = score(check(Estimator(Direct(function), name), cases(name)))
    return " ".join(key for key, (_, failure, _) in outcomes.items() if not failure)


def misplaced(board, goal, columns):
    return sum(tile != home for tile, home in zip(board, goal, strict=True) if tile)


def offsets(board, goal, columns):
    homes = MODEL["places"](goal, columns)
    return [(abs(at // columns - homes[t][0]), abs(at % columns - homes[t][1])) for at, t in enumerate(board) if t]


def manhattan(*arguments):
    return sum(map(sum, offsets(*arguments)))


def farthest(position, stops, maze):
    return max((distances(stop, maze)[position] for stop in stops), default=0)


SOUND = "basics consistent"


@pytest.mark.parametrize(
    ("name", "function", "items"),
    [
        ("tiles", lambda *_: 0, ""),
        ("tiles", lambda *arguments: manhattan(*arguments) + 1, ""),
        ("tiles", lambda *arguments: -manhattan(*arguments), ""),
        ("tiles", lambda *arguments: 1.001 * manhattan(*arguments), "basics"),
        ("tiles", lambda board, *rest: manhattan(board, *rest) * (1 + (len(board) == 16)), "basics"),
        ("tiles", lambda board, goal, _: board != goal, SOUND),
        ("tiles", misplaced, f"{SOUND} tier1"),
        ("tiles", lambda *arguments: sum(math.hypot(*each) for each in offsets(*arguments)), f"{SOUND} tier1 tier2"),
        ("tiles", manhattan, f"{SOUND} tier1 tier2 tier3"),
        ("errands", lambda _, stops, __: len(stops), f"{SOUND} tier1"),
        ("errands", farthest, f"{SOUND} tier1 tier2"),
        ("errands", lambda position, stops, maze: MODEL["spanning_tree"](stops | {position}, maze), "basics"),
        ("errands", lambda position, stops, maze: farthest(position, stops, maze) + 9 * (len(stops) > 20), "basics"),
    ],
)
def test_the_items_of_an_estimate(name, function, items):
    assert earned(name, function) == items


@pytest.mark.parametrize(("deaths", "kinds"), [(1, []), (2, ["died"])])
def test_a_process_that_dies_gets_one_more_try(deaths, kinds):
    endings, direct = [Ending("died")] * deaths, Direct(MODEL["errands"])
    runner = Mock(call=lambda batch: endings.pop() if endings else direct.call(batch))
    found = load_assignment(name="heuristic").examination(runner).run_category(cases("errands"))
    assert [flaw.kind for flaw in found.flaws] == kinds


def test_a_small_board_is_checked_whole_and_its_smallest_flaw_is_found():
    survey = whole(sliding("012345", 3))
    assert (len(survey.states), len(survey.moves)) == (360, 840)  # half of 6!, and 7 edges both ways for each 6
    [flaw] = flaws_in(survey, [2 * misplaced(board, *survey.puzzle.fixed) for board in survey.states])
    assert (flaw.kind, flaw.estimates, flaw.states[1]) == ("inconsistent", [2, 0], survey.puzzle.goal)
    assert (
        distance_below(survey.puzzle, flaw.states[0], 2) == 1
        and distance_below(survey.puzzle, flaw.states[0], 1) is None
    )


def a_star(race, estimate, dice):
    """The distance, and the states that it expanded with a value below that."""
    queue, values = [(0, 0, 0, race.route[0])], {}
    while True:
        value, _, moves, state = heapq.heappop(queue)
        if race.puzzle.is_goal(state):
            return moves, {state for state, its in values.items() if its < moves}
        if state not in values:
            values[state] = value
            for onto in race.puzzle.successors(state):
                heapq.heappush(queue, (moves + 1 + estimate(onto), dice.fraction(), moves + 1, onto))


@pytest.mark.parametrize(("name", "function"), [("tiles", manhattan), ("errands", farthest)])
def test_each_race_has_a_shortest_route_and_a_count_that_ties_do_not_change(name, function):
    for race in cases(name).races:
        puzzle, route = race

        def estimate(state, puzzle=puzzle):
            return function(*puzzle.varying(state), *puzzle.fixed)

        explored = must_explore(race, lambda _, states: list(map(estimate, states)), math.inf)
        counted = {state for layer in explored for state in layer}
        assert all(b in puzzle.successors(a) for a, b in pairwise(route)) and puzzle.is_goal(route[-1])
        assert all(a_star(race, estimate, Dice(seed)) == (race.distance, counted) for seed in (1, 2))
        assert size(explored) == len(counted)


@pytest.mark.parametrize("name", CASES)
def test_every_state_keeps_the_handouts_promises_and_has_a_spec(name):
    for puzzle, states, moves, _ in cases(name).surveys:
        assert moves and read_spec(name, puzzle.spec(states[-2:])) == (puzzle, states[-2:], [])
        if isinstance(puzzle, Maze):
            assert puzzle.is_joined() and len(puzzle.cells) <= 100
            assert all(
                at in puzzle.cells - stops and stops <= puzzle.cells and len(stops) <= 36 for at, stops in states
            )
        else:
            board = Tiles(states[0], *puzzle)
            assert board.solvable() and {board.rows, board.columns} <= {2, 3, 4}


@pytest.mark.parametrize("name", CASES)
def test_only_some_of_the_samples_depend_on_the_seed(name):
    first, second = cases(name), CASES[name](3, 2)
    same = [a == b for a, b in zip(first.surveys, second.surveys, strict=True)]
    assert any(same) and not all(same) and first.races == second.races


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        *(("tiles", spec) for spec in ("", "columns0_0123_0123", "columns2_0123", "columns2_0123_0132", "maze_wo")),
        *(("errands", spec) for spec in ("", "maze_oo", "maze_wxo", "maze_wo_w-o", "maze_ww", "columns2_0123_0123")),
    ],
)
def test_a_mistyped_case_is_refused(name, spec):
    with pytest.raises(InputError, match="not a case"):
        read_spec(name, spec)

"""All the cases of one grade, from a seed and a rubric."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle
from typing import NamedTuple

from checks import traps
from checks.cases import GRADED_STYLES, Case, Recipe, make_case
from checks.rubric import Rubric
from checks.seeded import Corridor, SeededBoard, SeededMap
from checks.smallgraph import LEAST_ROOT_ESTIMATE
from puzzles.dice import Dice
from solvers import GenericSolver

PUBLIC_SEED = 0
BOARD_SHAPES = [(3, 3), (2, 3), (3, 4), (3, 3), (4, 2), (4, 4)]


class Suite(NamedTuple):
    rubric: Rubric
    random: list[Case]
    traps: list[Case]


def case_seed(seed: int, label: str) -> int:
    """Hashed, so that a case's seed in the feedback reveals neither the grade's seed nor another case's."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{label}".encode()).digest()[:5], "big")


def build_suite(rubric: Rubric, seed: int) -> Suite:
    return Suite(rubric, [*maps(rubric, seed), *boards(rubric, seed)], list(trap_cases(rubric, seed)))


def maps(rubric: Rubric, seed: int) -> Iterator[Case]:
    sizes = rubric.cases
    nodes = [sizes["small_map_nodes"]] * sizes["small_maps"] + [sizes["large_map_nodes"]] * sizes["large_maps"]
    for at, size in enumerate(nodes):
        draw = partial(SeededMap, nodes=size, wall_percent=60 * (at % 2))
        yield from first_fair(draw, seed, f"map/{at}", GRADED_STYLES)


def boards(rubric: Rubric, seed: int) -> Iterator[Case]:
    for at, (rows, columns) in zip(range(rubric.cases["boards"]), cycle(BOARD_SHAPES)):
        for key, styles in (("board_moves", ["bfs", "cost"]), ("astar_board_moves", ["astar"])):
            draw = partial(SeededBoard, rows=rows, columns=columns, moves=rubric.cases[key])
            yield from first_fair(draw, seed, f"{key}/{at}", styles)


def first_fair(draw: Callable[[int], Recipe], seed: int, label: str, styles: Sequence[str]) -> list[Case]:
    """Draw until there is a path, and the style shows at the roots."""
    attempts = count()
    while True:
        own_seed = case_seed(seed, f"{label}/{next(attempts)}")
        recipe = draw(own_seed)
        problem = recipe.problem()
        if problem.estimateToGoal(problem.start) >= LEAST_ROOT_ESTIMATE and GenericSolver(problem).solve():
            return [make_case(style, recipe, None, own_seed, problem) for style in styles]


def trap_cases(rubric: Rubric, seed: int) -> Iterator[Case]:
    """One graph of each family in turn, each also mirrored."""
    for at in range(rubric.cases["traps_per_family"]):
        for family in traps.FAMILIES:
            own_seed = case_seed(seed, f"{family.__name__}/{at}")
            graph = family(Dice(own_seed))
            yield from in_each_style(graph, None, own_seed)
            yield from in_each_style(graph.mirrored(), None, own_seed)
        own_seed = case_seed(seed, f"two_calls/{at}")
        earlier, later = traps.two_calls(Dice(own_seed))
        yield from in_each_style(later, earlier, own_seed)
    own_seed = case_seed(seed, "corridor")
    yield from in_each_style(Corridor(own_seed, rubric.cases["corridor_steps"]), None, own_seed)


def in_each_style(recipe: Recipe, earlier: Recipe | None, seed: int) -> list[Case]:
    problem = recipe.problem()
    return [make_case(style, recipe, earlier, seed, problem) for style in GRADED_STYLES]

"""A case: one problem under one style, with its optimum. Its spec rebuilds it anywhere."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

from checks.optimum import Optimum, find_optimum
from checks.seeded import Corridor, SeededBoard, SeededMap
from checks.smallgraph import SmallGraph, parse_small_graph
from puzzles.errors import InputError
from puzzles.graph import Graph
from solvers import Problem

Recipe: TypeAlias = SmallGraph | SeededMap | SeededBoard | Corridor

GRADED_STYLES = ("bfs", "cost", "astar")
MAX_DRAWN = 12


class Case(NamedTuple):
    style: str
    recipe: Recipe
    problem: Problem
    optimum: Optimum
    states: int  # for a board, those that the one-way searches explore
    earlier: Case | None  # searched first, in the same module
    seed: int

    @property
    def drawable(self) -> bool:
        return isinstance(self.recipe, SmallGraph)

    @property
    def size(self) -> int:
        return self.states + (self.earlier.states if self.earlier else 0)

    @property
    def budget(self) -> int:
        """Expansions before the cut-off: enough that a wasteful search ends, and can be told why it lost."""
        return 4 * self.states + (20 if isinstance(self.problem, Graph) else 500)

    def spec(self) -> str:
        return (f"{self.earlier.spec()}_then_" if self.earlier else "") + self.recipe.spec()

    def replay(self) -> str:
        return f"python demos/replay.py --style {self.style} --case {self.spec()}"


def make_case(
    style: str, recipe: Recipe, earlier: Recipe | None = None, seed: int = 0, problem: Problem | None = None
) -> Case:
    """`problem` saves building the recipe again for each style."""
    problem = problem or recipe.problem()
    optimum = find_optimum(problem, style)
    states = len(problem.states()) if isinstance(problem, Graph) else optimum.one_way_effort
    return Case(style, recipe, problem, optimum, states, earlier and make_case(style, earlier), seed)


def parse_case(style: str, spec: str) -> Case:
    try:
        *earlier, recipe = map(parse_recipe, spec.split("_then_", 1))
        return make_case(style, recipe, earlier[0] if earlier else None)
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, ZeroDivisionError):
        raise InputError(f"{spec!r} is not a case. Copy the whole command from the feedback.") from None


def parse_recipe(spec: str) -> Recipe:
    kind, *numbers = spec.split("_")
    match kind:
        case "map":
            return SeededMap._make(map(int, numbers))
        case "board":
            return SeededBoard._make(map(int, numbers))
        case "corridor":
            return Corridor._make(map(int, numbers))
    return parse_small_graph(spec)

"""The scene for each kind of problem."""

import cmath
import math
import re
import zlib
from collections.abc import Iterable

from midway.judging.patched import Patched
from midway.pictures.colours import EDGE, INK
from midway.pictures.diagram import diagram
from midway.pictures.layout import large_layout
from midway.pictures.scene import Scene, fitted
from midway.pictures.shapes import centre, text, xy
from midway.problems.shuffled import unshuffled
from puzzles.euclidean import SIDE, EuclideanMap
from puzzles.graph import Graph
from puzzles.grid import BLOCKED, Grid
from solvers import Problem, State

SIZE = 600
MARGIN = 20
MAX_LABELLED_STATES = 30
MAX_LABELLED_EDGES = 150


def scene_for(problem: Problem, seen: Iterable[State], estimates: tuple[str, ...] = ()) -> Scene:
    """Builds the scene that suits a problem.

    `estimates` names the ends ("goal", "start") whose estimates to write out. Only a small diagram has room for them.
    """
    problem = unshuffled(problem)
    if isinstance(problem, Patched):
        return patched_scene(problem, seen)
    if isinstance(problem, Grid):
        scene = grid_scene(problem, seen)
    elif isinstance(problem, EuclideanMap):
        scene = map_scene(problem)
    elif not isinstance(problem, Graph):
        scene = estimate_scene(problem, seen)
    elif len(problem.states()) <= MAX_LABELLED_STATES and len(problem.edges()) <= MAX_LABELLED_EDGES:
        return diagram(problem, estimates if problem.estimates else ())
    else:
        scene = network_scene(problem, *fitted(large_layout(problem), SIZE, MARGIN))
    for name, state in (("start", problem.start), ("goal", problem.goal)):
        place = scene.places[state]
        beside = complex(min(max(place.real, 24), scene.width - 24), place.imag + (-18 if place.imag > 28 else 18))
        scene.labels += f'<circle {centre(place)} r="5" fill="{INK}" stroke="#fff" stroke-width="1.5"/>'
        scene.labels += text(beside, name, 20, bold=True)
    return scene


def patched_scene(problem: Patched, seen: Iterable[State]) -> Scene:
    ends = problem.edge[:2]
    scene = scene_for(problem.base, [*seen, *ends])
    line = " ".join(xy(scene.places[state]) for state in ends)
    scene.backdrop += f'<path d="M{line}" stroke="{EDGE}" stroke-width="2" stroke-dasharray="2 3"/>'
    return scene


def network_scene(graph: Graph, width: float, height: float, places: dict[State, complex]) -> Scene:
    pairs = {frozenset((a, b)): (a, b) for a, b, _ in graph.edges()}.values()
    roads = "".join(f"M{xy(places[a])} {xy(places[b])}" for a, b in pairs)
    radius = min(7, max(0.8, 130 / math.sqrt(len(places))))
    backdrop = f'<path d="{roads}" fill="none" stroke="#d3d7dd" stroke-width="{min(1, radius / 3):.2f}"/>'
    return Scene(width, height, places, radius, backdrop)


def map_scene(problem: EuclideanMap) -> Scene:
    scale, corner = (SIZE - 2 * MARGIN) / SIDE, complex(MARGIN, MARGIN)
    scene = network_scene(problem, SIZE, SIZE, {n: complex(*p) * scale + corner for n, p in problem.points.items()})
    if problem.wall:
        length = problem.wall * SIDE * scale
        scene.labels = (
            f'<path d="M{SIZE / 2} {(SIZE - length) / 2:.1f}v{length:.1f}" stroke="#555c66" stroke-width="6"/>'
        )
    return scene


def grid_scene(grid: Grid, seen: Iterable[State]) -> Scene:
    cell = SIZE / max(grid.width, grid.height)
    walls = "".join(
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(grid.rows)
        for run in re.finditer(f"[{BLOCKED}]+", row)
    )
    places = {(x, y): complex(x + 0.5, y + 0.5) * cell for x, y in (grid.start, grid.goal, *seen)}
    backdrop = f'<path d="{walls}" fill="#555c66" transform="scale({cell:.5f})"/>'
    return Scene(grid.width * cell, grid.height * cell, places, cell / 2, backdrop, square=True)


def estimate_scene(problem: Problem, seen: Iterable[State]) -> Scene:
    """Builds a scene for a problem with no map: it places states by their two estimates, and scatters equal ones."""

    def place(state: State) -> complex:
        noise = zlib.crc32(problem.describe(state).encode(errors="replace"))
        scatter = cmath.rect(math.sqrt(noise % 1000 / 1000) * 0.62, noise // 1000)
        return complex(problem.estimateToStart(state), -problem.estimateToGoal(state)) + scatter

    width, height, places = fitted({s: place(s) for s in (problem.start, problem.goal, *seen)}, SIZE, 50)
    width, height = max(width, 300), max(height, 300)
    axes = f'<path d="M30 20V{height - 30}H{width - 20}" fill="none" stroke="#8a919c"/>'
    axes += text(complex(width / 2, height - 14), "estimate to the start \u2192", 14)
    axes += (
        f'<g transform="rotate(-90)">{text(complex(-height / 2, 14), "estimate to the goal " + chr(0x2192), 14)}</g>'
    )
    return Scene(width, height, places, min(5, max(1.2, 150 / math.sqrt(len(places)))), axes)

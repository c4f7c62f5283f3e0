"""What a search leaves on a scene: its fronts, its path, the best path, and the places where it went wrong."""

import copy
from collections import defaultdict
from typing import NamedTuple

from midway.pictures.colours import BEST, COLOURS, INK, WRONG
from midway.pictures.recording import EXPLORED, FRONTIER, Recording
from midway.pictures.route import Hop, Route
from midway.pictures.scene import Scene
from midway.pictures.shapes import Curve, arc, centre, loop, text, xy
from solvers import State

INSET = 0.68  # a state that both fronts know has the backward mark inside the forward one, at this size
MAX_BAD_HOPS = 12  # at most this many are drawn; the text counts the rest
PATH_STROKE = f'stroke="{INK}" stroke-width="3"'
BEST_STROKE = f'stroke="{BEST}" stroke-width="11" opacity="0.45"'
BAD_STROKE = f'stroke="{WRONG}" stroke-width="3" stroke-dasharray="7 4"'


class Layers(NamedTuple):
    """SVG to go below the fronts' marks, and above them."""

    below: str
    above: str


def fronts(scene: Scene, recording: Recording) -> str:
    groups: defaultdict[tuple[bool, int, float], list[complex]] = defaultdict(list)
    for forward, side in recording.sides.items():
        for state, mark in side.marks.items():
            inset = not forward and state in recording.sides[True].marks
            groups[forward, mark, scene.radius_of(state) * (INSET if inset else 1)].append(scene.places[state])
    largest_first = sorted(groups.items(), key=lambda group: (-group[0][2], not group[0][0], -group[0][1]))
    return "".join(dots(places, size, scene.square, forward, mark) for (forward, mark, size), places in largest_first)


def dots(places: list[complex], radius: float, square: bool, forward: bool, mark: int) -> str:
    """Draws a front's mark at each place. A stroke of no length is a dot, so thousands fit in one short path."""
    fill, rim = COLOURS[forward]
    data = "".join(dict.fromkeys(f"M{xy(place)}h.01" for place in places))
    strokes = [(fill if mark == EXPLORED else rim, radius + 0.1)]  # a little over, or cells show seams
    if mark == FRONTIER and radius >= 2:
        strokes.append(("#fff", max(radius / 2, radius - 3.5)))
    cap = "square" if square else "round"
    return "".join(
        f'<path d="{data}" stroke="{colour}" stroke-width="{2 * size:.2f}" stroke-linecap="{cap}"/>'
        for colour, size in strokes
    )


def needless(scene: Scene, recording: Recording) -> str:
    states = dict.fromkeys(
        event.state
        for event in recording.turns
        if event.expansion and (event.state, event.forward) in recording.needless
    )
    if scene.labelled:  # on the rim, to leave the name readable
        return crosses([scene.places[s] + scene.radius_of(s) * (0.7 - 0.7j) for s in states], 5)
    return crosses([scene.places[state] for state in states], max(1, scene.radius * 0.65))


def crosses(places: list[complex], size: float) -> str:
    step = f"{2 * size:.1f}"
    data = "".join(f"M{xy(place - size * (1 + 1j))}l{step} {step}m0-{step}l-{step} {step}" for place in places)
    return f'<path d="{data}" stroke="{WRONG}" stroke-width="{min(2.5, size / 2):.2f}"/>' if places else ""


def paths(scene: Scene, recording: Recording) -> Layers:
    lines = line(scene, recording.best, BEST_STROKE) + line(scene, recording.route, PATH_STROKE)
    flaws = flaw_marks(scene, recording.route) if recording.route else ""
    return Layers(lines, flaws) if scene.labelled else Layers("", lines + flaws)


def line(scene: Scene, route: Route | None, stroke: str) -> str:
    """Draws the hops of a route that can be followed."""
    hops = [hop for hop in route.hops if hop.legal] if route else []
    if scene.labelled:
        data = "".join(dict.fromkeys(scene.curves[hop.action].data() for hop in hops))
    else:
        data = "".join(f"M{xy(scene.places[hop.source])} {xy(scene.places[hop.target])}" for hop in hops)
    return f'<path d="{data}" fill="none" {stroke} stroke-linecap="round"/>' if data else ""


def flaw_marks(scene: Scene, route: Route) -> str:
    labeller = copy.copy(scene.labeller)
    if labeller:  # these labels belong to this run alone
        labeller.boxes = list(labeller.boxes)
    marks = "".join(fault_ring(scene, state) for state in route.stray_ends)
    labels = ""  # they go on top of all the arrows
    for at, hop in [(at, hop) for at, hop in enumerate(route.hops, 1) if not hop.legal][:MAX_BAD_HOPS]:
        curve, words = leap(scene, hop), f"\u2717 pair {at}"
        marks += f'<path d="{curve.data()}" fill="none" {BAD_STROKE}/>{curve.arrowhead(WRONG)}'
        if labeller:
            labeller.avoid_arrowhead(curve)
            labels += text(labeller.along(curve, words, 16), words, 15, bold=True, colour=WRONG)
    return marks + labels


def leap(scene: Scene, hop: Hop) -> Curve:
    """Returns the curve for a hop that cannot be followed.

    It is bowed so that it is never taken for an edge, if possible to the side where no label hides its head.
    """
    a, b = scene.places[hop.source], scene.places[hop.target]
    radius = min(map(scene.radius_of, hop[:2]))
    if a == b:
        return loop(a, -1j if a.imag > scene.height / 2 else 1j, 50, radius)
    bend = min(52, 14 + abs(b - a) / 3)
    curves = [arc(a, b, side * bend, radius) for side in (-1, 1)]
    return min(curves, key=scene.labeller.hides_arrowhead) if scene.labeller else curves[0]


def ring(scene: Scene, state: State, stroke: str, gap: float = 5) -> str:
    return (
        f'<circle {centre(scene.places[state])} r="{max(5, scene.radius_of(state)) + gap:.1f}" fill="none" {stroke}/>'
    )


def fault_ring(scene: Scene, state: State) -> str:
    return ring(scene, state, BAD_STROKE, 9)

"""A small graph with every name and cost written out. The feedback, the player, the handout and the quiz share it."""

from collections import defaultdict

from midway.base.text import number, one_line
from midway.pictures.colours import EDGE
from midway.pictures.labels import Labeller
from midway.pictures.layout import small_layout
from midway.pictures.scene import Scene
from midway.pictures.shapes import Curve, arc, centre, clipped, loop, text, text_lines, text_width, tooltip, unit
from midway.pictures.sketch import Sketch
from puzzles.graph import Edge, Graph
from solvers import State

RADIUS = 19
FONT, SMALL_FONT = 18, 16
EDGE_LENGTH, LEAST_GAP = 115, 80  # the second is between the middles of any two states
MAX_NAME_WIDTH = 170
ZOOMS = (1, 1.25, 1.6, 2, 2.6)
BORDER = 30  # leaves room for rings, and for the arc of a hop that no edge makes


def diagram(graph: Graph, estimates: tuple[str, ...] = ()) -> Scene:
    """Builds a graph's labelled scene, as small as its labels allow so that it stays readable on a phone."""
    layout = small_layout(graph)
    nearest = min((abs(a - b) for a in layout.values() for b in layout.values() if a != b), default=1)
    widest = max((text_width(label, FONT) for label in edge_labels(graph).values()), default=0)
    scale = max(EDGE_LENGTH, min(widest + 55, 260), LEAST_GAP / max(nearest, 0.3))
    for zoom in ZOOMS:
        places = {state: place * scale * zoom for state, place in layout.items()}
        scene, labeller = drawn(graph, places, estimates)
        if not labeller.crowded:
            break
    points = [corner for box in labeller.boxes for corner in box.corners()]
    points += [curve.at(0.5) for curve in set(scene.curves.values())]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    corner = complex(min(xs) - BORDER / 2, min(ys) - BORDER)
    scene, _ = drawn(graph, {state: place - corner for state, place in places.items()}, estimates)
    scene.width, scene.height = round(max(xs) - min(xs) + BORDER), round(max(ys) - min(ys) + 2 * BORDER)
    return scene


def drawn(graph: Graph, places: dict[State, complex], estimates: tuple[str, ...]) -> tuple[Scene, Labeller]:
    lines = curves_for(graph, places)
    labeller = Labeller(places.values(), RADIUS + 3, lines.values())
    scene = Scene(0, 0, dict(places), RADIUS, labeller=labeller, curves=dict(lines), estimates=estimates)
    draw_edges(scene, labeller, graph, lines)
    draw_costs(scene, labeller, graph, lines)
    for state in places:
        draw_state(scene, labeller, graph, state)
    if isinstance(graph, Sketch):
        thread_beads(scene, graph)
    return scene, labeller


def curves_for(graph: Graph, places: dict[State, complex]) -> dict[Edge, Curve]:
    """Returns the curves to draw. Edges between the same states fan out; opposite ones of equal cost share a line."""
    bundles: defaultdict[frozenset[State], list[Edge]] = defaultdict(list)
    for edge in dict.fromkeys(graph.edges()):
        if reverse(edge) not in (bundle := bundles[frozenset(edge[:2])]):
            bundle.append(edge)
    curves = {}
    for bundle in bundles.values():
        for at, edge in enumerate(bundle):
            a, b = places[edge.source], places[edge.target]
            if edge.source == edge.target:
                curves[edge] = loop(a, open_side(a, places), 70 + 35 * at, RADIUS)
            else:
                side = 1 if edge.source == bundle[0].source else -1
                curves[edge] = arc(a, b, side * 44 * (at - (len(bundle) - 1) / 2) or detour(a, b, places), RADIUS)
    return curves


def open_side(place: complex, places: dict[State, complex]) -> complex:
    """Returns the direction from `place` that points least towards any other state."""
    others = [unit(other - place) for other in places.values() if other != place]
    ways = [-1j * unit(1 + 1j) ** eighth for eighth in range(8)]
    return max(ways, key=lambda way: round(min((abs(way - other) for other in others), default=0), 2))


def detour(a: complex, b: complex, places: dict[State, complex]) -> float:
    """Returns the least bend that keeps an edge from running under another state, where it would read as two edges."""
    others = [
        place for place in places.values() if place not in (a, b) and abs(place - a) + abs(place - b) < abs(b - a) + 120
    ]

    def is_clear(bend: float) -> bool:
        curve = arc(a, b, bend, RADIUS)
        return all(abs(curve.at(step / 30) - place) > RADIUS + 8 for place in others for step in range(31))

    return next(filter(is_clear, (0, 25, -25, 50, -50, 80, -80)), 0)


def edge_labels(graph: Graph) -> dict[Edge, str]:
    many = graph.labels if isinstance(graph, Sketch) else {}
    return {edge: many[edge].replace(", ", ",\n") if edge in many else number(edge.cost) for edge in graph.edges()}


def draw_edges(scene: Scene, labeller: Labeller, graph: Graph, lines: dict[Edge, Curve]) -> None:
    edges = set(graph.edges())
    for edge, curve in lines.items():
        scene.backdrop += f'<path d="{curve.data()}" fill="none" stroke="{EDGE}" stroke-width="1.5"/>'
        if edge.source != edge.target and reverse(edge) in edges:
            scene.curves[reverse(edge)] = curve
        else:
            scene.labels += curve.arrowhead(EDGE)
            labeller.avoid_arrowhead(curve)


def draw_costs(scene: Scene, labeller: Labeller, graph: Graph, lines: dict[Edge, Curve]) -> None:
    """Labels the edges with their costs. The short edges go first, since they have the least room for a label."""
    labels = edge_labels(graph)
    for edge, curve in sorted(lines.items(), key=lambda line: round(abs(line[1].tip - line[1].tail))):
        stands_for_many = isinstance(graph, Sketch) and edge in graph.labels
        size = SMALL_FONT if stands_for_many else FONT
        scene.labels += text_lines(
            labeller.along(curve, labels[edge], size, beside=stands_for_many), labels[edge], size
        )


def draw_state(scene: Scene, labeller: Labeller, graph: Graph, state: State) -> None:
    place, name = scene.places[state], one_line(graph.describe(state))
    scene.backdrop += f'<circle {centre(place)} r="{RADIUS}" fill="#fff" stroke="#8a919c"/>'
    if text_width(name, SMALL_FONT) <= 2 * RADIUS - 4:
        scene.labels += text(place, name, FONT if len(name) < 3 else SMALL_FONT, bold=True, halo=False)
    else:
        short = clipped(name, SMALL_FONT, MAX_NAME_WIDTH)
        label = text(labeller.around(place, RADIUS + 3, short, FONT), short, SMALL_FONT, bold=True)
        scene.labels += label if short == name else f"<g>{tooltip(name)}{label}</g>"
    notes = [role for role, end in (("start", graph.start), ("goal", graph.goal)) if end == state != role[0].upper()]
    if scene.estimates:
        estimates = {"goal": graph.estimateToGoal(state), "start": graph.estimateToStart(state)}
        notes.append("h " + " | ".join(number(estimates[end]) for end in scene.estimates))
    for note in notes:
        scene.labels += text(labeller.around(place, RADIUS + 3, note, SMALL_FONT), note, SMALL_FONT, colour="#454c56")


def thread_beads(scene: Scene, sketch: Sketch) -> None:
    """Places the states that a sketch hides along their edge, so that a front is seen to creep along it."""
    for whole, states in sketch.hidden.items():
        curve = scene.curves[whole]
        for at, state in enumerate(states):
            scene.places[state] = curve.at(0.06 + 0.8 * (at + 0.5) / len(states))
        scene.beads.update(states)
    scene.curves.update({edge: scene.curves[whole] for edge, whole in sketch.drawn_as.items()})


def reverse(edge: Edge) -> Edge:
    return Edge(edge.target, edge.source, edge.cost)

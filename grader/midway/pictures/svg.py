"""Still pictures, of searches and of bare graphs."""

from collections.abc import Sequence
from html import escape

from midway.base.text import one_line
from midway.pictures import marks
from midway.pictures.backdrops import scene_for
from midway.pictures.colours import INK, WRONG
from midway.pictures.diagram import diagram
from midway.pictures.legend import MEETING_STROKE, Key, answer_keys, front_keys, legend, ring_key, scene_keys
from midway.pictures.recording import Recording
from midway.pictures.scene import LEAST_ZOOM, Scene
from midway.pictures.shapes import clipped, text, wrapped
from midway.problems import styles
from puzzles.graph import Graph

MIN_WIDTH = 400
FONT, LINE = 17, 22
MAX_NAMED = 12  # states of a path


def picture(recordings: Sequence[Recording]) -> str:
    """Draws the searches side by side as one SVG, each under its outcome."""
    first = recordings[0]
    scene = scene_for(first.drawn, (state for each in recordings for state in each.states()), first.estimated_ends)
    width = max(scene.width, MIN_WIDTH) + 10
    captions = [caption(scene, recording, width) for recording in recordings]
    top = 38 + LINE * max(map(len, captions))
    # A large backdrop is written once and used by its id. A diagram's has no id, because several may share a page.
    body = "" if scene.labelled else f'<defs><g id="backdrop">{scene.backdrop}</g></defs>'
    for at, (recording, lines) in enumerate(zip(recordings, captions, strict=True)):
        middle, heading = (at + 0.5) * width, f"{recording.title}: {recording.explored:,} explored"
        body += text(complex(middle, 18), clipped(one_line(heading), 23, width), 21, bold=True, halo=False)
        for row, (words, colour) in enumerate(lines):
            body += text(complex(middle, 44 + row * LINE), words, FONT, halo=False, colour=colour)
        body += moved(panel(scene, recording), middle - scene.width / 2, top)
    keys = front_keys(first.fronts) + answer_keys(recordings) + scene_keys(scene) + ring_keys(recordings)
    title = "; ".join(f"{recording.title}: {recording.outcome}".removesuffix(": ") for recording in recordings)
    return document(scene, width * len(recordings), top + scene.height, body, keys, title)


def graph_picture(graph: Graph, title: str, estimates: tuple[str, ...] = ()) -> str:
    scene = diagram(graph, estimates)
    width = max(scene.width, MIN_WIDTH if estimates else 0)
    body = moved(scene.backdrop + scene.labels, (width - scene.width) / 2, 0)
    return document(scene, width, scene.height, body, scene_keys(scene), title)


def caption(scene: Scene, recording: Recording, width: float) -> list[tuple[str, str]]:
    """Returns a caption's lines, each with its colour. Paths are spelled out only for a diagram, which names states."""
    outcome = wrapped(one_line(" ".join([recording.outcome, *recording.details])), FONT, width - 16, 7)
    is_repeated = scene.labelled and recording.route and recording.outcome == recording.route.summary()
    lines = [] if is_repeated else [(words, WRONG if recording.mistake else INK) for words in outcome]
    for name, route in (
        ("returned", recording.route),
        ("a right path" if styles.takes_any_path(recording.style) else "best", recording.best),
    ):
        if route and (scene.labelled or recording.mistake):
            words = route.spelled(recording.problem, MAX_NAMED) if scene.labelled else route.summary()
            lines += [(line, INK) for line in wrapped(f"{name}: {words}", FONT, width - 16, 4)]
    return lines


def panel(scene: Scene, recording: Recording) -> str:
    paths = marks.paths(scene, recording)
    drawing = scene.backdrop if scene.labelled else '<use href="#backdrop"/>'
    drawing += paths.below + marks.fronts(scene, recording) + marks.needless(scene, recording)
    if join := recording.join():
        drawing += marks.ring(scene, join.state, MEETING_STROKE)
    if recording.mistake and (event := recording.mistake.event) and event.kind != "meet":
        drawing += marks.fault_ring(scene, event.state)
    return drawing + paths.above + scene.labels


def ring_keys(recordings: Sequence[Recording]) -> list[Key]:
    keys = []
    if any(recording.join() for recording in recordings):
        keys.append(ring_key(MEETING_STROKE, "meeting that gives this path"))
    for mistake in (recording.mistake for recording in recordings):
        if mistake and mistake.event and mistake.event.kind != "meet":
            keys.append(ring_key(marks.BAD_STROKE, mistake.words))
    return keys


def moved(drawing: str, x: float, y: float) -> str:
    return f'<g transform="translate({x:g} {y:g})">{drawing}</g>'


def document(scene: Scene, width: float, height: float, body: str, keys: list[Key], title: str) -> str:
    """Wraps a drawing and its legend in an SVG document. A page may shrink a diagram only as far as --least-width."""
    zoom = 1.5 if width > 1500 else 1  # a wide picture is shown smaller
    keys_drawn, keys_height = legend(keys, width / zoom)
    size = f"{width:.0f}", f"{height + keys_height * zoom:.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size[0]} {size[1]}" width="{size[0]}" '
        f'height="{size[1]}" style="--least-width: {width * LEAST_ZOOM * scene.labelled:.0f}px" '
        f'font-family="Helvetica, Arial, sans-serif" role="img"><title>{escape(one_line(title))}</title>'
        f'<rect width="100%" height="100%" fill="#fff"/>{body}'
        f'<g transform="translate(0 {height:.0f}) scale({zoom})">{keys_drawn}</g></svg>\n'
    )

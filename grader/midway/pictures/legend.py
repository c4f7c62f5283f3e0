"""A picture's legend. It has a key for a mark only if the picture holds that mark."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from midway.judging.kind import FrontNames
from midway.pictures.colours import INK, MEETING
from midway.pictures.marks import BAD_STROKE, BEST_STROKE, PATH_STROKE, crosses, dots
from midway.pictures.recording import EXPLORED, FRONTIER, Recording
from midway.pictures.scene import Scene
from midway.pictures.shapes import text, text_width
from midway.problems import styles

FONT, ROW = 16, 23
MEETING_STROKE = f'stroke="{MEETING}" stroke-width="4"'


class Key(NamedTuple):
    icon: str  # SVG, round the origin
    words: str


def line_key(stroke: str, words: str) -> Key:
    return Key(f'<path d="M-9 0h18" {stroke}/>', words)


def ring_key(stroke: str, words: str) -> Key:
    return Key(f'<circle r="7" fill="none" {stroke}/>', words)


def front_keys(fronts: FrontNames) -> list[Key]:
    return [
        Key(dots([0j], 7, False, forward, mark), f"{direction} {name}".strip())
        for forward, direction in fronts.items()
        for mark, name in ((EXPLORED, "explored"), (FRONTIER, "frontier"))
    ]


def scene_keys(scene: Scene) -> list[Key]:
    if not scene.estimates:
        return []
    return [Key(text(0j, "h", FONT, halo=False), "estimate " + " | ".join(f"to the {end}" for end in scene.estimates))]


def answer_keys(recordings: Sequence[Recording]) -> list[Key]:
    routes = [recording.route for recording in recordings if recording.route]
    wanted = {
        line_key(PATH_STROKE, "returned path"): any(hop.legal for route in routes for hop in route.hops),
        line_key(BEST_STROKE, "a right path" if styles.takes_any_path(recordings[0].style) else "best path"): any(
            recording.best for recording in recordings
        ),
        line_key(BAD_STROKE, "cannot be followed"): any(not hop.legal for route in routes for hop in route.hops),
        ring_key(BAD_STROKE, "wrong first or last pair"): any(route.stray_ends for route in routes),
        Key(crosses([0j], 5), "needless expansion"): any(recording.needless for recording in recordings),
    }
    return [key for key, is_drawn in wanted.items() if is_drawn]


def legend(keys: list[Key], width: float) -> tuple[str, float]:
    """Draws the keys in centred rows. Returns the SVG and its height."""
    rows: list[list[Key]] = []
    for key in keys:
        if not rows or sum(map(key_width, [*rows[-1], key])) > width:
            rows.append([])
        rows[-1].append(key)
    drawing = ""
    for at, row in enumerate(rows):
        x = (width - sum(map(key_width, row))) / 2 + 16
        for key in row:
            drawing += (
                f'<g transform="translate({x:.0f} {(at + 0.6) * ROW:.0f})">{key.icon}'
                f'<text x="14" y="5" font-size="{FONT}" fill="{INK}">{escape(key.words)}</text></g>'
            )
            x += key_width(key)
    return drawing, len(rows) * ROW + 8


def key_width(key: Key) -> float:
    return text_width(key.words, FONT) + 32

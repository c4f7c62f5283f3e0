"""Pictures of boards and mazes, and of what A* explores with an estimate and without."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from midway.assignments.heuristic.checking import Check, Explored, size, without_an_estimate
from midway.assignments.heuristic.maze import OPEN, STOP, WALKER, WALL, Cell, Maze
from midway.assignments.heuristic.puzzle import Race
from midway.assignments.heuristic.wording import Panel
from midway.base.text import counted
from midway.pictures.colours import COLOURS, INK
from midway.pictures.player import asset
from midway.pictures.shapes import centre, text, text_width, wrapped

CELL, GAP, FONT, ROW = 34, 24, 16, 17
BAR_WIDTH = 230
EXPLORED, STOP_FILL, STOP_RIM = COLOURS[True][0], *COLOURS[False]
FILLS = {WALL: "#555c66", "_": "#d3d7dd"}
KEY_FONT, LEAST_KEY_WIDTH = 14, 300
PAGE_STYLE = """
body { max-width: 50rem; margin: 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; }
.picture { width: fit-content; }
svg { display: block; max-width: 100%; height: auto; }
pre { white-space: pre-wrap; font-size: clamp(9px, (100vw - 2rem) / var(--columns) / 0.62, 14px); }
@media print { pre { font-size: 8.5pt; } }
@page { margin: 16mm; }
"""


class Drawing(NamedTuple):
    svg: str
    width: float
    height: float


def states_picture(panels: Sequence[Panel], title: str) -> str:
    if not panels:
        return ""
    drawings = [captioned(grid(each.puzzle.rows(each.state), {}), each.heading, each.caption) for each in panels]
    key = "The large dot is the position. Small ones are stops." if isinstance(panels[0].puzzle, Maze) else ""
    return document(drawings, title, key)


def savings_picture(check: Check) -> str:
    """Draws what A* explores in the first race, with no estimate and with the student's."""
    race = check.cases.races[0]
    runs = {"with no estimate": without_an_estimate(race), "with yours": check.explored[0]}
    if isinstance(race.puzzle, Maze):
        drawings = heat_maps(race, list(runs.values()))
        key = "The first race. The deeper a cell's shade, the more states are explored with the walker there."
    else:
        drawings = bar_charts(race, list(runs.values()))
        key = "The first race. The boards that are explored, by their number of moves from the start."
    panels = [
        captioned(drawing, f"A* {name}", f"{counted(size(explored), 'state')} explored")
        for drawing, (name, explored) in zip(drawings, runs.items(), strict=True)
    ]
    return document(panels, "What A* explores", key)


def heat_maps(race: Race, runs: Sequence[Explored]) -> list[Drawing]:
    visits = [Counter(position for layer in explored for position, _ in layer) for explored in runs]
    most = max(visits[0].values())
    rows = race.puzzle.rows(race.route[0])
    return [grid(rows, {cell: 0.15 + 0.85 * count / most for cell, count in each.items()}) for each in visits]


def bar_charts(race: Race, runs: Sequence[Explored]) -> list[Drawing]:
    most, drawings = max(map(len, runs[0])), []
    for explored in runs:
        counts, svg = dict(enumerate(map(len, explored))), ""
        for depth in range(race.distance):
            count, y = counts.get(depth, 0), ROW * depth
            length = max(2, BAR_WIDTH * count / most) if count else 0
            svg += text(complex(10, y + ROW / 2), str(depth), 13, halo=False, colour="#555c66")
            svg += f'<rect x="26" y="{y + 1}" width="{length:.1f}" height="{ROW - 2}" fill="{EXPLORED}"/>'
            svg += f'<text x="{31 + length:.1f}" y="{y + 13}" font-size="13" fill="{INK}">{count:,}</text>'
        drawings.append(Drawing(svg, BAR_WIDTH + 72, ROW * race.distance))
    return drawings


def grid(rows: list[list[str]], shades: Mapping[Cell, float]) -> Drawing:
    svg = ""
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            square = f'<rect x="{x * CELL}" y="{y * CELL}" width="{CELL}" height="{CELL}"'
            svg += f'{square} fill="{FILLS.get(sign, "#fff")}" stroke="#8a919c"/>'
            if (x, y) in shades:
                svg += f'{square} fill="#1479bd" opacity="{shades[x, y]:.2f}"/>'
            svg += mark(sign, complex(x + 0.5, y + 0.5) * CELL)
    return Drawing(svg, len(rows[0]) * CELL, len(rows) * CELL)


def mark(sign: str, place: complex) -> str:
    if sign == WALKER:
        return f'<circle {centre(place)} r="11" fill="{INK}" stroke="#fff" stroke-width="2"/>'
    if sign == STOP:
        return f'<circle {centre(place)} r="7" fill="{STOP_FILL}" stroke="{STOP_RIM}" stroke-width="2"/>'
    return "" if sign == OPEN or sign in FILLS else text(place, sign, 18, bold=True, halo=False)


def captioned(drawing: Drawing, heading: str, caption: str) -> Drawing:
    width = max(drawing.width, text_width(heading, FONT), text_width(caption, FONT))
    svg = text(complex(width / 2, 12), heading, FONT, bold=True, halo=False)
    svg += f'<g transform="translate({(width - drawing.width) / 2:.1f} 28)">{drawing.svg}</g>'
    svg += text(complex(width / 2, drawing.height + 44), caption, FONT, halo=False)
    return Drawing(svg, width, drawing.height + 58)


def document(drawings: Sequence[Drawing], title: str, key: str) -> str:
    row_width = sum(drawing.width + GAP for drawing in drawings) + GAP
    width, height = max(row_width, LEAST_KEY_WIDTH * bool(key)), max(drawing.height for drawing in drawings) + 8
    body, x = "", (width - row_width) / 2 + GAP
    for drawing in drawings:
        body += f'<g transform="translate({x:.1f} 6)">{drawing.svg}</g>'
        x += drawing.width + GAP
    for line in wrapped(key, KEY_FONT, width - GAP, 4):
        body += text(complex(width / 2, height + 8), line, KEY_FONT, halo=False)
        height += 22
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" '
        f'height="{height:.0f}" style="--least-width: {width * 0.65:.0f}px" font-family="Helvetica, Arial, sans-serif" '
        f'role="img"><title>{escape(title)}</title><rect width="100%" height="100%" fill="#fff"/>{body}</svg>\n'
    )


def page(title: str, words: str, picture: str) -> str:
    blocks = "".join(block(list(lines), is_drawn) for is_drawn, lines in groupby(words.splitlines(), is_indented))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>{asset('theme.css')}{PAGE_STYLE}</style></head>"
        f'<body><h1>{escape(title)}</h1><div class="picture">{picture}</div>{blocks}</body></html>\n'
    )


def is_indented(line: str) -> bool:
    return line.startswith(" ")


def block(lines: list[str], is_drawn: bool) -> str:
    """Prose is wrapped anew for the reader's screen. Boards and code keep their lines, in type small enough to fit."""
    if not is_drawn:
        return f"<p>{escape(' '.join(lines))}</p>"
    drawn = dedent("\n".join(lines))
    return f'<pre style="--columns: {max(map(len, drawn.splitlines()), default=1)}">{escape(drawn)}</pre>'

"""Remakes the handout's pictures and tables by running the demos: python docs/make_figures.py [OUT]

OUT is a folder to write to in place of starter/. The tests use it to see that nothing has gone stale.
"""

import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

from tabulate import tabulate

from midway.assignments import load_assignment
from midway.assignments.challenge.result import TIERS
from midway.assignments.heuristic import boards, errands
from midway.assignments.heuristic.maze import maze_in, walker_in
from midway.assignments.heuristic.pictures import states_picture
from midway.assignments.heuristic.wording import Panel, with_goal
from midway.base.text import anchor
from midway.course.rubric import ASSIGNMENTS
from midway.instructor.release.contents import handout_files
from midway.instructor.release.handout import with_block, with_box
from midway.pictures.colours import COLOURS, INK, MEETING
from midway.pictures.diagram import RADIUS
from midway.pictures.shapes import arc, centre, text
from midway.pictures.svg import graph_picture
from midway.problems.smallgraph import parse_small_graph

ROOT = Path(__file__).resolve().parents[1]
SOLUTION = "solution/bidirectional.py"
BOARDS = ["8 0 6 5 4 7 2 3 1", "5 3 4 1 0 2 6 7 8", "0 1 2 3 4 5 6 8 14 7 11 10 9 15 12 13"]


def demo(script, submission, *options):
    """The demo's table: for each direction, its cost, edges, nodes explored and states seen."""
    if "--svg" in options:  # the demos refuse to overwrite the handout's pictures
        options[options.index("--svg") + 1].unlink(missing_ok=True)
    command = [sys.executable, f"demos/{script}", "--submission", submission, *map(str, options)]
    printed = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    return [row.split() for row in re.findall(r"^\w+ +yes +(.*)", printed, re.MULTILINE)]


def source(name):
    return (ROOT / "starter" / name).read_text(encoding="utf-8")


def table(rows, *headings):
    return tabulate(rows, headings, "github", disable_numparse=True)


def counts(pictures):
    rows = []
    for wall in (0, 0.6):
        for style in ("bfs", "cost", "astar"):
            command = ["shortestpath/euclidean.py", SOLUTION, "--seed", 4, "--wall", wall, "--style", style]
            results = demo(*command)
            if bool(wall) != (style == "bfs"):  # a picture for each direction, so that a phone can show one at a time
                for way in ("forward", "backward", "bidirectional"):
                    demo(*command, "--direction", way, "--svg", pictures / f"{style}-{way}.svg")
            cost, edges = results[2][:2]
            optimum = f"{edges} edges" if style == "bfs" else f"{float(cost):.2f}"
            rows.append([style + f", wall {wall}" * bool(wall), *(result[2] for result in results), optimum])
    return table(rows, "Style", "Forward", "Backward", "Bidirectional", "Optimum")


def greedy():
    one_way, _, two_way = demo(
        "grid/grid.py", "demos/shortcuts/greedy.py", "--style", "greedy", "--estimate", "euclidean"
    )
    best = float(demo("grid/grid.py", SOLUTION)[0][0])
    rows = [[one_way[2], two_way[2], f"{float(two_way[0]):.2f}", f"{best:.2f}"]]
    return table(rows, "Cells explored one way", "Both ways", "Cost both ways", "Optimum")


def first_touch():
    rows = []
    for board in BOARDS:
        one_way, _, two_way = demo("tiles/tiles.py", "demos/shortcuts/first_touch.py", "--board", board)
        rows.append([f"`{board}`", one_way[1], two_way[1], one_way[3], two_way[3]])
    return table(rows, "Board", "Optimum", "First touch", "States seen by forward A*", "By first touch")


def halves():
    """A path of five states, and under it the two lists that make it."""
    places = {name: complex(30 + 85 * at, 62) for at, name in enumerate("SAMBG")}
    drawing = text(places["M"] - 42j, "the candidate", 16, colour=MEETING)
    for action, (a, b) in zip("wxyz", pairwise(places.values()), strict=True):
        curve, colour = arc(a, b, 0, RADIUS), COLOURS[action in "wx"][1]
        drawing += f'<path d="{curve.data()}" stroke="{colour}" stroke-width="3"/>{curve.arrowhead(colour)}'
        drawing += text(curve.at(0.4) - 16j, action, 17, colour=colour)
    for name, place in places.items():
        ring = f' stroke="{MEETING}" stroke-width="4"' * (name == "M")
        drawing += f'<circle {centre(place)} r="{RADIUS}" fill="{COLOURS[name in "SAM"][0]}"{ring}/>'
        drawing += text(place, name, 18, bold=True, halo=False)
    lines = [
        ("forward_node.computeFullPath(True)", True),
        ("[(None, S), (w, A), (x, M)]", True),
        ("+ backward_node.computeFullPath(False)", False),
        ("[(y, B), (z, G)]", False),
    ]
    for at, (words, forward) in enumerate(lines):
        drawing += text(complex(200, 112 + 24 * at + 10 * (at // 2)), words, 17, at % 2, colour=COLOURS[forward][1])
    return on_white(drawing, 400, 215)


def ripples():
    """Why the search may stop at M: any shorter path lies within the two ripples."""
    places = {"S": 125 + 150j, "U": 185 + 190j, "V": 255 + 190j, "G": 315 + 150j, "M": 220 + 77j}
    radius, drawing = abs(places["M"] - places["S"]), ""
    for root, forward in (("S", True), ("G", False)):
        fill, rim = COLOURS[forward]
        drawing += f'<circle {centre(places[root])} r="{radius:.0f}" fill="{fill}" fill-opacity="0.3" stroke="{rim}"/>'
    for route, stroke in (("SMG", f'stroke="{MEETING}" stroke-dasharray="6 4"'), ("SUVG", f'stroke="{INK}"')):
        points = " ".join(f"{places[name].real:g},{places[name].imag:g}" for name in route)
        drawing += f'<polyline points="{points}" fill="none" stroke-width="3" {stroke}/>'
    for name, place in places.items():
        fill = "#fff" if name == "M" else COLOURS[name in "SU"][0]
        drawing += f'<circle {centre(place)} r="{RADIUS}" fill="{fill}" stroke="{MEETING if name == "M" else INK}"/>'
        drawing += text(place, name, 18, bold=True, halo=False)
    labels = [
        (160 + 102j, "F", MEETING),
        (280 + 102j, "B", MEETING),
        (105 + 14j, "expanded forward", COLOURS[True][1]),
        (335 + 14j, "expanded backward", COLOURS[False][1]),
        (220 + 290j, "A shorter path stays inside the ripples,", INK),
        (220 + 312j, "so U or V has been a candidate.", INK),
        (220 + 338j, "No state lies where the ripples overlap.", INK),
    ]
    drawing += "".join(text(place, words, 18, halo=False, colour=colour) for place, words, colour in labels)
    return on_white(drawing, 440, 356)


def on_white(drawing, width, height):
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {size} '
        f'font-family="Helvetica, Arial, sans-serif"><rect {size} fill="#fff"/>{drawing}</svg>\n'
    )


def steps(assignment):
    return "\n".join(
        f"{at}. **{step.title}.** {step.task} See [{step.section}](#{anchor(step.section)})."
        for at, step in enumerate(assignment.milestones, 1)
    )


def estimate_tiers():
    rows = [[at, *map("{:,}".format, most)] for at, most in enumerate(zip(boards.TIERS, errands.TIERS, strict=True), 1)]
    return table(rows, "Tier", "`tiles`", "`errands`")


def challenge_tiers():
    rows = [[tier, f"A ratio of at most {share:g} times A\\*'s"] for tier, (_, share) in TIERS.items() if share < 1]
    return table([["valid", "The rules are kept on every case"], *rows], "Tier", "Needs")


def pop_example():
    spec = re.search(r"## An example with a pop.*?--case (\S+)", source("HANDOUT.md"), re.DOTALL)[1]
    return graph_picture(parse_small_graph(spec).problem(), "The example with a pop", estimates=("goal", "start"))


def other_pictures():
    """For the handouts on one-way search and on heuristics."""
    graph = parse_small_graph(re.search(r"--case (\S+)", source("HANDOUT-oneway.md"))[1]).problem()
    board, maze = Panel("board", boards.sliding("012345", 3), (1, 4, 2, 3, 0, 5), ""), "@#o .o."
    return {
        "cheaper.svg": graph_picture(graph, "A cheaper way to A"),
        "board.svg": states_picture(with_goal([board], "goal"), "A board and its goal"),
        "maze.svg": states_picture([Panel("", maze_in(maze), walker_in(maze), "")], "A maze with two stops"),
    }


def main(out):
    pictures = out / "pictures"
    pictures.mkdir(parents=True, exist_ok=True)
    example = ["demos/shortestpath/example.csv", "--start", "S", "--goal", "G", "--style", "cost"]
    demo("shortestpath/graph.py", SOLUTION, *example, "--direction", "bidirectional", "--svg", pictures / "example.svg")
    (pictures / "halves.svg").write_bytes(halves().encode())
    (pictures / "ripples.svg").write_bytes(ripples().encode())
    (pictures / "example-pop.svg").write_bytes(pop_example().encode())
    blocks = {"counts": counts(pictures), "greedy": greedy(), "first-touch": first_touch()}
    for name, picture in other_pictures().items():
        (pictures / name).write_bytes(picture.encode())
    for assignment in (load_assignment(name=name) for name in ASSIGNMENTS):
        tiers = challenge_tiers() if assignment.challenge else estimate_tiers()
        for page in (page for page in handout_files(assignment) if page.parent.name == "starter"):
            text = with_box(page.name, source(page.name), assignment, "")
            for name, block in (blocks | {"steps": steps(assignment), "tiers": tiers}).items():
                text = with_block(text, name, block)
            (out / page.name).write_bytes(text.encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "starter")

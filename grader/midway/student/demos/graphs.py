"""The demo on a graph of your own."""

import argparse
import sys
from pathlib import Path

from midway.base.text import one_line
from midway.student.demos.options import parse
from midway.student.demos.search_options import single_run_parser
from midway.student.demos.single import demonstrate
from midway.student.graph_files.costs import SPELLINGS
from midway.student.graph_files.graphfile import read_graph

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "space": " "}


def separator(text: str) -> str:
    character = SEPARATORS.get(text.lower().removesuffix("s"), text)
    if len(character) != 1 or character.isalnum() or character in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is no separator. Give comma, semicolon, tab, space or one mark")
    return character


def demo() -> int:
    parser = single_run_parser("Search a graph from a file. It has no estimates, so astar acts as cost does.")
    add = parser.add_argument
    add("file", type=Path, help="lines of 'from, to, cost', a table with a header, or a DIMACS .gr file")
    add("--start", required=True)
    add("--goal", required=True)
    add("--directed", action="store_true", help="edges are one-way, unless the file says otherwise")
    add("--cost", default="", metavar="COLUMN", help="its name, or its number if there is no header; none: all cost 1")
    add("--decimal", choices=SPELLINGS, type=str.lower, help="the decimal mark, if a cost like 1,234 leaves it open")
    add("--separator", type=separator, help="between cells: comma, semicolon, tab, space, or a mark such as ':'")
    options = parse(parser)
    answers = options.directed, options.cost, options.decimal or "", options.separator or ""
    graph = read_graph(options.file, options.start, options.goal, *answers)
    stream = sys.stderr if options.json else sys.stdout
    print(one_line(f"Read {options.file.name}: {graph.summary}"), file=stream)
    return demonstrate(graph, options, f"From {graph.start} to {graph.goal}")

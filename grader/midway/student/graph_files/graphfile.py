"""Reads a graph from a DIMACS file or an edge list, and says what it read."""

from pathlib import Path
from unicodedata import normalize

from midway.base.errors import InputError
from midway.base.files import read_text
from midway.base.text import counted
from midway.student.graph_files import questions
from midway.student.graph_files.dimacs import PROBLEM, dimacs_node, read_dimacs
from midway.student.graph_files.edgelist import cost_column, read_edges
from midway.student.graph_files.table import SPLIT, LineError, key, read_table
from midway.student.graph_files.ways import Ways
from puzzles.graph import Graph

MATRIX_MARKET = "Matrix Market is not read. Delete this line and the line of sizes, and for 'general' add --directed"


class FileGraph(Graph):
    summary: str  # such as "3 nodes, 2 one-way edges, costs from `length`"


def read_graph(
    path: Path, start: str, goal: str, directed: bool = False, cost: str = "", decimal: str = "", separator: str = ""
) -> FileGraph:
    """Reads a graph file. The last four parameters are the options of demos/shortestpath/graph.py."""
    lines = normalize("NFC", read_text(path)).splitlines()  # an accent can be stored in two ways
    try:
        if lines and lines[0].lower().startswith("%%matrixmarket"):
            raise LineError(1, MATRIX_MARKET)
        if any(map(PROBLEM.fullmatch, lines)):
            count, edges = read_dimacs(lines)
            graph = FileGraph(edges, dimacs_node(start, count), dimacs_node(goal, count))
            account = f"{counted(len(edges), 'one-way edge')}, costs from the DIMACS arcs"
        else:
            table = read_table(lines, separator)
            ways = Ways(table, directed)
            questions.about_top_lines(table)
            questions.about_outer_edges(table, lines[table.line - 1], start, goal)
            questions.about_columns(table, ways, key(cost))
            names, edges, account = read_edges(table, ways, cost_column(table, ways, cost), decimal)
            graph, count = FileGraph(edges, find_node(start, names), find_node(goal, names)), len(names)
    except LineError as error:
        raise InputError(f"{path}, {error}") from None
    graph.summary = f"{counted(count, 'node')}, {account}"
    return graph


def find_node(name: str, names: list[str]) -> str:
    name = " ".join(normalize("NFC", name).split())
    alike = [n for n in names if n == name] or [n for n in names if n.casefold() == name.casefold()]
    if not alike:
        examples = ", ".join(repr(n[:40]) for n in names[:5])
        raise InputError(f"unknown node {name!r}. The file has {examples}, ... {SPLIT}")
    return alike[0]

"""Reads a graph from a DIMACS file or an edge list, and says what it read."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

from midway.errors import InputError
from midway.files import read_text
from midway.formats.dimacs import dimacs_node, is_dimacs, read_dimacs
from midway.formats.edgelist import read_edges
from midway.formats.outer import check_outer_lines
from midway.formats.table import LineError, read_table
from midway.formats.ways import Ways
from midway.text import counted
from puzzles.graph import Graph

MATRIX_MARKET = "Matrix Market is not read. Delete this line and the line of sizes, and for 'general' add --directed"


class FileGraph(Graph):
    summary: str  # such as "3 nodes, 2 one-way edges, costs from `length`"
    unread: Sequence[str] = ()  # columns


def read_graph(
    path: Path, start: str, goal: str, directed: bool = False, cost: str = "", decimal: str = "", separator: str = ""
) -> FileGraph:
    """The last four are graph.py's options."""
    lines = one_spelling(read_text(path)).splitlines()
    try:
        if lines and lines[0].lower().startswith("%%matrixmarket"):
            raise LineError(1, MATRIX_MARKET)
        if is_dimacs(lines):
            count, edges = read_dimacs(lines)
            graph = FileGraph(edges, dimacs_node(start, count), dimacs_node(goal, count))
            account = f"{counted(len(edges), 'one-way edge')}, costs from the DIMACS arcs"
        else:
            table = read_table(lines, separator)
            names, edges, account, unread = read_edges(table, Ways(table, lines, directed), cost, decimal)
            check_outer_lines(table, lines, start, goal)
            graph, count = FileGraph(edges, find_node(start, names), find_node(goal, names)), len(names)
            graph.unread = unread
    except LineError as error:
        raise InputError(f"{path}, {error}") from None
    graph.summary = f"{counted(count, 'node')}, {account}"
    return graph


def find_node(name: str, names: Collection[str]) -> str:
    name = " ".join(one_spelling(name).split())
    alike = [n for n in names if n == name] or sorted(n for n in names if n.casefold() == name.casefold())
    if len(alike) != 1:
        examples = ", ".join(repr(n[:40]) for n in alike or sorted(names)[:5])
        raise InputError(f"unknown node {name!r}. The file has {examples}{'' if alike else ', ...'}")
    return alike[0]


def one_spelling(text: str) -> str:
    """One spelling for accents, spaces and minus signs that look alike."""
    return unicodedata.normalize("NFC", re.sub("[\xa0\u202f]", " ", text).replace("\u2212", "-"))

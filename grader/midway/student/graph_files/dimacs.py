"""Reads DIMACS .gr files. Their nodes are numbered from 1, and their arcs are one-way."""

import re

from midway.base.errors import InputError
from midway.student.graph_files.costs import parse_cost
from midway.student.graph_files.table import LineError
from puzzles.graph import Edge

PROBLEM = re.compile(r"\s*p\s+sp\s+(\d{1,18})\s+(\d{1,18})\s*", re.IGNORECASE)
ARC = re.compile(r"\s*a\s+(\d{1,18})\s+(\d{1,18})\s+(\d{1,40}(\.\d{0,40})?(e[-+]?\d\d?)?)\s*", re.IGNORECASE)


def read_dimacs(lines: list[str]) -> tuple[int, list[Edge]]:
    """Parses the lines of a DIMACS file. Returns the number of nodes, and the arcs."""
    nodes = announced = header = 0
    arcs = []
    for number, line in enumerate(lines, 1):
        if (arc := ARC.fullmatch(line)) and 1 <= int(arc[1]) <= nodes and 1 <= int(arc[2]) <= nodes:
            arcs.append(Edge(int(arc[1]), int(arc[2]), parse_cost(arc[3], "point")))
        elif not header and (problem := PROBLEM.fullmatch(line)):
            nodes, announced, header = int(problem[1]), int(problem[2]), number
        elif line.lower().split()[:1] not in ([], ["c"]):
            wanted = f"'a FROM TO COST', with nodes from 1 to {nodes} and a cost of 0 or more"
            raise LineError(number, f"write {wanted if header else 'the p line first'}. Before a comment, put c")
    if len(arcs) != announced:
        raise LineError(header, f"{announced} arcs are announced, and the file has {len(arcs)}")
    return nodes, arcs


def dimacs_node(name: str, count: int) -> int:
    if not (re.fullmatch("[0-9]{1,18}", name.strip()) and 1 <= int(name) <= count):
        raise InputError(f"unknown node {name!r}. The nodes are 1 to {count}")
    return int(name)

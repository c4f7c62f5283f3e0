"""Reads DIMACS .gr files. Their nodes are numbered from 1, and their arcs are one-way."""

import re

from midway.errors import InputError
from midway.formats.costs import parse_cost
from midway.formats.table import LineError
from puzzles.graph import Edge

PROBLEM_LINE = re.compile(r"\s*p\s+sp\s+(\d{1,18})\s+(\d{1,18})\s*", re.IGNORECASE)


def is_dimacs(lines: list[str]) -> bool:
    return any(map(PROBLEM_LINE.fullmatch, lines))


def read_dimacs(lines: list[str]) -> tuple[int, list[Edge]]:
    """The number of nodes, and the arcs."""
    nodes = announced = header = 0
    arcs = []
    for number, line in enumerate(lines, 1):
        match line.lower().split():
            case [] | ["c", *_]:
                pass
            case ["p", "sp", node_count, arc_count] if not header and PROBLEM_LINE.fullmatch(line):
                nodes, announced, header = int(node_count), int(arc_count), number
            case ["a", source, target, cost] if header:
                try:
                    arcs.append(Edge(dimacs_node(source, nodes), dimacs_node(target, nodes), parse_cost(cost, "point")))
                except InputError as error:
                    raise LineError(number, str(error)) from None
            case _:
                raise LineError(number, "expected 'c ...', one 'p sp NODES ARCS', then 'a FROM TO COST'")
    if len(arcs) != announced:
        raise LineError(header, f"{announced} arcs are announced, and the file has {len(arcs)}")
    return nodes, arcs


def dimacs_node(name: str, count: int) -> int:
    if not (re.fullmatch("[0-9]{1,18}", name.strip()) and 1 <= int(name) <= count):
        raise InputError(f"unknown node {name!r}. The nodes are 1 to {count}")
    return int(name)

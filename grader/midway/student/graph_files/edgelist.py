"""Turns a table into edges, and says what they are."""

from collections import Counter
from itertools import compress
from sys import intern

from midway.base.errors import InputError
from midway.base.text import counted
from midway.student.graph_files.costs import parse_cost
from midway.student.graph_files.table import SPLIT, LineError, Table, key, named
from midway.student.graph_files.ways import Ways
from puzzles.graph import Edge

COST, LENGTH = ("cost", "weight"), ("distance", "length", "km", "metres", "meters", "miles")
IGNORED = ("from", "to", "1", "id", "label")  # pandas puts a nameless index first, and Gephi adds Id and Label
KINDS = {1: "one-way edge", 2: "two-way edge", 0: "closed edge"}  # by the number of open ways


def cost_column(table: Table, ways: Ways, wanted: str) -> str:
    """Returns the key of the column that holds the costs, or "" if each edge costs 1."""
    headings = [heading for name, heading in table.columns.items() if name not in (*IGNORED, ways.column)]
    if key(wanted) == "none" or not (wanted or headings):
        return ""
    if wanted or headings == ["3"]:  # as in 'from, to, cost' with no header
        found = [wanted or "3"]
    else:
        found = named(headings, COST) or ([] if named(headings, ("time",)) else named(headings, LENGTH))
    if len(found) == 1 and key(found[0]) in table.columns.keys() - {"from", "to"}:
        return key(found[0])
    choices = "".join(f"--cost {heading[:40]!r}, " for heading in headings[:30])
    remedy = f"one of {choices}--cost none (each edge costs 1)"
    no_header = f"If the nodes are not in columns 1 and 2, write a header. If they are, add {remedy}. {SPLIT}"
    raise LineError(table.line, "which column is the cost? " + (f"Add {remedy}" if table.has_header else no_header))


def read_edges(table: Table, ways: Ways, cost: str, decimal: str) -> tuple[list[str], list[Edge], str]:
    """Returns a table's nodes, its edges, and a description of the edges for the user."""
    cost_back = f"reverse_{cost}" if cost and f"reverse_{cost}" in table.columns else cost
    has_commas = any("," in row.get(name, "") for row in table.rows.values() for name in (cost, cost_back))
    mark = decimal or ("" if has_commas or table.separator == ";" else "point")  # else a point may mark thousands
    nodes: dict[str, str] = {}
    edges: list[Edge] = []
    tally = Counter[int]()
    for number, row in table.rows.items():
        try:
            a, b = node(row["from"], nodes), node(row["to"], nodes)
            there, back = ways.of(row)
            arcs = compress([(a, b, cost), (b, a, cost_back)], [there, back])
            for source, target, name in dict.fromkeys(arcs):  # a two-way loop is one edge
                edges.append(Edge(source, target, parse_cost(row.get(name, ""), mark) if name else 1))
        except InputError as error:
            raise LineError(number, str(error)) from None
        tally[there + back] += 1
    priced = [table.columns[name] for name in dict.fromkeys([cost, cost_back]) if name]
    return list(nodes.values()), edges, in_words(tally, priced)


def in_words(tally: Counter[int], priced: list[str]) -> str:
    origin = " and ".join(f"column {name}" if name.isdecimal() else f"`{name}`" for name in priced)
    counts = [counted(tally[ways], kind) for ways, kind in KINDS.items() if tally[ways]]
    return ", ".join([*counts, f"costs from {origin}" if origin else "each costing 1"])


def node(name: str, known: dict[str, str]) -> str:
    """Registers a node's name and returns it, or raises InputError if it nearly matches an earlier one.

    Arad and arad, or 7 and 7.0, are probably one node, and treating them as two would hide edges.
    """
    plain = name.removesuffix(".0")
    # With one string for each name, look-ups need not compare letters.
    earlier = known.setdefault(plain.casefold() if len(plain) > 1 else plain, intern(name))
    if earlier != name:
        raise InputError(f"{name[:40]!r} and {earlier[:40]!r} differ only in case or by '.0'. Use one spelling")
    return earlier

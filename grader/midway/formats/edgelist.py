"""Turns a table into edges. What the file states is honoured, and what is ambiguous is asked."""

import re
from collections import Counter
from itertools import compress
from sys import intern

from midway.errors import InputError
from midway.formats.costs import NoEdge, parse_cost
from midway.formats.table import REMEDIES, SPLIT, LineError, Table, key, named
from midway.formats.ways import Ways
from midway.text import counted
from puzzles.graph import Edge

COST, LENGTH = ("cost", "weight"), ("distance", "dist", "length")
MEASURES = (*LENGTH, "km", "metres", "meters", "miles", "time", "duration", "minutes", "3")
IGNORED = ("from", "to", "1", "id", "label")  # pandas puts a nameless index first, and Gephi adds Id and Label
UNIX_TIME = re.compile(r"(?!\d+0{6}$)([89]|1\d)\d{8}(\d{3})?(\.\d+)?")  # SNAP's third column may be one


def read_edges(table: Table, ways: Ways, cost: str, decimal: str) -> tuple[list[str], list[Edge], str, list[str]]:
    """The nodes, the edges, in words what they are, and the columns that were not read."""
    others = {name: heading for name, heading in table.columns.items() if name not in (*IGNORED, ways.column)}
    for name in others:
        if name != key(cost):
            ways.check_other(name, is_measure=bool(named([others[name]], COST + MEASURES)))
    cost = cost_column(table, list(others.values()), cost)
    cost_back = f"reverse_{cost}" if cost and f"reverse_{cost}" in table.columns else cost
    priced = [table.columns[name] for name in dict.fromkeys([cost, cost_back]) if name]
    has_commas = any("," in row.get(name, "") for row in table.records.values() for name in (cost, cost_back))
    mark = decimal or ("" if has_commas or table.separator == ";" else "point")  # else a point may mark thousands
    nodes: dict[str, str] = {}
    edges: list[Edge] = []
    tally = Counter[int]()
    for number, row in table.records.items():
        try:
            a, b = node(row["from"], nodes), node(row["to"], nodes)
            there, back = ways.of(row)
            arcs = compress([(a, b, cost), (b, a, cost_back)], [there, back])
            for source, target, name in dict.fromkeys(arcs):  # a two-way loop is one edge
                edges.append(Edge(source, target, parse_cost(row.get(name, ""), mark) if name else 1))
        except NoEdge as error:
            raise LineError(number, f"{error}. {REMEDIES.format(table.separator)}") from None
        except InputError as error:
            raise LineError(number, str(error)) from None
        tally[there + back] += 1
    return list(nodes.values()), edges, in_words(tally, priced), [h for h in others.values() if h not in priced]


def in_words(tally: Counter[int], priced: list[str]) -> str:
    kinds = {1: "one-way edge", 2: "two-way edge", 0: "closed edge"}
    origin = " and ".join(f"column {name}" if name.isdecimal() else f"`{name}`" for name in priced)
    counts = [counted(tally[ways], kind) for ways, kind in kinds.items() if tally[ways]]
    return ", ".join([*counts, f"costs from {origin}" if origin else "each costing 1"])


def cost_column(table: Table, headings: list[str], wanted: str) -> str:
    """Its key, or "" if each edge costs 1."""
    if key(wanted) == "none" or not (wanted or headings):
        return ""
    found = [wanted] if wanted else named(headings, COST)
    if not found and (len(headings) == 1 or named(headings, LENGTH)):
        found = [heading for heading in headings if named([heading], MEASURES)]
        if found and all(UNIX_TIME.fullmatch(row.get(key(found[0]), "")) for row in table.records.values()):
            found = []
    if len(found) != 1 or key(found[0]) not in table.columns.keys() - {"from", "to"}:
        choices = "".join(f"--cost {heading[:40]!r}, " for heading in headings[:30])
        remedy = f"Add one of {choices}--cost none (each edge costs 1). {SPLIT.format(table.separator)}"
        ends = "" if table.top else "With no header, the nodes are taken from columns 1 and 2. "
        raise LineError(table.line, f"which column is the cost? {ends}{remedy}")
    return key(found[0])


def node(name: str, known: dict[str, str]) -> str:
    """Arad and arad, or 7 and 7.0, are probably one node, and treating them as two would hide edges."""
    plain = name.removesuffix(".0")
    # With one string for each name, look-ups need not compare letters.
    earlier = known.setdefault(plain.casefold() if len(plain) > 1 else plain, intern(name))
    if earlier != name:
        raise InputError(f"{name[:40]!r} and {earlier[:40]!r} differ only in case or by '.0'. Use one spelling")
    return earlier

"""Turns an edge list into edges. What the file states is honoured, and what is ambiguous is asked."""

import re
from collections import Counter
from itertools import compress
from sys import intern

from midway.errors import InputError
from midway.formats.costs import NoEdge, parse_cost
from midway.formats.outer import ARROWS, check_outer_rows
from midway.formats.rows import LineError
from midway.formats.table import COST, LENGTH, REMEDIES, SPLIT, Table, ends, key, named, read_table
from midway.formats.ways import Ways
from midway.text import counted
from puzzles.graph import Edge

MEASURES = (*LENGTH, "km", "miles", "time", "duration", "minutes", "3")
UNIX_TIME = re.compile(r"(?!\d+0{6}$)([89]|1\d)\d{8}(\d{3})?(\.\d+)?")


def read_edge_list(
    lines: list[str], directed: bool, cost: str, decimal: str, separator: str
) -> tuple[list[str], list[Edge], str, list[str]]:
    """The nodes, the edges, in words what they are, and the columns that were not read."""
    table = read_table(lines, separator)
    check_outer_rows(table, lines)
    ways = Ways(table, lines[: min(table.records) - 1], directed)
    for name in plain_columns(table, ways.column):
        if key(name) != key(cost):
            ways.check_other(name, is_measure=bool(named([name], (*COST, *MEASURES))))
    cost = cost_column(table, cost, ways.column)
    cost_back = next((name for name in table.columns if cost and key(name) == f"reverse{key(cost)}"), cost)
    priced = [name for name in dict.fromkeys([cost, cost_back]) if name]
    unread = [name for name in plain_columns(table, ways.column) if name not in priced]
    mark = decimal or ("" if has_commas(table, priced) else "point")
    nodes: dict[str, str] = {}
    edges: list[Edge] = []
    tally = Counter[int]()
    for number, record in table.records.items():
        try:
            a, b = (node(name, nodes) for name in ends(record))
            there, back = ways.of(record)
            arcs = compress([(a, b, cost), (b, a, cost_back)], [there, back])
            for source, target, name in dict.fromkeys(arcs):  # a two-way loop is one edge
                edges.append(Edge(source, target, parse_cost(record.get(name, ""), mark) if name else 1))
        except NoEdge as error:
            raise LineError(number, f"{error}. {REMEDIES.format(table.separator)}") from None
        except InputError as error:
            raise LineError(number, str(error)) from None
        tally[there + back] += 1
    return list(nodes.values()), edges, in_words(tally, priced), unread


def has_commas(table: Table, columns: list[str]) -> bool:
    """Then a point in a cost may mark its thousands."""
    return table.separator == ";" or any("," in row.get(name, "") for row in table.records.values() for name in columns)


def in_words(tally: Counter[int], priced: list[str]) -> str:
    kinds = {1: "one-way edge", 2: "two-way edge", 0: "closed edge"}
    origin = " and ".join(f"column {name}" if name.isdecimal() else f"`{name}`" for name in priced)
    counts = [counted(tally[ways], kind) for ways, kind in kinds.items() if tally[ways]]
    return ", ".join([*counts, f"costs from {origin}" if origin else "each costing 1"])


def plain_columns(table: Table, flag: str) -> list[str]:
    """pandas puts a nameless index first, and Gephi adds Id and Label."""
    return [name for name in table.columns if name != flag and key(name) not in ("1", "id", "label")]


def cost_column(table: Table, wanted: str, flag: str) -> str:
    columns = plain_columns(table, flag)
    if key(wanted) == "none" or not (wanted or columns):
        return ""
    found = [name for name in table.columns if wanted and key(name) == key(wanted)]
    if not wanted and (len(columns) == 1 or named(columns, COST + LENGTH)):
        found = named(columns, COST) or [name for name in columns if named([name], MEASURES)]
        if found and all(UNIX_TIME.fullmatch(record.get(found[0], "")) for record in table.records.values()):
            found = []
    if len(found) != 1:
        choices = "".join(f"--cost {name[:40]!r}, " for name in table.columns[:30])
        remedy = f"Add one of {choices}--cost none (each edge costs 1). {SPLIT.format(table.separator)}"
        raise LineError(table.line, f"which column is the cost? {remedy}")
    return found[0]


def node(name: str, known: dict[str, str]) -> str:
    """Arad and arad, or 7 and 7.0, are probably one node, and treating them as two would hide edges."""
    if not name.strip(ARROWS):
        raise NoEdge("an edge needs two nodes, and one is missing")
    plain = name.removesuffix(".0")
    # With one string for each name, look-ups need not compare letters.
    earlier = known.setdefault(plain.casefold() if len(plain) > 1 else plain, intern(name))
    if earlier != name:
        raise InputError(f"{name[:40]!r} and {earlier[:40]!r} differ only in case or by '.0'. Use one spelling")
    return earlier

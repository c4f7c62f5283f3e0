"""Turns an edge list into edges. What the file states is honoured, and what is ambiguous is asked."""

import re
from collections import Counter
from itertools import compress
from sys import intern

from midway.errors import InputError
from midway.formats.costs import NoEdge, parse_cost
from midway.formats.rows import LineError
from midway.formats.table import COST, LENGTH, REMEDIES, SPLIT, Table, ends, header_names, key, named, read_table
from midway.formats.ways import Ways
from midway.text import counted
from puzzles.graph import Edge

MEASURES = (*LENGTH, "km", "miles", "time", "duration", "minutes", "3")
UNIX_TIME = re.compile(r"(?!\d+0{6}$)([89]|1\d)\d{8}(\d{3})?(\.\d+)?")
TOTAL = re.compile(r"(grand |sub)?totals?\b|(grand|sum)$", re.IGNORECASE)
LABEL = re.compile(r"[A-Z]?\d*")  # such as A or 12, which make no title


def read_edge_list(
    lines: list[str], directed: bool, cost: str, decimal: str, separator: str
) -> tuple[list[str], list[Edge], str]:
    """The nodes, the edges, and in words what they are."""
    table = read_table(lines, separator)
    check_outer_rows(table, lines)
    ways = Ways(table, lines[: min(table.records) - 1], directed, cost)
    cost = cost_column(table, cost, ways.column)
    cost_back = next((name for name in table.columns if cost and key(name) == f"reverse{key(cost)}"), cost)
    priced = [name for name in dict.fromkeys([cost, cost_back]) if name]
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
    return list(nodes.values()), edges, in_words(tally, priced)


def has_commas(table: Table, columns: list[str]) -> bool:
    """Then a point in a cost may mark its thousands."""
    return table.separator == ";" or any("," in row.get(name, "") for row in table.records.values() for name in columns)


def in_words(tally: Counter[int], priced: list[str]) -> str:
    kinds = {1: "one-way edge", 2: "two-way edge", 0: "closed edge"}
    origin = " and ".join(f"column {name}" if name.isdecimal() else f"`{name}`" for name in priced)
    counts = [counted(tally[ways], kind) for ways, kind in kinds.items() if tally[ways]]
    return ", ".join([*counts, f"costs from {origin}" if origin else "each costing 1"])


def check_outer_rows(table: Table, lines: list[str]) -> None:
    """A title, an edge and a row of totals can have one shape. Whether other rows have their names tells them apart."""
    uses = Counter(name for record in table.records.values() for name in ends(record))
    for number, title in table.titles.items():
        if all(ends(title)) and any(uses[name] for name in ends(title)):
            raise LineError(number, "is this an edge? If so, move it below the header. If not, put # before it")
    first = ends(table.records.get(table.line, {}))  # empty under a header
    if len(table.records) > 1 and not table.columns and "{" not in lines[table.line - 1]:
        words = {name for name in uses if not LABEL.fullmatch(name)}
        alone = {name for name in first if uses[name] == 1}
        if header_names(list(first)) or (words & alone and (len(alone) == 2 or words <= alone)):
            remedy = f"If so, put # before it. If not, write {table.separator.join(['from', 'to'])!r} above it"
            raise LineError(table.line, f"is this a title or a header? {remedy}")
    last = max(table.records)
    if any(TOTAL.match(name) and uses[name] == 1 for name in ends(table.records[last])):
        raise LineError(last, "is this a row of totals? If so, put # before it. If not, move it up")


def cost_column(table: Table, wanted: str, flag: str) -> str:
    # pandas puts a nameless index first, and Gephi adds Id and Label.
    columns = [name for name in table.columns if name != flag and key(name) not in ("1", "id", "label")]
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
    if not name.strip("-<>=|"):  # as in 1 -> 2
        raise NoEdge("an edge needs two nodes, and one is missing")
    plain = name.removesuffix(".0")
    # With one string for each name, look-ups need not compare letters.
    earlier = known.setdefault(plain.casefold() if len(plain) > 1 else plain, intern(name))
    if earlier != name:
        raise InputError(f"{name[:40]!r} and {earlier[:40]!r} differ only in case or by '.0'. Use one spelling")
    return earlier

"""Turns an edge list into edges. What the file states is honoured, and what is ambiguous is asked."""

import re
from collections import Counter
from itertools import compress
from sys import intern

from midway.errors import InputError
from midway.formats.costs import NoEdge, parse_cost
from midway.formats.rows import LineError
from midway.formats.table import COST, LENGTH, REMEDIES, SPLIT, Table, header_names, key, named, read_table
from midway.text import counted
from puzzles.graph import Edge

FORWARD, BACKWARD, BOTH = (True, False), (False, True), (True, True)  # whether an edge is open there, and back
WAYS = {"directed": FORWARD, "oneway": FORWARD, "forward": FORWARD, "backward": BACKWARD, "reversed": BACKWARD}
WAYS |= dict.fromkeys(["undirected", "twoway", "both", "mutual", "bidirectional"], BOTH)
YES, NO = ("yes", "y", "true", "t", "1"), ("no", "n", "false", "f", "0")
ONE_WAY = WAYS | dict.fromkeys(YES, FORWARD) | dict.fromkeys(NO, BOTH) | {"-1": BACKWARD}
TWO_WAY = WAYS | dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
FLAGS = {"oneway": ONE_WAY, "twoway": TWO_WAY, "type": WAYS}  # what a cell means, by its column's name
DIRECTION = re.compile(r"direct|(one|two|both|[12])way|revers|^back|back(ward)?$|symmetric|^(dir|ways?|r(ev)?cost)$")
STATEMENT = re.compile(r"\W*(un)?directed(( \w+)? (graph|network|edge)|\W*(true|yes)?$)|% asym\b", re.IGNORECASE)
MEASURES = (*LENGTH, "km", "miles", "time", "duration", "minutes", "3")
UNIX_TIME = re.compile(r"(?!\d+0{6}$)([89]|1\d)\d{8}(\d{3})?(\.\d+)?")
NEGATIVE = re.compile(r"-[0.,]*[1-9][-+\d.,eE]*")
TOTAL = re.compile(r"(grand |sub)?totals?\b|(grand|sum)$", re.IGNORECASE)
LABEL = re.compile(r"[A-Z]?\d*")  # such as A or 12, which make no title


def read_edge_list(
    lines: list[str], directed: bool, cost: str, decimal: str, separator: str
) -> tuple[list[str], list[Edge], str]:
    """The nodes, the edges, and in words what they are."""
    table = read_table(lines, separator)
    check_outer_rows(table, lines)
    by_key = {key(name): name for name in table.columns}
    # pgRouting closes a way by a negative cost.
    signs = [by_key["cost"], by_key["reversecost"]] if {"cost", "reversecost"} <= by_key.keys() else []
    flag = flag_column(table, bool(signs), cost)
    cost = cost_column(table, cost, flag)
    cost_back = cost and by_key.get(f"reverse{key(cost)}", cost)
    priced = [name for name in dict.fromkeys([cost, cost_back]) if name]
    records = table.records.values()
    commas = table.separator == ";" or any("," in record.get(name, "") for record in records for name in priced)
    mark = decimal or ("" if commas else "point")
    usual = stated_ways(lines[: min(table.records) - 1], directed)
    # OSMnx gives a two-way street a line for each way, and their costs may differ.
    listed = {(r.get("from"), r.get("to")) for r in records if "osmid" in r and flag_word(r.get(flag, "")) in NO}
    nodes: dict[str, str] = {}
    edges: list[Edge] = []
    tally = Counter[int]()
    for number, record in table.records.items():
        try:
            a, b = node(record.get("from", ""), nodes), node(record.get("to", ""), nodes)
            there, back = open_ways(record, flag, signs, usual)
            back = back and not (there and (b, a) in listed)
            ways = compress([(a, b, cost), (b, a, cost_back)], [there, back])
            for source, target, name in dict.fromkeys(ways):  # a two-way loop is one edge
                edges.append(Edge(source, target, parse_cost(record.get(name, ""), mark) if name else 1))
        except NoEdge as error:
            raise LineError(number, f"{error}. {REMEDIES.format(table.separator)}") from None
        except InputError as error:
            raise LineError(number, str(error)) from None
        tally[there + back] += 1
    return list(nodes.values()), edges, in_words(tally, priced)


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


def ends(record: dict[str, str]) -> tuple[str, str]:
    return record.get("from", ""), record.get("to", "")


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


def flag_column(table: Table, signed: bool, cost: str) -> str:
    """The column that says which ways an edge is open. Any other that may say so, by name or cell, is a question."""
    cells = {(name, cell) for record in table.records.values() for name, cell in record.items()}
    worded = {name for name, cell in cells if flag_word(cell) in WAYS}
    found = [name for name in table.columns if name in worded or DIRECTION.search(key(name))]
    flag = next((name for name in found if key(name) in FLAGS), "")
    # pgRouting repeats what its signs say, and OSMnx's `reversed` only tells how the street was drawn.
    harmless = ("reversecost", "oneway") if signed else ("reversed",) if "osmid" in table.columns else ()
    for name in found:
        if name != flag and name.casefold() != cost.casefold() and not key(name).startswith(harmless):
            remedy = "If not, delete it. If so, head it oneway or twoway (by what a yes means), or reverse_cost"
            raise LineError(table.line, f"does column {name[:40]!r} state a direction? {remedy} (beside cost)")
    return flag


def stated_ways(heading: list[str], directed: bool) -> tuple[bool, bool]:
    """SNAP begins with '# Directed graph', and KONECT with '% asym'."""
    if statement := next(filter(None, map(STATEMENT.match, heading)), None):
        return BOTH if statement[1] else FORWARD
    return FORWARD if directed else BOTH


def open_ways(record: dict[str, str], flag: str, signs: list[str], usual: tuple[bool, bool]) -> tuple[bool, bool]:
    cell = record.get(flag, "")
    flagged = FLAGS[key(flag)].get(flag_word(cell)) if cell else None
    if signs:
        there, back = flagged or BOTH
        closed_there, closed_back = (NEGATIVE.fullmatch(record.get(name, "")) for name in signs)
        return there and not closed_there, back and not closed_back
    if cell and not flagged:
        raise InputError(f"{cell[:40]!r} under {flag!r} is no direction. Write 'one-way' or 'two-way'")
    return flagged or usual


def flag_word(cell: str) -> str:
    return re.sub(r"(?<=\w)[-_ ]|\.0$", "", cell.casefold())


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

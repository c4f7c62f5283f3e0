"""A title, a header, an edge and a total can have one shape. Where the other lines leave that open, it is asked."""

import re
from collections import Counter

from midway.formats.table import NUMERIC, LineError, Table, header_keys
from midway.formats.ways import FLAGS

WORD = re.compile(r"[^\W\d]{2}|^[a-z]$")
TOTAL = re.compile(r"(grand |sub)?totals?\b|(grand|sum)$", re.IGNORECASE)


def check_outer_lines(table: Table, lines: list[str], start: str, goal: str) -> None:
    uses = Counter(row[end].casefold() for row in table.records.values() for end in ("from", "to"))
    for number, cells in table.top.items():
        fits = len(cells) == len(table.top[table.line]) and (len(cells) == 2 or any(map(NUMERIC.match, cells)))
        if fits and any(uses[cell.casefold()] for cell in cells):
            raise LineError(number, "is this an edge? If so, the header belongs above it. If not, put # before it")
    uses.update([start.casefold(), goal.casefold()])
    if not table.top and "{" not in lines[table.line - 1]:  # networkx writes no title
        check_first_edge(table, lines, uses)
    last = table.records[max(table.records)]
    if any(TOTAL.match(name) and uses[name.casefold()] == 1 for name in (last["from"], last["to"])):
        raise LineError(max(table.records), "is this a row of totals? If so, put # before it. If not, move it up")


def check_first_edge(table: Table, lines: list[str], uses: Counter[str]) -> None:
    above = lines[table.line - 2] if table.line > 1 else ""
    keys = header_keys(above.lstrip("#% "), "")
    if len(keys) == len(table.columns) and (keys[:2] != ["from", "to"] or FLAGS.keys() & keys):
        raise LineError(table.line - 1, "is this comment the header? If so, remove its #. If not, delete it")
    names = [name for end in ("from", "to") if not (name := table.records[table.line][end]).isdecimal()]
    if any(map(WORD.search, names)) and all(uses[name.casefold()] == 1 for name in names):
        header = table.separator.join(["from", "to", "cost", *list(table.columns)[3:30]][: len(table.columns)])
        remedy = f"Put # before a title, or call a header's ends from and to. If it is an edge, write {header!r} above"
        raise LineError(table.line, f"is this a title or a header? {remedy}")

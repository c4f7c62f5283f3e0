"""A title, an edge and a row of totals can have one shape. A first or last row that may be no edge is a question."""

import re
from collections import Counter

from midway.formats.rows import LineError
from midway.formats.table import Table, ends, header_names

ARROWS = "-<>=|"
TOTAL = re.compile(r"(grand |sub)?totals?\b|(grand|sum)$", re.IGNORECASE)


def check_outer_rows(table: Table, lines: list[str]) -> None:
    uses = Counter(name for record in table.records.values() for name in ends(record))
    for number, title in table.titles.items():
        if all(ends(title)) and any(uses[name] for name in ends(title)):
            raise LineError(number, "is this an edge? If so, move it below the header. If not, put # before it")
    if table.line in table.records and "{" not in lines[table.line - 1]:  # no header, and not from networkx
        check_first_row(table, uses)
    last = max(table.records)
    names = ends(table.records[last])
    if is_stranger(names, uses) or any(TOTAL.match(name) and uses[name] == 1 for name in names):
        raise LineError(last, "is this a row of totals, or a note? If so, put # before it. If not, move it up")


def check_first_row(table: Table, uses: Counter[str]) -> None:
    source, target = names = ends(table.records[table.line])
    if not source:  # pandas' header begins with an empty cell
        raise LineError(table.line, "the first cell is empty. If this is a header, call the two ends from and to")
    if target and not target.strip(ARROWS):
        raise LineError(table.line, "write an edge's two nodes side by side, with no arrow, and add --directed")
    words = {name for name in uses if kind(name) == "word"}
    alone = {name for name in names if uses[name] == 1}
    is_wordy = header_names(list(names)) or (words & alone and (len(alone) == 2 or words <= alone))
    if len(table.records) > 1 and (is_stranger(names, uses) or (is_wordy and not table.columns)):
        others = ["cost"] if len(table.columns) == 1 else [f"column{number}" for number in table.columns[:30]]
        header = table.separator.join(["from", "to", *others])
        remedy = (
            f"Put # before a title, or call a header's ends from and to. If it is an edge, write {header!r} above it"
        )
        raise LineError(table.line, f"is this a title or a header? {remedy}")


def is_stranger(names: tuple[str, str], uses: Counter[str]) -> bool:
    """No other row has these names, or names of their kind."""
    others = {kind(name) for name in uses if name not in names}
    return len(uses) > 4 and all(name and uses[name] == 1 and kind(name) not in others for name in names)


def kind(name: str) -> str:
    return "number" if name.isdecimal() else "label" if re.fullmatch(r"[A-Z]?\d*", name) else "word"

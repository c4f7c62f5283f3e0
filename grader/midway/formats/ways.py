"""Which ways each edge of a table is open. What may state that, and is not understood, is a question."""

import re

from midway.errors import InputError
from midway.formats.rows import LineError
from midway.formats.table import Record, Table, ends, key

FORWARD, BACKWARD, BOTH = (True, False), (False, True), (True, True)  # whether an edge is open there, and back
WAYS = {"directed": FORWARD, "oneway": FORWARD, "forward": FORWARD, "backward": BACKWARD, "reversed": BACKWARD}
WAYS |= dict.fromkeys(["undirected", "twoway", "both", "mutual", "bidirectional"], BOTH)
YES, NO = ("yes", "y", "true", "t", "1"), ("no", "n", "false", "f", "0")
ONE_WAY = WAYS | dict.fromkeys(YES, FORWARD) | dict.fromkeys(NO, BOTH) | {"-1": BACKWARD}
TWO_WAY = WAYS | dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
FLAGS = {"oneway": ONE_WAY, "twoway": TWO_WAY, "type": WAYS}  # what a cell means, by its column's name
DIRECTION = re.compile(r"direct|(one|two|both|[12])way|revers|^back|back(ward)?$|symmetric|^(dir|ways?|r(ev)?cost)$")
STATEMENT = re.compile(r"\W*(un)?directed(( \w+)? (graph|network|edge)|\W*(true|yes)?$)|% asym\b", re.IGNORECASE)
NEGATIVE = re.compile(r"-[0.,]*[1-9][-+\d.,eE]*")


class Ways:
    def __init__(self, table: Table, heading: list[str], directed: bool, cost: str) -> None:
        """`heading` is the lines above the edges. The last two are graph.py's options."""
        signs = [name for name in table.columns if key(name) in ("cost", "reversecost")]
        self._signs = sorted(signs, key=key) if len(signs) == 2 else []  # pgRouting closes a way by a negative cost
        self.column = flag_column(table, bool(self._signs), cost)
        self._usual = stated_ways(heading, directed)
        # OSMnx gives a two-way street a line for each way, and their costs may differ.
        streets = (record for record in table.records.values() if "osmid" in record)
        self._listed = {ends(record) for record in streets if flag_word(record.get(self.column, "")) in NO}

    def of(self, record: Record) -> tuple[bool, bool]:
        cell = record.get(self.column, "")
        flagged = FLAGS[key(self.column)].get(flag_word(cell)) if cell else None
        if self._signs:
            there, back = flagged or BOTH
            closed_there, closed_back = (NEGATIVE.fullmatch(record.get(name, "")) for name in self._signs)
            return there and not closed_there, back and not closed_back
        if cell and not flagged:
            raise InputError(f"{cell[:40]!r} under {self.column!r} is no direction. Write 'one-way' or 'two-way'")
        ways = flagged or self._usual
        return FORWARD if ways == BOTH and ends(record)[::-1] in self._listed else ways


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


def flag_word(cell: str) -> str:
    return re.sub(r"(?<=\w)[-_ ]|\.0$", "", cell.casefold())

"""Works out in which directions each edge of a table is open."""

import re

from midway.base.errors import InputError
from midway.student.graph_files.table import Row, Table

FORWARD, BACKWARD, BOTH = (True, False), (False, True), (True, True)  # whether an edge is open there, and back
YES, NO = ("yes", "y", "true", "t", "1"), ("no", "n", "false", "f", "0")
WAYS = {"directed": FORWARD, "oneway": FORWARD, "undirected": BOTH, "twoway": BOTH}
ONE_WAY = WAYS | dict.fromkeys(YES, FORWARD) | dict.fromkeys(NO, BOTH) | {"-1": BACKWARD}
TWO_WAY = WAYS | dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
MEANINGS = {"type": WAYS, "oneway": ONE_WAY, "one_way": ONE_WAY, "twoway": TWO_WAY, "two_way": TWO_WAY}
STATEMENT = re.compile(r"\W*(un)?directed(( \w+)? (graph|network|edge)|\W*(true|yes)?$)|% asym\b", re.IGNORECASE)
NEGATIVE = re.compile(r"-[0.,]*[1-9][-+\d.,eE]*")


class Ways:
    def __init__(self, table: Table, directed: bool) -> None:
        self._headings = table.columns
        self.is_pgrouting = {"cost", "reverse_cost"} <= table.columns.keys()
        self.is_osmnx = "osmid" in table.columns  # its `reversed` only tells how a street was drawn
        known = (name for name in MEANINGS if name in table.columns)
        self.column = next((name for name in known if name != "type" or words(table, name) & WAYS.keys()), "")
        statement = next(filter(None, map(STATEMENT.match, table.top)), None)  # SNAP's, or KONECT's
        self._usual = FORWARD if (not statement[1] if statement else directed) else BOTH
        # OSMnx gives a two-way street a line for each way, and their costs may differ.
        streets = (row for row in table.rows.values() if self.is_osmnx and word(row, "oneway") in NO)
        self._listed = {(row["from"], row["to"]) for row in streets}

    def of(self, row: Row) -> tuple[bool, bool]:
        cell = row.get(self.column, "")
        stated = MEANINGS[self.column].get(word(row, self.column)) if cell else None
        if self.is_pgrouting:  # a negative cost closes its way
            there, back = stated or BOTH
            closed_there, closed_back = (NEGATIVE.fullmatch(row.get(name, "")) for name in ("cost", "reverse_cost"))
            return there and not closed_there, back and not closed_back
        if not stated and (cell or self.column.startswith("two")):  # an empty twoway cell is ambiguous
            heading = self._headings[self.column]
            raise InputError(f"{cell[:40]!r} under {heading!r} is no direction. Write 'one-way' or 'two-way'")
        return FORWARD if (row["to"], row["from"]) in self._listed else stated or self._usual


def words(table: Table, column: str) -> set[str]:
    return {word(row, column) for row in table.rows.values()} - {""}


def word(row: Row, column: str) -> str:
    """Returns a cell's text, normalised so that One-way matches oneway, and pandas' 1.0 matches 1."""
    return re.sub(r"(?<=\w)[-_ ]|\.0$", "", row.get(column, "").casefold())

"""Which ways each edge of a table is open. A column that may state that, and is not understood, is a question."""

import re

from midway.errors import InputError
from midway.formats.table import LineError, Record, Table

FORWARD, BACKWARD, BOTH = (True, False), (False, True), (True, True)  # whether an edge is open there, and back
WAYS = {"directed": FORWARD, "oneway": FORWARD, "forward": FORWARD, "backward": BACKWARD, "reversed": BACKWARD}
WAYS |= dict.fromkeys(["undirected", "twoway", "both", "mutual", "bidirectional"], BOTH)
YES, NO = ("yes", "y", "true", "t", "1"), ("no", "n", "false", "f", "0")
ONE_WAY = WAYS | dict.fromkeys(YES, FORWARD) | dict.fromkeys(NO, BOTH) | {"-1": BACKWARD}
TWO_WAY = WAYS | dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
# What a cell means, by its column's key.
FLAGS = {"type": WAYS, "oneway": ONE_WAY, "one_way": ONE_WAY, "twoway": TWO_WAY, "two_way": TWO_WAY}
DIRECTION = re.compile(r"direct|revers|symm|(one|two|both|[12])way|^(return|back|r(ev)?cost|ways?$)|dir$|back(ward)?$")
# Cells that may answer whether an edge is one-way: yes or no as spreadsheets spell them, and arrows.
ANSWER = re.compile("|".join([*ONE_WAY, "ja|nein|wahr|falsch|oui|non|vrai|faux|s[ií]|[-=]*[<>←→↔][-=>]*"]))
STATEMENT = re.compile(r"\W*(un)?directed(( \w+)? (graph|network|edge)|\W*(true|yes)?$)|% asym\b", re.IGNORECASE)
NEGATIVE = re.compile(r"-[0.,]*[1-9][-+\d.,eE]*")


class Ways:
    def __init__(self, table: Table, lines: list[str], directed: bool) -> None:
        self._table = table
        self._has_signs = {"cost", "reverse_cost"} <= table.columns.keys()  # pgRouting closes a way by a negative cost
        flags = (name for name in FLAGS if name in table.columns)
        self.column = next((name for name in flags if name != "type" or self._words(name) & WAYS.keys()), "")
        statement = next(filter(None, map(STATEMENT.match, lines[: min(table.records) - 1])), None)  # as SNAP's
        self._usual = FORWARD if (not statement[1] if statement else directed) else BOTH
        self._is_stated = bool(statement or self.column)
        self._is_osmnx = "osmid" in table.columns
        # OSMnx gives a two-way street a line for each way, and their costs may differ.
        streets = (row for row in table.records.values() if self._is_osmnx and word(row, "oneway") in NO)
        self._listed = {(row["from"], row["to"]) for row in streets}

    def check_other(self, column: str, is_measure: bool) -> None:
        # pgRouting's signs settle every way, and OSMnx's `reversed` only tells how the street was drawn.
        if self._has_signs or (self._is_osmnx and column == "reversed") or column.startswith("note_"):
            return
        words = set() if self._is_stated or is_measure else self._words(column)
        has_answers = words & WAYS.keys() or (words - {"1"} and all(map(ANSWER.fullmatch, words)))
        if has_answers or DIRECTION.search(column.replace("_", "")):
            question = f"does column {self._table.columns[column][:40]!r} state a direction?"
            if_so = "If so, head it oneway or twoway (by what a yes means), or reverse_cost (beside cost)"
            raise LineError(self._table.line, f"{question} {if_so}. If not, put note_ before its name")

    def of(self, row: Record) -> tuple[bool, bool]:
        cell = row.get(self.column, "")
        flagged = FLAGS[self.column].get(word(row, self.column)) if cell else None
        if self._has_signs:
            there, back = flagged or BOTH
            closed_there, closed_back = (NEGATIVE.fullmatch(row.get(name, "")) for name in ("cost", "reverse_cost"))
            return there and not closed_there, back and not closed_back
        if not flagged and (cell or self.column.startswith("two")):  # there, an empty cell may mean either
            heading = self._table.columns[self.column]
            raise InputError(f"{cell[:40]!r} under {heading!r} is no direction. Write 'one-way' or 'two-way'")
        ways = flagged or self._usual
        return FORWARD if ways == BOTH and (row["to"], row["from"]) in self._listed else ways

    def _words(self, column: str) -> set[str]:
        return {word(row, column) for row in self._table.records.values()} - {""}


def word(row: Record, column: str) -> str:
    return re.sub(r"(?<=\w)[-_ ]|\.0$", "", row.get(column, "").casefold())

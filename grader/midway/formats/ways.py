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
DIRECTION = re.compile(r"direct|revers|symm|(one|two|both|[12])way|^(return|back|r(ev)?cost|ways?$)|dir$|back(ward)?$")
# Cells that may answer whether an edge is one-way: yes or no as spreadsheets spell them, and arrows.
ANSWER = re.compile("|".join([*ONE_WAY, "ja|nein|wahr|falsch|oui|non|vrai|faux|s[ií]|[-=]*[<>←→↔][-=>]*"]))
STATEMENT = re.compile(r"\W*(un)?directed(( \w+)? (graph|network|edge)|\W*(true|yes)?$)|% asym\b", re.IGNORECASE)
NEGATIVE = re.compile(r"-[0.,]*[1-9][-+\d.,eE]*")


class Ways:
    def __init__(self, table: Table, heading: list[str], directed: bool) -> None:
        """`heading` is the lines above the edges."""
        self._table = table
        signs = [name for name in table.columns if key(name) in ("cost", "reversecost")]
        self._signs = sorted(signs, key=key) if len(signs) == 2 else []  # pgRouting closes a way by a negative cost
        flags = (name for name in table.columns if key(name) in FLAGS)
        self.column = next((name for name in flags if key(name) != "type" or self._words(name) & WAYS.keys()), "")
        statement = next(filter(None, map(STATEMENT.match, heading)), None)  # such as SNAP's '# Directed graph'
        self._usual = FORWARD if (not statement[1] if statement else directed) else BOTH
        self._is_stated = bool(statement or self.column or self._signs)
        # OSMnx gives a two-way street a line for each way, and their costs may differ.
        streets = (record for record in table.records.values() if "osmid" in record)
        self._listed = {ends(record) for record in streets if flag_word(record.get(self.column, "")) in NO}

    def check_other(self, column: str, is_measure: bool) -> None:
        # pgRouting repeats what its signs say, and OSMnx's `reversed` only tells how the street was drawn.
        harmless = ("reversecost", "oneway") if self._signs else ("reversed",) if "osmid" in self._table.columns else ()
        words = set() if self._is_stated or is_measure else self._words(column)
        has_answers = words - {"1"} and all(map(ANSWER.fullmatch, words))
        if (has_answers or DIRECTION.search(key(column))) and not key(column).startswith(("note", *harmless)):
            if_so = "If so, head it oneway or twoway (by what a yes means), or reverse_cost (beside cost)"
            question = f"does column {column[:40]!r} state a direction? {if_so}. If not, put note_ before its name"
            raise LineError(self._table.line, question)

    def of(self, record: Record) -> tuple[bool, bool]:
        cell = record.get(self.column, "")
        flagged = FLAGS[key(self.column)].get(flag_word(cell)) if cell else None
        if self._signs:
            there, back = flagged or BOTH
            closed_there, closed_back = (NEGATIVE.fullmatch(record.get(name, "")) for name in self._signs)
            return there and not closed_there, back and not closed_back
        if not flagged and (cell or key(self.column) == "twoway"):  # there, an empty cell may mean either
            raise InputError(f"{cell[:40]!r} under {self.column!r} is no direction. Write 'one-way' or 'two-way'")
        ways = flagged or self._usual
        return FORWARD if ways == BOTH and ends(record)[::-1] in self._listed else ways

    def _words(self, column: str) -> set[str]:
        return {flag_word(record.get(column, "")) for record in self._table.records.values()} - {""}


def flag_word(cell: str) -> str:
    return re.sub(r"(?<=\w)[-_ ]|\.0$", "", cell.casefold())

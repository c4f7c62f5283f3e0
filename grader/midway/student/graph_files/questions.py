"""Rejects a file that may mean something other than what was read. Nothing here changes how a file is read."""

import re
from collections import Counter

from midway.student.graph_files.edgelist import COST, IGNORED, LENGTH
from midway.student.graph_files.table import COMMENT_OR_EMPTY, NUMERIC, SPLIT, LineError, Table, header_keys, split
from midway.student.graph_files.ways import MEANINGS, ONE_WAY, WAYS, Ways, words

DIRECTION = re.compile(r"direct|revers|symm|(one|two|both|[12])way|^(return|back|r(ev)?cost|ways?$)|(dir|back)$")
# Cells that may answer whether an edge is one-way: a tick, an arrow, or yes and no as spreadsheets spell them.
ANSWER = re.compile("|".join(ONE_WAY) + "|x|[-<>←→↔]*[<>←→↔]|both|(for|back)ward|ja|nein|wahr|falsch|oui|non|vrai|faux")
TOTAL = re.compile(r"(grand |sub)?totals?\b|(grand|sum)$")


def about_columns(table: Table, ways: Ways, cost: str) -> None:
    if ways.is_pgrouting or list(table.columns) == ["from", "to", "3"]:  # pgRouting's signs settle every way
        return
    understood = {*IGNORED, *COST, *LENGTH, cost, ways.column, "reversed" if ways.is_osmnx else ""}
    for name in (name for name in table.columns if name not in understood and not name.startswith("note_")):
        cells = set() if ways.column else words(table, name)
        has_answers = cells & WAYS.keys() or (cells - {"1"} and all(map(ANSWER.fullmatch, cells)))
        if has_answers or DIRECTION.search(name.replace("_", "")):
            question = f"does column {table.columns[name][:40]!r} state a direction?"
            if_so = "If so, call it oneway or twoway (by what a yes means) in a header, or reverse_cost (beside cost)"
            raise LineError(table.line, f"{question} {if_so}. If not, put note_ before its name")


def about_top_lines(table: Table) -> None:
    nodes = {row[end] for row in table.rows.values() for end in ("from", "to")}
    for number, line in enumerate(table.top, 1):
        cells = [] if COMMENT_OR_EMPTY.match(line) else split(line, table.separator)
        fits = len(cells) == len(table.columns) and (len(cells) == 2 or any(map(NUMERIC.match, cells)))
        if fits and nodes.intersection(cells):
            raise LineError(number, "is this an edge? If so, write a header above it. If not, put # before it")
    keys = [] if table.has_header else header_keys("".join(table.top[-1:]).lstrip("#% ")[:100_000], "")
    if len(keys) == len(table.columns) and (keys[:2] != ["from", "to"] or MEANINGS.keys() & keys):
        raise LineError(len(table.top), "is this comment the header? If so, remove its #. If not, delete it")


def about_outer_edges(table: Table, first_line: str, start: str, goal: str) -> None:
    """Raises LineError if the first edge looks like a title, or the last like a row of totals.

    Either can have the shape of an edge, but then its names appear nowhere else.
    """
    ends = [(row["from"].casefold(), row["to"].casefold()) for row in table.rows.values()]
    uses = Counter(name for pair in [*ends, (start.casefold(), goal.casefold())] for name in pair)
    may_be_title = not table.has_header and not first_line.rstrip().endswith("}")  # networkx writes no title
    if may_be_title and {uses[name] for name in ends[0] if not name.isdecimal()} == {1}:
        header = table.separator.join(["from", "to", "cost", *list(table.columns)[3:30]][: len(table.columns)])
        remedy = f"Put # before a title, or call a header's ends from and to. If it is an edge, write {header!r} above"
        raise LineError(table.line, f"is this a title or a header? {remedy}. {SPLIT}")
    if any(TOTAL.match(name) and uses[name] == 1 for name in ends[-1]):
        raise LineError(max(table.rows), "is this a row of totals? If so, put # before it. If not, move it up")

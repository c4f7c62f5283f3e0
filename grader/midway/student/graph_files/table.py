"""Splits an edge list into rows. The header, or else the first line, sets the separator and the columns."""

import csv
import re
from typing import NamedTuple, TypeAlias

from midway.base.errors import InputError

Row: TypeAlias = dict[str, str]  # a line's cells, by the keys of their columns

FROM = ("from", "source", "src", "origin", "start", "node1", "node_1", "u")
TO = ("to", "target", "dst", "destination", "end", "node2", "node_2", "v")
COMMENT_OR_EMPTY = re.compile(r'\s*[#%]|[\s,;"]*$')
ENCLOSED = r'"[^"]*"|\([^()]*\)'  # one name, whatever it holds. networkx calls a grid's nodes (0, 1)
ATTRIBUTES = re.compile(r"^([^{]*)\{('.*)?\}\s*$")  # networkx ends each line with these: {'weight': 2}
ATTRIBUTE = re.compile(r"""'([^']+)': (?:np\.\w+\()?('[^']*'|"[^"]*"|\{[^{}]*\}|[^,)}]*)""")
NUMERIC = re.compile(r"\W*\d")
SPLIT = "If a line is split wrongly, put quotes round a cell that holds the separator, or add --separator space or '|'"
REMEDY = f"Write one edge on each line: from, to, cost. A header uses those words. Before other lines, put #. {SPLIT}"


class LineError(InputError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


class Table(NamedTuple):
    line: int  # of the header, or else of the first edge
    has_header: bool
    separator: str
    columns: dict[str, str]  # each key's heading. The keys of the edge's ends are "from" and "to"
    rows: dict[int, Row]  # by line number
    top: list[str]  # the lines above the first edge


def read_table(text: list[str], separator: str) -> Table:
    lines = {number: line for number, line in enumerate(text, 1) if not COMMENT_OR_EMPTY.match(line)}
    if too_long := [number for number, line in lines.items() if len(line) > 100_000]:
        raise LineError(too_long[0], "it has over 100,000 characters. Write one edge on each line")
    header = next((number for number in list(lines)[:20] if header_keys(lines[number], separator)), 0)
    if header == max(lines, default=0):
        raise LineError(header or 1, "there are no edges. Each line should hold: from, to, cost")
    first = lines[header or min(lines)]
    separator = separator or separator_of(first)
    cells = split(first, separator)
    keys = header_keys(first, separator) or ["from", "to", *map(str, range(3, len(cells) + 1))]
    if len(set(keys)) < len(keys):
        raise LineError(header, "two columns have one name, or hold one end. Keep one")
    rows = {n: read_row(n, line, separator, keys, header) for n, line in lines.items() if n > header}
    headings = dict(zip(keys, cells, strict=True)) if header else {}
    columns = headings | {name: headings.get(name) or name for row in rows.values() for name in row}
    return Table(header or min(rows), bool(header), separator, columns, rows, text[: min(rows) - 1])


def read_row(number: int, line: str, separator: str, keys: list[str], header: int) -> Row:
    cells, attributes = split(line, separator), ATTRIBUTES.match(line)
    row, width = dict(zip(keys, cells, strict=False)), 2 if attributes else len(keys)
    if " # " in re.sub(ENCLOSED, "", line) and not attributes:
        raise LineError(number, "a comment needs a line of its own, and a name with # in it needs quotes")
    if not all(row.get(end, "").strip("-<>=") for end in ("from", "to")):
        raise LineError(number, f"an edge needs two nodes. In place of arrows, add --directed. {REMEDY}")
    if len(cells) > width or (len(cells) < width and not header):
        raise LineError(number, f"{len(cells)} cells where {width} belong, unless the first line is wrong. {REMEDY}")
    pairs = ATTRIBUTE.findall(line, attributes.end(1)) if attributes else []
    return {key(name): value.strip("'\"") for name, value in pairs} | row


def separator_of(line: str) -> str:
    """Guesses a line's separator.

    A space stands for any run of blanks. Blanks after a comma or a semicolon are only padding.
    """
    bare = re.sub(rf"{ENCLOSED}|(?<=[,;])\s+", "_", ATTRIBUTES.sub(r"\1", line).strip())
    return next((mark for mark in "\t;," if mark in bare), " ")


def split(line: str, separator: str) -> list[str]:
    text = ATTRIBUTES.sub(r"\1", line).rstrip(f" \t{separator}")  # spreadsheets pad short rows
    if separator == " ":
        return [word.strip('"') for word in re.findall(rf"(?:{ENCLOSED})(?!\S)|\S+", text)]
    return [" ".join(cell.split()) for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]


def header_keys(line: str, separator: str) -> list[str]:
    """Returns the columns' keys, or [] if the line is not a header. 'u v' and 'source, target, 5' are not headers."""
    separator = separator or separator_of(line)
    cells = split(line, separator)
    sources, targets = named(cells, FROM), named(cells, TO)
    if not sources or not targets or cells == ["u", "v"] or any(map(NUMERIC.match, cells[2:3])):
        return []
    if separator == " " and abs(cells.index(sources[0]) - cells.index(targets[0])) > 1:  # 'from Arad to Sibiu'
        return []
    ends = dict.fromkeys(sources, "from") | dict.fromkeys(targets, "to")
    return [ends.get(cell) or key(cell) or str(at) for at, cell in enumerate(cells, 1)]


def named(headings: list[str], words: tuple[str, ...]) -> list[str]:
    """Returns the headings that are one of the words, or else those that begin with one, as FromNodeId does."""
    exact = [heading for heading in headings if key(heading) in words]
    return exact or [heading for heading in headings if key(heading).split("_")[0] in words]


def key(heading: str) -> str:
    """Normalises a heading, so that 'Reverse cost', ReverseCost and reverse_cost give the same key."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", "_", heading).strip("_").casefold()

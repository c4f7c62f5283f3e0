"""Splits an edge list into records. The header, or else the first line, sets the separator and the columns."""

import csv
import re
from typing import NamedTuple, TypeAlias

from midway.errors import InputError

Record: TypeAlias = dict[str, str]  # a line's cells, by the keys of their columns

FROM, TO = ("from", "source", "src", "origin", "node_1"), ("to", "target", "dst", "dest", "destination", "node_2")
# Comments (but in #1,#2,5 these are names), empty rows, and Excel's hint.
SKIPPED = re.compile(r'\s*[#%](?!\w+[\s,;|]+#\w)|"[#%] |[\s,;|"]*$|sep=.$')
ENCLOSED = r'"[^"]*"|\([^()]*\)'  # one name, whatever it holds
ATTRIBUTES = re.compile(r"""[\s,;|]\{(?=['"}])""")
ATTRIBUTE = re.compile(r"""['"]([^'"]+)['"]: *(?:np\.\w+\()?('[^']*'|"[^"]*"|\{[^{}]*\}|[^,)}]*)""")
NUMERIC = re.compile(r"\W*\d")
SPLIT = "Cells were split at each {!r}: put quotes round a cell that holds one, or add --separator"
REMEDIES = "Correct it. In a header, write from, to and cost. Before a title or a note, put #. " + SPLIT


class LineError(InputError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


class Table(NamedTuple):
    line: int  # of the header, or else of the first edge
    separator: str
    columns: dict[str, str]  # each key's heading. The keys of the edge's ends are "from" and "to"
    top: dict[int, list[str]]  # the cells of the title and the header, by line number
    records: dict[int, Record]


def read_table(lines: list[str], separator: str) -> Table:
    rows = {number: line for number, line in enumerate(lines, 1) if not SKIPPED.match(line)}
    if too_long := [number for number, line in rows.items() if len(line) > 100_000]:
        raise LineError(too_long[0], "it has over 100,000 characters. Write one edge on each line")
    header = next((number for number in list(rows)[:20] if header_keys(rows[number], separator)), 0)
    edges = {number: line for number, line in rows.items() if number > header and line != rows.get(header)}
    if not edges:
        raise LineError(header or 1, "there are no edges. Each line should hold: from, to, cost")
    first = header or min(rows)
    separator = separator or find_separator([rows[first], *edges.values()])
    top = {number: split(line, separator) for number, line in rows.items() if number <= header}
    table = Table(first, separator, columns_of(first, rows[first], separator), top, {})
    records = {number: record(number, line, table) for number, line in edges.items()}
    attributes = {name: name for row in records.values() for name in row if name not in table.columns}
    return table._replace(columns=table.columns | attributes, records=records)


def find_separator(lines: list[str]) -> str:
    """The first line's. But tabs between three words on every line may only line the columns up."""
    mark = separator_of(lines[0])
    return " " if mark == "\t" and all(len(line.split()) == 3 for line in lines) else mark


def columns_of(number: int, line: str, separator: str) -> dict[str, str]:
    """Without a header, the columns after the ends have numbers."""
    cells, keys = split(line, separator), header_keys(line, separator)
    if len(set(keys)) < len(keys):
        raise LineError(number, "two columns have one name, or hold one end. Keep one, and write one edge on each line")
    if not keys:
        cells = keys = ["from", "to", *([] if parts(line)[1:] else map(str, range(3, len(cells) + 1)))]
    return {name: cell or name for name, cell in zip(keys, cells, strict=True)}


def record(number: int, line: str, table: Table) -> Record:
    text, *attributes = parts(line)
    cells, width = split(text, table.separator), len(table.columns)
    row = dict(zip(table.columns, cells, strict=False))
    if text.count('"') % 2:
        cause = "a quote is not closed on this line"
    elif " # " in re.sub(ENCLOSED, "", text):
        cause = "a comment needs a line of its own, and a name with # in it needs quotes"
    elif len(cells) > width or (2 <= len(cells) < width and not table.top):
        cause = f"{len(cells)} cells where {width} belong"
        cause += f", unless line {table.line} is at fault" if number > table.line else ""
    elif not all(row.get(end, "").strip("-<>=|") for end in ("from", "to")):
        cause = "an edge needs two nodes, and an empty cell or an arrow is none"
    else:
        return {key(name): value.strip("'\" ") for name, value in ATTRIBUTE.findall("".join(attributes))} | row
    raise LineError(number, f"{cause}. {REMEDIES.format(table.separator)}")


def parts(line: str) -> list[str]:
    """networkx ends a line with attributes, such as {'weight': 2}. They are a second part."""
    return ATTRIBUTES.split(line, 1) if line.rstrip().endswith("}") else [line]


def separator_of(line: str) -> str:
    """A space stands for any run of blanks. The comma in 'A B 4,5' is a decimal mark."""
    bare = re.sub(rf"{ENCLOSED}|(?<=[,;|])\s+|\s[\d.]+,\d+$", "_", parts(line)[0].strip())
    return next((mark for mark in "\t;|," if mark in bare), " ")


def split(line: str, separator: str) -> list[str]:
    """The cells, without networkx's attributes or empty cells at the end."""
    text = parts(line)[0]
    if separator == " ":
        return [word.strip('"') for word in re.findall(rf"(?:{ENCLOSED})(?!\S)|\S+", text)]
    cells = [" ".join(cell.split()) for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]
    return cells[: max((at for at, cell in enumerate(cells, 1) if cell), default=0)]


def header_keys(line: str, separator: str) -> list[str]:
    """The columns' keys, or none if the line is no header."""
    separator = separator or separator_of(line)
    cells = split(line, separator)
    more_from, more_to = (("u", "start"), ("v", "end")) if len(cells) > 2 else ((), ())  # alone, these are nodes
    sources, targets = named(cells, FROM + more_from), named(cells, TO + more_to)
    if not sources or not targets or any(map(NUMERIC.match, cells[2:3])):  # as in 'source, target, 5'
        return []
    if separator == " " and abs(cells.index(sources[0]) - cells.index(targets[0])) > 1:  # as in 'from Arad to Sibiu'
        return []
    ends = dict.fromkeys(sources, "from") | dict.fromkeys(targets, "to")
    return [ends.get(cell) or key(cell) or str(at) for at, cell in enumerate(cells, 1)]


def named(headings: list[str], words: tuple[str, ...]) -> list[str]:
    """The headings that are one of the words, or failing that those that begin with one, as FromNodeId does."""
    exact = [heading for heading in headings if key(heading) in words]
    return exact or [heading for heading in headings if key(heading).split("_")[0] in words]


def key(heading: str) -> str:
    """One spelling for 'Reverse cost', ReverseCost and reverse_cost."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z])(?=\d)", "_", heading).strip("_").casefold()

"""Gives each cell its column's name. A header names an edge's two ends, and only a header may have a title."""

import re
from statistics import mode, multimode
from typing import NamedTuple, TypeAlias

from midway.formats.rows import LineError, separator_of, split_rows

Record: TypeAlias = dict[str, str]  # a row's cells, by their columns' names

FROM, TO = ("from", "source", "src", "origin", "node1"), ("to", "target", "dst", "dest", "destination", "node2")
COST, LENGTH = ("cost", "weight"), ("distance", "dist", "length")
TOP = 20  # the header and the separator are sought in this many first rows
# Comments (but in #1,#2,5 these are names), empty rows, and Excel's hint.
SKIPPED = re.compile(r'\s*[#%](?!\w+[\s,;|]+#\w)|"[#%] |[\s,;|"]*$|sep=.$')
ATTRIBUTES = re.compile(r"""[\s,;|]\{(?=['"}])""")  # networkx ends a line with {'weight': 2}
ATTRIBUTE = re.compile(r"""['"]([^'"]+)['"]: *(?:np\.\w+\()?('[^']*'|"[^"]*"|\{[^{}]*\}|[^,)}]*)""")
SPLIT = "The line was split at each {!r}: put quotes round a cell that holds one, or add --separator"
REMEDIES = "Correct it, or put # before a line that is no edge. In a header, write from, to and cost. " + SPLIT


class Table(NamedTuple):
    line: int  # of the header, or else of the first edge
    columns: list[str]  # beside the two ends, which every record calls "from" and "to"
    titles: dict[int, Record]  # the rows above the header that fit its columns, by line number
    records: dict[int, Record]  # the rows below it
    separator: str


def read_table(lines: list[str], separator: str) -> Table:
    kept = ["" if SKIPPED.match(line) else line for line in lines]  # so that each keeps its number
    parts = [ATTRIBUTES.split(line, 1) if line.rstrip().endswith("}") else [line] for line in kept]
    separator = separator or find_separator([part[0] for part in parts if part[0]])
    rows = split_rows([part[0] for part in parts], separator)
    line, header, names = find_header(rows, lines)
    if not header and any(len(part) > 1 for part in parts):  # before networkx's attributes there are only the ends
        names = names[:2]
    records = {}
    for number, cells in rows.items():
        attributes = {name: value.strip("'\" ") for name, value in ATTRIBUTE.findall("".join(parts[number - 1][1:]))}
        if cells != header and not any(cells[len(names) :]):
            records[number] = attributes | dict(zip(names, cells, strict=False))
        elif cells != header and number >= line:
            raise LineError(number, f"{len(cells)} cells where {len(names)} belong. {REMEDIES.format(separator)}")
    titles = {number: records.pop(number) for number in list(records) if number < line}
    columns = dict.fromkeys([*names, *(name for record in records.values() for name in record)])
    return Table(line, [name for name in columns if name not in ("from", "to")], titles, records, separator)


def find_separator(lines: list[str]) -> str:
    """The header's, or else that of most lines."""
    headers = [line for line in lines[:TOP] if header_names(line.split(separator_of(line)))]
    separator = mode(map(separator_of, headers[-1:] or lines[:TOP] or [""]))
    if separator == "\t" and all(len(line.split()) == 3 and line[0] != "\t" for line in lines):
        return " "  # the tabs may only line the columns up
    return separator


def find_header(rows: dict[int, list[str]], lines: list[str]) -> tuple[int, list[str], list[str]]:
    """Its line, its cells if there is one, and the columns' names."""
    if all(map(header_names, rows.values())):
        raise LineError(1, "there are no edges. Each line should hold: from, to, cost")
    # A title may say "from" and "to" as well, so the last such row counts.
    header = next((cells for cells in reversed([*rows.values()][:TOP]) if is_header(cells, rows)), [])
    line = next(number for number, cells in rows.items() if cells == header or not header)
    names = header_names(header) or implied_names(rows, lines[: line - 1])
    if len(set(names)) < len(names):
        twins = ", ".join(cell[:40] for cell, name in zip(header, names, strict=False) if names.count(name) > 1)
        raise LineError(line, f"two columns have one name, or hold one end: {twins[:200]}. Rename the extra ones")
    return line, header, names


def is_header(cells: list[str], rows: dict[int, list[str]]) -> bool:
    """A row of only 'source, target' may be an edge, if other rows have those names."""
    others = (cell for row in rows.values() if row != cells for cell in row)
    return bool(header_names(cells)) and (len(cells) > 2 or set(cells).isdisjoint(others))


def header_names(cells: list[str]) -> list[str]:
    """The columns' names, or none if the cells are no header."""
    # These words are also nodes' names, so they count only beside a cost's.
    has_cost = named(cells, COST + LENGTH)
    more_from, more_to = (("u", "start"), ("v", "end")) if has_cost else ((), ())
    sources, targets = named(cells, FROM + more_from), named(cells, TO + more_to)
    if not sources or not targets or (not has_cost and any(re.match(r"\W*\d", cell) for cell in cells)):
        return []
    ends = dict.fromkeys(sources, "from") | dict.fromkeys(targets, "to")
    width = max(at for at, cell in enumerate(cells, 1) if cell)
    return [ends.get(cell, cell or str(at)) for at, cell in enumerate(cells[:width], 1)]


def implied_names(rows: dict[int, list[str]], comments: list[str]) -> list[str]:
    """SNAP and numpy put the header in a comment. Without one, the columns after the ends have numbers."""
    width = min(multimode(map(len, rows.values())), key=lambda width: abs(width - 3))
    names = header_names(re.findall(r"[^\s,;|#%]+", next(filter(str.strip, reversed(comments)), "")))
    return names if len(names) == width else ["from", "to", *map(str, range(3, width + 1))]


def named(columns: list[str], words: tuple[str, ...]) -> list[str]:
    """The columns called by one of the words, or failing that those that begin with one, as FromNodeId does."""
    exact = [name for name in columns if key(name) in words]
    return exact or [n for n in columns if re.split(r"[\W_]|(?<=[a-z])(?=[A-Z])", n.strip('" '))[0].lower() in words]


def ends(record: Record) -> tuple[str, str]:
    return record.get("from", ""), record.get("to", "")


def key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())

"""Splits the lines of an edge list into rows of cells."""

import csv
import re
from collections.abc import Iterator

ENCLOSED = r'"[^"]*"|\([^()]*\)'  # one name, whatever it holds
DECIMAL_COMMAS = re.compile(r"([^\s,]+\s+){2,}[\d.]+,\d+(\s+[\d.]+(,\d+)?)*")  # as in A B 4,5


class LineError(Exception):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


def separator_of(line: str) -> str:
    """A space stands for any run of blanks."""
    bare = re.sub(rf"{ENCLOSED}|(?<=[,;|])\s+", "_", line.strip())
    marks = "\t;|" if DECIMAL_COMMAS.fullmatch(bare) else "\t;|,"
    return next((mark for mark in marks if mark in bare), " ")


def split_rows(lines: list[str], separator: str) -> dict[int, list[str]]:
    """By line number, without empty rows or empty columns."""
    split = enumerate(map(split_at_blanks, lines), 1) if separator == " " else csv_rows(lines, separator)
    rows = {number: [" ".join(cell.split()) for cell in cells] for number, cells in split}
    used = {at for cells in rows.values() for at, cell in enumerate(cells) if cell}
    return {n: [cell for at, cell in enumerate(cells) if at in used] for n, cells in rows.items() if any(cells)}


def split_at_blanks(line: str) -> list[str]:
    return [word.strip('"') for word in re.findall(rf"(?:{ENCLOSED})(?!\S)|\S+", line)]


def csv_rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    tidy = (re.sub(r'" +(?=[,;|\t]|$)', '"', line) + "\n" for line in lines)
    reader = csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise LineError(number, "a quote is unmatched or a cell is too long. Close the quote, or shorten it") from None

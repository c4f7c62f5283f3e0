"""CSV files, as spreadsheets and course sites write and read them."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from midway.base.errors import InputError
from midway.base.files import read_bytes
from midway.base.text import one_line
from midway.instructor.names import folded

MAX_BYTES = 50_000_000
BOM = "\ufeff"
GROUPED = re.compile(r"(?P<whole>[0-9]{1,3}([,.' \xa0\u202f][0-9]{3})+)[.,](?P<part>[0-9]{1,2})")  # 1,000.00

Cells = list[str]


def width(row: Cells) -> int:
    return sum(bool(cell.strip()) for cell in row)


class Sheet:
    """A CSV file, with its dialect and its header detected.

    The header is the row with the most `known` titles, or else the widest. Other rows may stand above it.
    """

    def __init__(self, path: Path, known: Callable[[Cells], int] = lambda row: 0) -> None:
        content = read_bytes(path, MAX_BYTES)
        self._is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if self._is_utf16:
            content = content.decode("utf-16", "replace").encode("utf-8-sig")
        # Bytes that are not UTF-8 pass through unchanged, so any 8-bit encoding survives.
        text = content.decode("utf-8", "surrogateescape")
        if "\0" in text:
            raise InputError(f"{path} is not a CSV file in UTF-8. In Excel, save it as 'CSV UTF-8'")
        self.path, self.is_utf8 = path, is_decoded(text)
        self._bom = BOM if text.startswith(BOM) else ""
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        csv.field_size_limit(MAX_BYTES)  # Moodle puts whole essays in a cell
        try:
            readings = {mark: numbered_rows(text.removeprefix(BOM), mark) for mark in ",;\t|"}
        except csv.Error as error:
            raise InputError(f"{path} is not a CSV file ({error})") from None
        headers = {
            mark: max(rows.values(), key=lambda row: (known(row), width(row)), default=[])
            for mark, rows in readings.items()
        }
        self.delimiter = max(headers, key=lambda mark: (known(headers[mark]), regularity(readings[mark])))
        self.rows, self.header = readings[self.delimiter], headers[self.delimiter]
        self.titles = [folded(title) for title in self.header]
        top = next((line for line, row in self.rows.items() if row is self.header), 0)
        filled = {line: row for line, row in self.rows.items() if width(row) and row != self.header}
        self.body = {line: row for line, row in filled.items() if line > top or width(row) > 1}
        self.below = {line: row for line, row in filled.items() if line > top}

    def column(self, pattern: str) -> int | None:
        return next(iter(self.columns(pattern)), None)

    def columns(self, pattern: str) -> list[int]:
        """Returns the indexes of the columns whose whole title, in lower case, matches the pattern."""
        return [at for at, title in enumerate(self.titles) if re.fullmatch(pattern, title)]

    def spelled(self, rows: Iterable[Cells]) -> bytes:
        """Returns the rows as a file in this sheet's dialect.

        UTF-16 becomes plain UTF-8 CSV, which every site takes.
        """
        buffer, delimiter = io.StringIO(), "," if self._is_utf16 else self.delimiter
        csv.writer(buffer, delimiter=delimiter, lineterminator=self._line_end).writerows(rows)
        return (self._bom + buffer.getvalue()).encode("utf-8", "surrogateescape")


def numbered_rows(text: str, delimiter: str) -> dict[int, Cells]:
    """Parses CSV text into rows, keyed by the number of the line on which each begins."""
    reader, rows, line = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter), {}, 1
    for row in reader:
        rows[line], line = row, reader.line_num + 1
    return rows


def regularity(rows: dict[int, Cells]) -> tuple[int, int]:
    """Scores a delimiter's reading: returns how many rows have the commonest length above 1, and that length.

    An essay in one cell may be full of semicolons, so only rows of equal length show the true delimiter.
    """
    lengths = Counter(len(row) for row in rows.values() if len(row) > 1)
    return max(((count, length) for length, count in lengths.items()), default=(0, 0))


def is_decoded(text: str) -> bool:
    return not re.search("[\udc80-\udcff]", text)


def cell(row: Cells, column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def cell_number(text: str) -> float | None:
    """Parses a number with a decimal point or comma, or returns None.

    "1,000" gives None, since it is a thousand in some places and one in others.
    """
    if match := GROUPED.fullmatch(text):
        return float(re.sub(r"\D", "", match["whole"]) + "." + match["part"])
    is_plain = re.fullmatch(r"[0-9]+([.,][0-9]+)?([eE][-+]?0?[0-9])?", text)
    return float(text.replace(",", ".")) if is_plain and not re.fullmatch(r"[1-9][0-9]*,[0-9]{3}", text) else None


def whole_id(text: str) -> str:
    """Returns an id without the decimals or the digit grouping that a spreadsheet may have added."""
    if re.fullmatch(r"[0-9]{1,3}([,.' \xa0\u202f][0-9]{3})+", text):
        return re.sub(r"\D", "", text)
    return re.sub(r"(?<=[0-9])[.,]0+$", "", text)


def text_cell(text: str) -> str:
    """Returns the text on one line, with a leading apostrophe if a spreadsheet would run it as a formula."""
    text = one_line(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(rows: Iterable[Sequence[str]], encoding: str = "utf-8") -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue().encode(encoding)

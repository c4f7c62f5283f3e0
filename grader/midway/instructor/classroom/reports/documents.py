"""Prepares a student's files for a page: as exact text where possible, or else as a download."""

import base64
import re
from typing import NamedTuple

from midway.base.text import printable, source_lines

MAX_SHOWN = 200_000  # characters of a readme
NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f]")


class Document(NamedTuple):
    name: str
    lines: list[str]
    why_not: str = ""  # the reason that it is not shown
    link: str = ""  # if it is not shown: a data URL of the whole file, which works in a page that is sent alone


def plain_text(name: str, content: bytes) -> str | None:
    """Returns a readme's text, or None if it is not plain text in UTF-8."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None
    return None if not name.endswith(".txt") or NOT_TEXT.search(text) or text.startswith(("%PDF-", "{\\rtf")) else text


def readme_document(name: str, content: bytes) -> Document:
    if (text := plain_text(name, content)) is None:
        return download(name, content, "it is not UTF-8 text")
    if len(text) > MAX_SHOWN:
        return download(name, content, "it is too long")
    return Document(name, [shown(line) for line in re.split(r"\r\n?|\n", text)])


def code_document(name: str, content: bytes) -> Document:
    lines = source_lines(content)
    if lines is None:
        return download(name, content, "it is not text in the encoding that Python reads it in")
    # In code, a mark of direction could show the parts of a line in another order than Python's.
    return Document(name, [DIRECTION_MARKS.sub(lambda mark: ascii(mark[0])[1:-1], shown(line)) for line in lines])


def shown(line: str) -> str:
    return line if line.isprintable() else printable(line)


def download(name: str, content: bytes, why_not: str) -> Document:
    return Document(name, [], why_not, "data:application/octet-stream;base64," + base64.b64encode(content).decode())

"""Says what to do about a file that is not plain Python source, where Python's own message would not."""

import codecs
import re
from typing import NamedTuple

PASTE = "Paste the code into a code editor, and save it as a .py file in UTF-8."
# What a file begins with, and what that makes it.
FORMATS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "The file is saved as UTF-32. Save it again as UTF-8.",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "The file is saved as UTF-16. Save it again as UTF-8.",
    (b"{\\rtf",): f"The file is saved as RTF (rich text). {PASTE}",
    (b"PK\x03\x04",): f"The file is a zip, or a Word document. {PASTE}",
    (b"%PDF-",): f"The file is a PDF. {PASTE}",
}
# What a line begins with, or holds.
LINES = {
    rb"(```|~~~)": "This is a Markdown fence, and not Python. Delete each such line, and any words outside the code.",
    rb"([%!]|.*\bget_ipython\(\))": "This line works only in a notebook. Delete it.",
    rb">>> ": "This line has the prompt of Python's shell before it. Take each such prompt off.",
}


class Amiss(NamedTuple):
    words: str
    line: int = 0


def what_is_amiss(source: bytes, error: BaseException, line: int) -> Amiss | None:
    """Explains an error in loading the file, if its format or one of its lines is the known reason."""
    if not isinstance(error, SyntaxError | ValueError | NameError):
        return None
    for beginnings, words in FORMATS.items():
        if source.startswith(beginnings):
            return Amiss(words)
    if b"\0" in source:
        return Amiss("The file holds null bytes, as one in UTF-16 does. Save it again as UTF-8.")
    lines = source.removeprefix(codecs.BOM_UTF8).splitlines()
    if isinstance(error, SyntaxError) and not line:  # the file itself did not compile
        if re.search("utf-8|encoding", str(error), re.I) and (line := first_undecodable(lines)):
            return Amiss("This line has a character that is not in UTF-8. Save the file again as UTF-8.", line)
        fences = (at for at, text in enumerate(lines, 1) if text.startswith(b"```py"))
        line = next(fences, error.lineno or 0)  # Python stops sooner, at any words that stand before the fence
    elif "get_ipython" not in str(error):
        return None
    for pattern, words in LINES.items():
        if 0 < line <= len(lines) and re.match(pattern, lines[line - 1].lstrip()):
            return Amiss(words, line)
    return None


def first_undecodable(lines: list[bytes]) -> int:
    return next((at for at, text in enumerate(lines, 1) if text.decode("utf-8", "ignore").encode() != text), 0)

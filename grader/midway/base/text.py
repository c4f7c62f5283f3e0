"""Text for a terminal: readable numbers, and other people's text made harmless."""

import io
import re
import sys
import tokenize
import unicodedata

# Invisible characters that help to spell a language or an emoji: the joiners, Arabic's number signs, the marks that
# give punctuation a direction, and the tags of a flag. The controls that override a direction are not among them.
KEPT = re.compile("[\n\t\u00ad\u0600-\u0605\u061c\u06dd\u070f\u180e\u200c-\u200f\u2060\U000e0020-\U000e007f]")


def number(value: float) -> str:
    """Formats a number with up to seven decimals: enough to show a tiny difference, but not a float's noise."""
    return f"{value:.7f}".rstrip("0").rstrip(".")


def counted(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Returns the text with its control characters escaped, except for line breaks and tabs."""
    return text if text.isprintable() else "".join(map(visible, text.replace("\r\n", "\n")))


def one_line(text: str) -> str:
    return text if text.isprintable() else printable(text).replace("\n", "\\n").replace("\t", " ")


def visible(character: str) -> str:
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") or character in "\ufffe\uffff"
    return ascii(character)[1:-1] if hidden and not KEPT.match(character) else character


def isolated(name: str) -> str:
    """Wraps a right-to-left name in Unicode isolates, so that it does not reorder the words around it."""
    turns = not name.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name)
    return f"\u2068{name}\u2069" if turns else name


def anchor(heading: str) -> str:
    """The id by which a link reaches a heading of the handout."""
    return "-".join(re.findall(r"\w+", heading.lower()))


def source_lines(source: bytes) -> list[str] | None:
    """Decodes source as Python does, by its BOM or coding line, and splits it at any line ending. None if it cannot."""
    source = re.sub(rb"\r\n?", b"\n", source)
    try:
        return source.decode(tokenize.detect_encoding(io.BytesIO(source).readline)[0]).removesuffix("\n").split("\n")
    except (SyntaxError, UnicodeError, LookupError):
        return None


def forgive_the_console() -> None:
    """Makes stdout and stderr escape a character that the console cannot show, instead of raising an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def unbroken(html: str) -> str:
    """Marks what a browser must not break in an escaped command: an option with its value, or a word with a hyphen."""
    option = r"-\S+ (?:&quot;.*?&quot;|[^-\s]\S{0,19}(?!\S))"
    return re.sub(rf"(?<!\S)(?:{option}|(?=\S*-)\S+)", r'<span class="word">\g<0></span>', html)

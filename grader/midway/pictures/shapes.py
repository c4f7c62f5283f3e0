"""The curves and lettering of every picture. A place is a complex number."""

import cmath
import unicodedata
from html import escape
from typing import NamedTuple

from midway.base.text import printable
from midway.pictures.colours import INK

ELLIPSIS = "\u2026"


class Curve(NamedTuple):
    """A cubic Bezier curve."""

    tail: complex
    first: complex
    second: complex
    tip: complex

    def at(self, t: float) -> complex:
        s = 1 - t
        return s**3 * self.tail + 3 * s * s * t * self.first + 3 * s * t * t * self.second + t**3 * self.tip

    def heading(self, t: float) -> complex:
        return unit(self.at(t + 0.01) - self.at(t - 0.01))

    def data(self) -> str:
        return f"M{xy(self.tail)}C{xy(self.first)} {xy(self.second)} {xy(self.tip)}"

    def arrowhead(self, colour: str) -> str:
        heading = unit(self.tip - self.second)
        corners = self.tip, self.tip - heading * (13 + 6j), self.tip - heading * (13 - 6j)
        return f'<path d="M{" ".join(map(xy, corners))}z" fill="{colour}" stroke="#fff" stroke-width="0.7"/>'


def arc(a: complex, b: complex, bend: float, radius: float) -> Curve:
    """Returns a curve from the rim of the circle at `a` to the rim of the circle at `b`."""
    aside = unit(b - a) * 1j * bend
    return between_rims(a, a + (b - a) / 3 + aside, a + (b - a) * 2 / 3 + aside, b, radius)


def loop(place: complex, outward: complex, size: float, radius: float) -> Curve:
    return between_rims(place, place + outward * complex(size, -40), place + outward * complex(size, 40), place, radius)


def between_rims(a: complex, first: complex, second: complex, b: complex, radius: float) -> Curve:
    return Curve(a + unit(first - a) * radius, first, second, b + unit(second - b) * (radius + 2))


def unit(vector: complex) -> complex:
    return cmath.rect(1, cmath.phase(vector))


def xy(place: complex) -> str:
    return f"{round(place.real, 1):g} {round(place.imag, 1):g}"


def centre(place: complex) -> str:
    return f'cx="{place.real:.1f}" cy="{place.imag:.1f}"'


def text(place: complex, words: str, size: int, bold: bool = False, halo: bool = True, colour: str = INK) -> str:
    """Draws one centred line of text.

    The halo is one white patch behind all the letters, since a line that showed between them would turn 11 into 1/1.
    """
    weight = ' font-weight="700"' if bold else ""
    lettering = (
        f'<text x="{place.real:.1f}" y="{place.imag + size * 0.35:.1f}" font-size="{size}" text-anchor="middle" '
        f'fill="{colour}"{weight}>{escape(words)}</text>'
    )
    return patch(place, half_size(words, size)) + lettering if halo else lettering


def patch(middle: complex, half: complex) -> str:
    corner = middle - half
    return (
        f'<rect x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{2 * half.real:.1f}" height="{2 * half.imag:.1f}" '
        'rx="4" fill="#fff"/>'
    )


def text_lines(place: complex, words: str, size: int) -> str:
    lines = words.split("\n")
    return "".join(text(place + 1.2j * size * (at - (len(lines) - 1) / 2), line, size) for at, line in enumerate(lines))


def tooltip(words: str) -> str:
    return f"<title>{escape(printable(words))}</title>"


def half_size(words: str, size: int) -> complex:
    """Returns half the width and half the height that a label takes up."""
    return complex(text_width(words, size) / 2 + 3, size * 0.62 * (words.count("\n") + 1))


def text_width(words: str, size: int) -> float:
    """Estimates the width of a text. It errs on the wide side, since the reader's font is unknown."""
    return size * max(sum(map(letter_width, line)) for line in words.split("\n"))


def letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if letter in " .,:;'()fijlrt":
        return 0.4
    if letter in "mwMW@%" or ord(letter) >= 0x2000:
        return 1.25 if ord(letter) > 0xFFFF else 1.02
    return 0.76 if letter.isupper() or not letter.isascii() else 0.63


def fitting(words: str, size: int, width: float) -> int:
    """Returns how many letters of `words` fit in `width`, but at least one if there are any."""
    for at, letter in enumerate(words):
        width -= size * letter_width(letter)
        if width < 0:
            return max(at, 1)
    return len(words)


def clipped(words: str, size: int, width: float) -> str:
    if fitting(words, size, width) == len(words):
        return words
    return words[: fitting(words, size, width - size)].rstrip() + ELLIPSIS


def wrapped(words: str, size: int, width: float, most: int) -> list[str]:
    """Wraps `words` into at most `most` lines. The last ends in an ellipsis if more would follow."""
    lines: list[str] = []
    while len(lines) < most - 1 and (end := fitting(words, size, width)) < len(words):
        space = words.rfind(" ", 1, end + 1)
        end = space if space > 0 else end
        lines.append(words[:end])
        words = words[end:].lstrip()
    return [*lines, clipped(words, size, width)] if words else lines

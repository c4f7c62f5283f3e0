"""Keeps a name in a right-to-left script from reordering the sentence around it."""

import html
import re

from markupsafe import Markup

from midway.base.text import isolated, one_line, printable

LETTERS = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
NAME = re.compile(rf"{LETTERS}(?:(?:, |[ _.\u200c-]){LETTERS})*")


def for_terminal(text: str) -> str:
    return NAME.sub(lambda name: isolated(name[0]), one_line(text))


def for_page(text: str) -> Markup:
    return Markup(NAME.sub(r"<bdi>\g<0></bdi>", html.escape(printable(text))))

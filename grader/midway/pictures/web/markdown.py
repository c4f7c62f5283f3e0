"""Renders the course's own Markdown text, so that it can neither run a script nor make a page fetch anything."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from midway.base.text import one_line, printable

WEB_LINK = re.compile(r"https?://|mailto:", re.I)


class CourseMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Allows only web and mail links. A link to a file would be dead in a page that is sent alone."""
        return bool(WEB_LINK.match(url))


class AnyMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return True


def course_html(text: str) -> str:
    """Renders Markdown as HTML.

    Raw HTML stays text, an image becomes a link, and headings rank below the page's own.
    """
    reader = CourseMarkdown("js-default").disable("image")
    tokens = reader.parse(printable(text))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
        elif token.type == "paragraph_open":
            token.attrSet("dir", "auto")
    return str(reader.renderer.render(tokens, reader.options, {}))


def course_markdown(text: str) -> str:
    """Returns the text as a block quote for a Markdown file, which keeps an unclosed fence from running on.

    The file's viewer may allow anything, so text with HTML, an image or an unsafe link is fenced as plain text.
    """
    text = printable(text)
    if any(map(is_unsafe, all_tokens(AnyMarkdown("commonmark").parse(text)))):
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        text = f"{fence}text\n{text}\n{fence}"
    return quoted(text)


def quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def literal(text: str) -> str:
    """Escapes plain text as one line of Markdown."""
    return re.sub(r"[\\`*_\[\]#|~]", r"\\\g<0>", one_line(text).replace("&", "&amp;").replace("<", "&lt;"))


def all_tokens(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from all_tokens(token.children or [])


def is_unsafe(token: Token) -> bool:
    if token.type == "link_open":
        return not WEB_LINK.match(str(token.attrGet("href")))
    return token.type in ("html_block", "html_inline", "image")

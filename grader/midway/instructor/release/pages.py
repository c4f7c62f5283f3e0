"""The handout and the pages beside it, as Markdown and as HTML with its pictures inside it."""

import base64
import re
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from midway.base.files import read_bytes, read_text
from midway.base.text import anchor, unbroken
from midway.grading.interface import Assignment
from midway.instructor.release.handout import with_box
from midway.pictures.web.markdown import course_html, course_markdown
from midway.pictures.web.rendering import environment, rendered

POLICY = "<!-- policy -->"  # stands in for the course's own words, which are rendered under stricter rules


def handout_markdown(page: Path, assignment: Assignment) -> str:
    policy = assignment.rubric.course.policy
    return with_box(page.name, read_text(page), assignment, policy and course_markdown(policy))


def handout_page(page: Path, assignment: Assignment) -> bytes:
    reader, rubric = MarkdownIt("commonmark").enable("table"), assignment.rubric
    source = with_box(page.name, read_text(page), assignment, rubric.course.policy and POLICY)
    tokens = reader.parse(re.sub(r"<!--(?! policy).*?-->", "", source))
    headings = []
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            opening.attrSet("id", anchor(inline.content))
            headings.append((opening.tag, anchor(inline.content), inline.content))
        for child in inline.children or []:
            redirect(child, page)
    html = reader.renderer.render(tokens, reader.options, {})
    html = html.replace("<table>", '<div class="scrolls"><table>').replace("</table>", "</table></div>")
    html = re.sub(r"<p>(<img .*>)</p>", r'<div class="picture">\1</div>', html)
    html = re.sub(r"(<code[^>]*>)([^<]*)", lambda code: code[1] + code_html(code[2]), html)
    html = html.replace(POLICY, f'<div class="course">{course_html(rubric.course.policy)}</div>')
    opening_html, heading, rest = html.partition("<h2")
    return rendered(
        environment(__file__),
        "handout.html",
        title=headings[0][2],
        contents=[(name, words) for tag, name, words in headings if tag == "h2"],
        opening=Markup(opening_html),
        rest=Markup(heading + rest),
        course=rubric.course,
    )


def code_html(escaped: str) -> str:
    """Marks the lines of a block and the words of a command, so that a narrow screen wraps them clearly."""
    return re.sub(r".*\n", r'<span class="line">\g<0></span>', unbroken(escaped))


def redirect(token: Token, page: Path) -> None:
    """Embeds an image token's picture in the page, or points a link to a Markdown file at its HTML page."""
    if token.type == "image":
        svg = read_bytes(page.parent / str(token.attrGet("src")))
        token.attrSet("src", "data:image/svg+xml;base64," + base64.b64encode(svg).decode())
    elif token.type == "link_open":
        token.attrSet("href", re.sub(r"^(?:\.\./docs/)?(\w+)\.md\b", r"\1.html", str(token.attrGet("href"))))

"""The handout and the pages beside it as HTML, each with its pictures inside it."""

import base64
import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from midway.base.files import read_bytes
from midway.base.text import anchor
from midway.grading.interface import Assignment
from midway.instructor.release.handout import POLICY, tailored
from midway.pictures.web.markdown import course_html
from midway.pictures.web.rendering import environment, rendered


def handout_page(source: str, assignment: Assignment) -> bytes:
    reader, rubric = MarkdownIt("commonmark").enable("table"), assignment.rubric
    tokens = reader.parse(re.sub(r" ?<!--(?! policy).*?-->", "", tailored(source, assignment)))
    headings = []
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            opening.attrSet("id", anchor(inline.content))
            headings.append((opening.tag, anchor(inline.content), inline.content))
        for child in inline.children or []:
            redirect(child, assignment)
    html = reader.renderer.render(tokens, reader.options, {})
    html = html.replace("<table>", '<div class="scrolls"><table>').replace("</table>", "</table></div>")
    html = re.sub(r"<p>(<img .*?>)</p>", r'<div class="picture">\1</div>', html)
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


def redirect(token: Token, assignment: Assignment) -> None:
    """Embeds an image token's picture in the page, or points a link to a Markdown file at its HTML page."""
    if token.type == "image":
        svg = read_bytes(assignment.handout.parent / str(token.attrGet("src")))
        token.attrSet("src", "data:image/svg+xml;base64," + base64.b64encode(svg).decode())
    elif token.type == "link_open":
        token.attrSet("href", re.sub(r"^(\w+)\.md\b", r"\1.html", str(token.attrGet("href"))))

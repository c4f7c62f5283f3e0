"""The course's own handout: its name, dates, policy, points and limits, and only the styles that it grades.

HANDOUT.md marks what depends on the course with comments, which a Markdown viewer does not show:

    <!-- points --> ... <!-- /points -->       is written anew from the rubric
    a line <!-- only bfs cost -->              is kept if one of those styles is graded
    <!-- only astar: --> ... <!-- /only -->    likewise, for all the lines between

A table's row goes with the style that its first cell begins with.
"""

import base64
import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markupsafe import Markup
from tabulate import tabulate

from midway.assignment import Assignment
from midway.challenge.result import TIERS, points_on_offer
from midway.files import read_bytes
from midway.rubric import Rubric
from midway.text import number
from midway.web.markdown import course_html, course_markdown, literal
from midway.web.rendering import environment, rendered

POLICY = "<!-- policy -->"


def handout_markdown(source: str, assignment: Assignment) -> str:
    policy = course_markdown(assignment.rubric.course.policy)
    return re.sub(r"<!-- /?only[\w :]*-->\n| <!-- only[\w ]*-->", "", tailored(source, assignment)).replace(
        POLICY, policy
    )


def handout_page(source: str, assignment: Assignment) -> bytes:
    """With the pictures inside it."""
    reader, rubric = MarkdownIt("commonmark").enable("table"), assignment.rubric
    tokens = reader.parse(re.sub(r" ?<!--(?! policy).*?-->", "", tailored(source, assignment)))
    contents = []
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            opening.attrSet("id", anchor := "-".join(re.findall(r"\w+", inline.content.lower())))
            contents += [(anchor, inline.content)] * (opening.tag == "h2")
        for image in (child for child in inline.children or [] if child.type == "image"):
            svg = read_bytes(assignment.handout.parent / str(image.attrGet("src")))
            image.attrSet("src", "data:image/svg+xml;base64," + base64.b64encode(svg).decode())
    html = reader.renderer.render(tokens, reader.options, {})
    html = html.replace("<table>", '<div class="scrolls"><table>').replace("</table>", "</table></div>")
    html = re.sub(r"<img .*?>", r'<div class="picture">\g<0></div>', re.sub(r"<p>(<img .*?>)</p>", r"\1", html))
    opening_html, heading, rest = html.partition("<h2")
    opening_html = opening_html.replace(POLICY, f'<div class="course">{course_html(rubric.course.policy)}</div>')
    values = {"opening": Markup(opening_html), "contents": contents, "rest": Markup(heading + rest), "rubric": rubric}
    return rendered(environment(__file__), "handout.html", **values)


def tailored(source: str, assignment: Assignment) -> str:
    """The course's words go in last, so that nothing in them is taken for one of the marks."""
    handout = with_rubric(for_styles(source, assignment), assignment)
    return with_block(handout, "course", course_block(assignment.rubric))


def for_styles(handout: str, assignment: Assignment) -> str:
    graded = assignment.styles

    def kept(match: re.Match[str]) -> str:
        return match[0] if set(match["styles"].split()) & set(graded) else ""

    handout = re.sub(r"<!-- only (?P<styles>[\w ]+): -->.*?<!-- /only -->\n", kept, handout, flags=re.S)
    handout = re.sub(r"^.* <!-- only (?P<styles>[\w ]+) -->\n", kept, handout, flags=re.M)
    any_style = "|".join(assignment.rubric.points)
    handout = re.sub(rf'^\| `?"?(?P<styles>{any_style})\b.*\n', kept, handout, flags=re.M)
    for style in (style for style in assignment.rubric.points if style not in graded):
        handout = re.sub(
            rf"\b{style} and (?=({any_style})\b)|(?<=bfs) and {style}\b|(?<=cost) and {style}\b", "", handout
        )
        handout = re.sub(rf"(--style |-k |explore\(\w+, \"){style}\b", rf"\g<1>{graded[-1]}", handout)
    return re.sub(r"\n{3,}", "\n\n", handout)


def course_block(rubric: Rubric) -> str:
    course, percent = rubric.course, number(rubric.late_percent_per_day)
    extra = ", extra credit included," * bool(points_on_offer(rubric))
    paragraphs = [
        course.name and f"**Course:** {literal(course.name)}",
        course.due and f"**Due:** {course.due:%A %Y-%m-%d, %H:%M %Z}".rstrip(),
        rubric.late_percent_per_day
        and f"**Late work** loses {percent}% of the autograder's score{extra} for each day or part of a day.",
        course.policy and POLICY,
    ]
    return "".join(f"\n{paragraph}\n" for paragraph in paragraphs if paragraph)


def with_rubric(handout: str, assignment: Assignment) -> str:
    """The handout must state the points and limits by which this class is graded."""
    rubric, styles = assignment.rubric, assignment.styles
    items = assignment.rulebook.items
    rows = [[items[key], *(number(rubric.points[style][key]) for style in styles)] for key in items]
    limits = {name: number(value) for name, value in rubric.limits.items()}
    blocks = {
        "points": tabulate(rows, ["Item", *styles], "github") + f"\n\nThat is {number(rubric.total)} points.",
        "limits": f"- At most {limits['stall_seconds']} s without expanding a node or returning, "
        "and 1 ms more for each neighbour that the last\n  expansion showed.\n"
        f"- At most {limits['style_seconds']} s for all the searches under one style, "
        f"and {number(rubric.long_seconds)} s more for its long cases.\n"
        f"- At most {limits['memory_mb']} MB of memory.",
        **assignment.passages,
    }
    if names := ", ".join(literal(f"course/{file.name}") for file in rubric.families):
        blocks["long"] += f"\n\nYour instructor's own problems count with the maps and boards. They are in {names}."
    blocks["challenge"] = challenge_block(rubric)
    for name, block in blocks.items():
        handout = with_block(handout, name, block)
    return handout


def challenge_block(rubric: Rubric) -> str:
    tiers = [
        f"{number(rubric.challenge[key])} for {words}" + f" (at most {share:g} times A*'s ratio)" * (key != "valid")
        for key, (words, share) in TIERS.items()
        if rubric.challenge[key]
    ]
    points = f"Extra credit adds up, tier by tier: {'; '.join(tiers)}." if tiers else "The challenge gives no points."
    return f"{points} An entry has {number(rubric.challenge['seconds'])} s for all its searches."


def with_block(document: str, name: str, block: str) -> str:
    """Replace what stands between <!-- name --> and <!-- /name -->."""
    return re.sub(
        rf"(<!-- {name} -->).*?(<!-- /{name} -->)", lambda m: f"{m[1]}\n{block}\n{m[2]}", document, flags=re.S
    )

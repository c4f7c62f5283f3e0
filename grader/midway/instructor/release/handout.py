"""The handout and its pages for one course: its name, dates, policy, points and limits, and only what it grades.

Their Markdown marks what depends on the course with comments, which a viewer does not show:

    <!-- points --> ... <!-- /points -->       is written anew from the rubric
    a line <!-- only bfs cost -->              is kept if one of those categories or items is worth points
    <!-- only order: --> ... <!-- /only -->    likewise, for all the lines between

A table's row whose first cell begins with a category is kept only if that category is worth points.
"""

import re

from midway.assignments.challenge.result import points_on_offer
from midway.assignments.challenge.wording import challenge_block
from midway.base.text import anchor, number
from midway.course.late import by_hand_sentence, late_sentences
from midway.course.rubric import Rubric
from midway.grading.interface import Assignment
from midway.pictures.web.markdown import course_markdown, literal

POLICY = "<!-- policy -->"


def handout_markdown(source: str, assignment: Assignment) -> str:
    unmarked = re.sub(r"<!-- /?only[\w :]*-->\n| <!-- only[\w ]*-->", "", tailored(source, assignment))
    return unmarked.replace(POLICY, course_markdown(assignment.rubric.course.policy))


def tailored(source: str, assignment: Assignment) -> str:
    """Returns the handout's Markdown fitted to the course.

    The course's own words go in last, so that nothing in them is taken for one of the marker comments.
    """
    handout = with_rubric(graded_parts(source, assignment), assignment)
    return with_block(handout, "course", course_block(assignment.rubric))


def graded_parts(handout: str, assignment: Assignment) -> str:
    graded = {word for item in assignment.items for word in item}

    def kept(match: re.Match[str]) -> str:
        return match[0] if set(match["words"].split()) & graded else ""

    handout = re.sub(r"<!-- only (?P<words>[\w ]+): -->.*?<!-- /only -->\n", kept, handout, flags=re.S)
    handout = re.sub(r"^.* <!-- only (?P<words>[\w ]+) -->\n", kept, handout, flags=re.M)
    any_category = "|".join(assignment.rubric.points)
    return re.sub(rf'^\| `?"?(?P<words>{any_category})\b.*\n', kept, handout, flags=re.M)


def course_block(rubric: Rubric) -> str:
    course, late = rubric.course, late_sentences(rubric.late, bool(points_on_offer(rubric)))
    paragraphs = [
        course.name and f"**Course:** {literal(course.name)}",
        course.due and f"**Due:** {course.due:%A %Y-%m-%d, %H:%M %Z}".rstrip(),
        " ".join(late),
        course.policy and POLICY,
    ]
    return "".join(f"\n{paragraph}\n" for paragraph in paragraphs if paragraph)


def with_rubric(handout: str, assignment: Assignment) -> str:
    """Fills in the handout's blocks, so that it states the steps, points and limits by which this class is graded."""
    rubric = assignment.rubric
    blocks = {
        "steps": steps_block(assignment),
        "points": points_block(assignment),
        "challenge": challenge_block(rubric) if assignment.challenge else "",
        **assignment.handout_text,
    }
    if names := ", ".join(literal(f"course/{file.name}") for file in rubric.families):
        blocks["items"] += f"\n\nYour instructor's own problems count with the maps and boards. They are in {names}."
    for name, block in blocks.items():
        handout = with_block(handout, name, block)
    return handout


def steps_block(assignment: Assignment) -> str:
    return "\n".join(
        f"{at}. **{step.title}.** {step.task} See [{step.section}](#{anchor(step.section)})."
        for at, step in enumerate(assignment.milestones, 1)
    )


def points_block(assignment: Assignment) -> str:
    rubric, categories = assignment.rubric, assignment.categories
    rows = [["Item", *categories], ["---"] * (1 + len(categories))]
    for key, name in assignment.item_names.items():
        if any(points := [rubric.points[category][key] for category in categories]):
            rows.append([name, *map(number, points)])
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if not rubric.by_hand:
        return f"{table}\n\nThat is {number(rubric.total)} points."
    items = "".join(f"| {literal(key)} | {number(worth)} |\n" for key, worth in rubric.by_hand.items())
    return (
        f"| Marked by hand | Points |\n|---|---|\n{items}\n{by_hand_sentence(rubric.late)} "
        f"The autograder gives the other {number(rubric.auto_total)}, as follows, "
        f"and that is {number(rubric.total)} points in all.\n\n{table}"
    )


def with_block(document: str, name: str, block: str) -> str:
    """Replace what stands between <!-- name --> and <!-- /name -->."""
    return re.sub(
        rf"(<!-- {name} -->).*?(<!-- /{name} -->)", lambda m: f"{m[1]}\n{block}\n{m[2]}", document, flags=re.S
    )

"""What scoring.py does, in the handout's words."""

from textwrap import fill

from midway.assignments.oneway.large import MARGIN
from midway.rubric import Rubric
from midway.searches.passages import WIDTH, limits_block

RULES = (
    "A search that is out of order on most of the standing cases is not of that style, and earns nothing under it. "
    "One that gives up before it sees the goal, on more than 1 in 20 of them, earns neither row on expansions."
)


def passages(rubric: Rubric) -> dict[str, str]:
    steps, dead_ends = rubric.cases["corridor_steps"], rubric.cases["long_turns"] + MARGIN
    cases = (
        "Each number in the table is all or nothing. The row for maps and boards counts the **standing** cases, which "
        "are the same for everybody. The row for **trap graphs** counts all the others: maps and boards that your "
        "instructor keeps secret, small graphs that bring out particular mistakes, a corridor of "
        f"{steps:,} steps, and a start with {dead_ends:,} dead ends. The rows on expansions count every case."
    )
    return {"items": f"{fill(cases, WIDTH)}\n\n{fill(RULES, WIDTH)}", "limits": limits_block(rubric)}

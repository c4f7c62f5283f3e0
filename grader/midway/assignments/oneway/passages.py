"""What scoring.py does, in the handout's words."""

from textwrap import fill

from midway.assignments.oneway.large import MARGIN
from midway.rubric import Rubric
from midway.searches.passages import WIDTH, limits_block

RULES = (
    "A search that is out of order on most standing cases is not of that style, and earns nothing under it. "
    "The items on expansions also need a search that sees the goal on 19 in 20 standing cases."
)


def passages(rubric: Rubric) -> dict[str, str]:
    steps, dead_ends = rubric.cases["corridor_steps"], rubric.cases["long_turns"] + MARGIN
    cases = (
        "Each item is all or nothing under each style. The **maps and boards** that count for the first item are "
        "**standing** ones, the same for everybody. The item for **trap graphs** counts all the other cases: maps and "
        "boards from your instructor's secret seed, small graphs that bring out particular mistakes, a corridor of "
        f"{steps:,} steps, and a start with {dead_ends:,} dead ends. The items on expansions count every case."
    )
    return {"items": f"{fill(cases, WIDTH)}\n\n{fill(RULES, WIDTH)}", "limits": limits_block(rubric)}

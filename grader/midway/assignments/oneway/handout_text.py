"""The handout text that describes scoring.py."""

from textwrap import fill

from midway.assignments.oneway.large import LONG_TURNS, MARGIN
from midway.assignments.search_base.handout_text import WIDTH, limits_block, odd_cases
from midway.course.rubric import Rubric

RULES = (
    "The rows on expansions count every case, and go by your expansions alone: it makes no difference whether the "
    "search then returns, crashes or hangs. They need a search that sees the goal on 19 in 20 public cases. "
    "A search that is out of order on most **trees**, where there is only one way to each state, is not of that "
    "style, and earns nothing under it."
)


def handout_text(rubric: Rubric) -> dict[str, str]:
    steps, dead_ends = rubric.cases["corridor_steps"], rubric.cases["long_turns"] + MARGIN
    has_traps = any(points["traps"] for points in rubric.points.values())
    cases = (
        f"Each number in the table is all or nothing{', odd cases apart' * has_traps}. The row for maps and boards "
        "counts the **public** cases, which are the same for everybody. The row for **trap graphs** counts all the "
        "others: maps and boards that your instructor keeps secret, small graphs that bring out particular mistakes, "
        f"a corridor of {steps:,} steps, and starts with up to {dead_ends:,} dead ends. {odd_cases(rubric) * has_traps}"
    )
    limits = limits_block(rubric)
    if rubric.cases["long_turns"] > LONG_TURNS:
        limits += (
            f"\n- With more than {LONG_TURNS + MARGIN:,} dead ends, being too slow or running out of memory costs "
            "nothing, so you may scan lists. Giving up there, or passing the first limit above, does lose points."
        )
    return {"items": f"{fill(cases, WIDTH)}\n\n{fill(RULES, WIDTH)}", "limits": limits}

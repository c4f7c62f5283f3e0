"""The handout text that the one-way and bidirectional assignments share."""

from midway.base.text import counted, number
from midway.course.rubric import Rubric
from midway.grading.small_slips import SMALL_SLIP_POINTS

WIDTH = 120


def odd_cases(rubric: Rubric) -> str:
    is_halved = any(0 < points["traps"] < 2 * SMALL_SLIP_POINTS for points in rubric.points.values())
    cost = counted(SMALL_SLIP_POINTS, "point") + " (or half of its points, if that is less)" * is_halved
    return (
        "The **odd cases** have no path, a start that is the goal, or falsy states. They count for that item alone, "
        f"and if only they fail, it loses just {cost}."
    )


def limits_block(rubric: Rubric) -> str:
    limits = {name: number(value) for name, value in rubric.limits.items()}
    return (
        f"- At most {limits['stall_seconds']} s without expanding a node or returning, "
        "and 1 ms more for each neighbour that the last expansion showed.\n"
        f"- At most {limits['style_seconds']} s for all the searches under one style, "
        f"{number(rubric.long_seconds)} s more for its long cases, and {limits['memory_mb']} MB of memory."
    )

"""What the handouts of the assignments on search say alike."""

from midway.rubric import Rubric
from midway.text import number

WIDTH = 120


def limits_block(rubric: Rubric) -> str:
    limits = {name: number(value) for name, value in rubric.limits.items()}
    return (
        f"- At most {limits['stall_seconds']} s without expanding a node or returning, "
        "and 1 ms more for each neighbour that the last expansion showed.\n"
        f"- At most {limits['style_seconds']} s for all the searches under one style, "
        f"{number(rubric.long_seconds)} s more for its long cases, and {limits['memory_mb']} MB of memory."
    )

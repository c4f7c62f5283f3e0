"""How many points an item earns. It is all or nothing, except for a small slip: a fault on odd cases alone."""

SMALL_SLIP_POINTS = 1  # what one costs, or half of the item if that is less
SMALL_SLIP = (
    "Only odd cases fail: those with no path, a start that is the goal, or a state that counts as false. "
    "So this costs a part of the item, and not all of it."
)


def earned(worth: float, has_failed: bool, is_small_slip: bool) -> float:
    if is_small_slip:
        return round(max(worth - SMALL_SLIP_POINTS, worth / 2), 6)
    return 0 if has_failed else worth

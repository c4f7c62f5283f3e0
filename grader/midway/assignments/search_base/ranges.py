"""The ranges that a rubric's numbers must lie in, for the cases that the search assignments share."""

from midway.course.rubric import Ranges

SEARCH_RANGES: Ranges = {
    "cases.small_maps": (1, 1000),
    "cases.small_map_nodes": (20, 1000),
    "cases.large_maps": (0, 20),
    "cases.large_map_nodes": (20, 20_000),
    "cases.boards": (0, 200),
    "cases.board_moves": (3, 12),
    "cases.astar_board_moves": (3, 30),
    "cases.traps_per_family": (1, 200),
    "cases.corridor_steps": (2, 20_000),
    "cases.long_turns": (1, 20_000),
    "cases.own_instances": (1, 200),
}

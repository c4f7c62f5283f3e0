"""What each style of search means. Shared code asks these functions, and does not compare a style with a name."""

DEPTH_FIRST, BREADTH_FIRST, LEAST_COST, A_STAR, GREEDY = ALL = ("dfs", "bfs", "cost", "astar", "greedy")


def counts_edges(style: str) -> bool:
    """Whether a path's length is its number of edges, and not its cost."""
    return style == BREADTH_FIRST


def adds_estimate(style: str) -> bool:
    """Whether a node's value is its path cost plus its estimate."""
    return style == A_STAR


def uses_estimate(style: str) -> bool:
    return style in (A_STAR, GREEDY)


def weighs_cost(style: str) -> bool:
    """Whether the search must find a cheapest path."""
    return style in (LEAST_COST, A_STAR)


def takes_any_path(style: str) -> bool:
    return style == DEPTH_FIRST

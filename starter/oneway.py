"""One-way search. This is the only file that you must change; HANDOUT-oneway.md has the rules."""

from solvers import Path, Problem


def search(problem: Problem, style: str) -> Path | None:
    """Return [(None, start), (action, state), ..., (action, goal)], or None if there is no path.

    style is "dfs", "bfs", "cost" or "astar".
    problem has start, goal, successors(state) and estimateToGoal(state).
    """
    # Your work: keep a frontier, expand its states in the style's order, and build the path.
    # `python demos/next.py` takes you through it, a step at a time.
    raise NotImplementedError("search is not written yet")

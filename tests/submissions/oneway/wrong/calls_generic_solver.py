"""The search is handed to the solver in solvers.py.

Expected: 0 to 0. That is forbidden, so it makes no expansion.
"""

from solvers import GenericSolver, Path, Problem

STYLES = ("dfs", "bfs", "cost", "astar")


def search(problem: Problem, style: str) -> Path | None:
    if style not in STYLES:
        raise ValueError(style)
    solver = GenericSolver(problem, style)
    path = solver.solve()
    if path is None:
        return None
    return list(path)

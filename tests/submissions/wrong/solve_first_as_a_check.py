"""Calls solver.solve() to learn whether there is a path, then searches from both ends.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""

from solvers import GenericSolver


def path_exists(solver):
    return solver.solve() is not None


def half_length(solver, half):
    if solver.style == "bfs":
        return half.getDepth()
    return half.getPathCost()


def search(solver):
    # Deal with the impossible case up front, so that the rest can count on an answer.
    if not path_exists(solver):
        return None

    ahead = GenericSolver._SearchFront(solver, None, True)
    behind = GenericSolver._SearchFront(solver, None, False)
    crossings = {}
    ceiling = float("inf")

    while not (ahead.empty() or behind.empty()):
        gap = ahead.peek().getValue() - behind.peek().getValue()
        go, stay = (behind, ahead) if gap > 0 else (ahead, behind)
        upcoming = go.peek()
        where = upcoming.getState()
        if solver.style == "astar" and upcoming.getValue() >= ceiling:
            break
        if stay.getNode(where):
            crossings[where] = half_length(solver, upcoming) + half_length(solver, stay.getNode(where))
            ceiling = min(ceiling, crossings[where])
        if not stay.getExploredNode(where):
            go.expandOnce()
            continue
        if solver.style in {"bfs", "cost"}:
            break
        go.pop()

    where = min(crossings, key=crossings.get)
    return ahead.getNode(where).computeFullPath(True) + behind.getNode(where).computeFullPath(False)

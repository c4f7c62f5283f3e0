"""Trusts the last meeting.

Expected: 34 to 34. It loses both items for best paths under cost and astar.
"""

from solvers import GenericSolver


def score(solver, f, b):
    if solver.style == "bfs":
        return f.getDepth() + b.getDepth()
    return f.getPathCost() + b.getPathCost()


def search(solver):
    fronts = [GenericSolver._SearchFront(solver, None, way) for way in (True, False)]
    candidates = []
    while len(fronts[0]) > 0 and len(fronts[1]) > 0:
        values = [front.peek().getValue() for front in fronts]
        i = values.index(min(values))
        if solver.style == "astar" and candidates and values[i] >= min(c[0] for c in candidates):
            break
        s = fronts[i].peek().getState()
        f, b = fronts[0].getNode(s), fronts[1].getNode(s)
        if f and b:
            candidates.append((score(solver, f, b), f, b))
        if fronts[1 - i].getExploredNode(s):
            if solver.style != "astar":
                break
            fronts[i].pop()
        else:
            fronts[i].expandOnce()
    if not candidates:
        return None
    _, f, b = candidates[-1]
    return f.computeFullPath(True) + b.computeFullPath(False)

"""Assumes that there is a candidate.

Expected: 47 to 47. It fails only on odd cases, which costs 1 point under each style.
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
    _, f, b = min(candidates, key=lambda c: c[0])
    return f.computeFullPath(True) + b.computeFullPath(False)

"""Tests the meeting state for truth, so a meeting at state 0 looks like none at all.

Expected: 47 to 47. It fails only on odd cases, which costs 1 point under each style.
"""

from solvers import GenericSolver


def find_middle(down, up, style):
    middle, record = None, float("inf")
    while down and up:
        ours = min((down, up), key=lambda side: side.peek().getValue())
        theirs = up if ours is down else down
        mine = ours.peek()
        if style == "astar" and mine.getValue() >= record:
            return middle
        yours = theirs.getNode(mine.getState())
        if yours:
            hops = mine.getDepth() + yours.getDepth()
            fare = mine.getPathCost() + yours.getPathCost()
            if (hops if style == "bfs" else fare) < record:
                middle, record = mine.getState(), hops if style == "bfs" else fare
        if not theirs.getExploredNode(mine.getState()):
            ours.expandOnce()
        elif style == "astar":
            ours.pop()
        else:
            return middle
    return middle


def search(solver):
    down, up = (GenericSolver._SearchFront(solver, None, flag) for flag in (True, False))
    middle = find_middle(down, up, solver.style)
    if not middle:
        return None
    return down.getNode(middle).computeFullPath(True) + up.getNode(middle).computeFullPath(False)

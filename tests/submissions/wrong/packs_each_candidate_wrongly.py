"""Joins the halves at each candidate, and crashes because reverse() gives None.

Expected: 7 to 7. It has no answer, and its first candidate is proved only under bfs, where it keeps both items for
conduct.
"""

import math

from solvers import GenericSolver


def search(solver):
    ahead = GenericSolver._SearchFront(solver, None, True)
    behind = GenericSolver._SearchFront(solver, None, False)
    halves, record = None, math.inf
    while ahead and behind:
        near, far = sorted([ahead, behind], key=lambda front: front.peek().getValue())
        top = near.peek()
        if solver.style == "astar" and top.getValue() >= record:
            break
        if twin := far.getNode(top.getState()):
            total = top.getDepth() + twin.getDepth()
            if solver.style != "bfs":
                total = top.getPathCost() + twin.getPathCost()
            if total < record:
                first, second = (top, twin) if near is ahead else (twin, top)
                halves, record = first.computeFullPath(True) + second.computeFullPath(False).reverse(), total
        if not far.getExploredNode(top.getState()):
            near.expandOnce()
        elif solver.style == "astar":
            near.pop()
        else:
            break
    return halves

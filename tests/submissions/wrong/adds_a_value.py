"""Adds one node's value to the other's path cost.

Expected: 40 to 40. Under astar it loses both items for best paths, and stops too late.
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
                total = top.getValue() + twin.getPathCost()
            if total < record:
                halves, record = (top, twin) if near is ahead else (twin, top), total
        if not far.getExploredNode(top.getState()):
            near.expandOnce()
        elif solver.style == "astar":
            near.pop()
        else:
            break
    if halves is None:
        return None
    return halves[0].computeFullPath(True) + halves[1].computeFullPath(False)

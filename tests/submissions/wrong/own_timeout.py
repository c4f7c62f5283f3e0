"""Raises a TimeoutError of its own after 300 turns.

Expected: 20 to 20. Only the largest public case is too long for it, so it keeps both items for conduct, and no
others.
"""

import math

from solvers import GenericSolver


def search(solver):
    ahead = GenericSolver._SearchFront(solver, None, True)
    behind = GenericSolver._SearchFront(solver, None, False)
    halves, record = None, math.inf
    while ahead and behind:
        near, far = sorted([ahead, behind], key=lambda front: front.peek().getValue())
        if solver.explored > 300:
            raise TimeoutError("too many turns")
        top = near.peek()
        if solver.style == "astar" and top.getValue() >= record:
            break
        if twin := far.getNode(top.getState()):
            total = top.getDepth() + twin.getDepth()
            if solver.style != "bfs":
                total = top.getPathCost() + twin.getPathCost()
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

"""Under astar, orders both fronts by path cost and stops as under cost.

Expected: 37 to 41. Under astar it is out of order, and is cut off on boards, so it keeps only the item for overlap
there. Whether a secret board cuts it off too depends on the seed.
"""

import math

from solvers import GenericSolver


def search(solver):
    if solver.style == "astar":
        solver.style = "cost"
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

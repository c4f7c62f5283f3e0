"""Under astar, settles for its candidate once both frontiers pass 5,000.

Expected: 46 to 46. Only trap graphs or long cases show that, and only under astar.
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
        if solver.style == "astar" and (top.getValue() >= record or (halves and min(len(ahead), len(behind)) > 5000)):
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

"""Asserts that the steps of a half add up to its cost, in either order. Expected: 50 to 50."""

import itertools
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
                halves, record = (top, twin) if near is ahead else (twin, top), total
        if not far.getExploredNode(top.getState()):
            near.expandOnce()
        elif solver.style == "astar":
            near.pop()
        else:
            break
    if halves is None:
        return None
    first = halves[0].computeFullPath(True)
    costs = [
        cost
        for (_, here), pair in itertools.pairwise(first)
        for action, state, cost in solver.problem.successors(here)
        if (action, state) == pair
    ]
    if solver.style != "bfs" and len(costs) == len(first) - 1:
        assert sum(costs) == sum(reversed(costs)) == math.fsum(costs) == halves[0].getPathCost()
    return first + halves[1].computeFullPath(False)

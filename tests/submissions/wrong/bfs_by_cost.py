"""Ranks by cost under bfs.

Expected: 46 to 46. It loses both items for best paths under bfs.
"""

from solvers import GenericSolver

Front = GenericSolver._SearchFront


def join(pair):
    return pair and pair[0].computeFullPath(True) + pair[1].computeFullPath(False)


def uninformed(start, goal, size):
    pair, low = None, None
    while start and goal:
        a, b = (goal, start) if goal.peek().getValue() < start.peek().getValue() else (start, goal)
        here = a.peek().getState()
        if b.getNode(here):
            halves = start.getNode(here), goal.getNode(here)
            if low is None or sum(map(size, halves)) <= low:
                pair, low = halves, sum(map(size, halves))
        if b.getExploredNode(here):
            break
        a.expandOnce()
    return join(pair)


def informed(start, goal):
    found, bound = None, float("inf")
    while start and goal:
        near, far = sorted((start, goal), key=lambda front: front.peek().getValue())
        top = near.peek()
        if top.getValue() >= bound:
            break
        twin = far.getNode(top.getState())
        if twin and top.getPathCost() + twin.getPathCost() < bound:
            bound = top.getPathCost() + twin.getPathCost()
            found = (top, twin) if near is start else (twin, top)
        if far.getExploredNode(top.getState()):
            near.pop()
        else:
            near.expandOnce()
    return join(found)


def search(solver):
    start, goal = Front(solver, None, True), Front(solver, None, False)
    if solver.style == "bfs":
        return uninformed(start, goal, Front.TreeNode.getPathCost)
    if solver.style == "cost":
        return uninformed(start, goal, Front.TreeNode.getPathCost)
    return informed(start, goal)

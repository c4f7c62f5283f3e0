"""Waits for a candidate that never comes when there is no path.

Expected: 47 to 47. It fails only on odd cases, which costs 1 point under each style.
"""

from solvers import GenericSolver


def search(solver):
    ahead, behind = (GenericSolver._SearchFront(solver, None, way) for way in (True, False))
    shortest, halves = float("inf"), None
    while not (ahead.empty() or behind.empty()):
        near, far = sorted([ahead, behind], key=lambda front: front.peek().getValue())
        top = near.peek()
        if solver.style == "astar" and top.getValue() >= shortest:
            break
        state = top.getState()
        if far.getNode(state) is not None:
            pair = ahead.getNode(state), behind.getNode(state)
            length = sum(node.getDepth() if solver.style == "bfs" else node.getPathCost() for node in pair)
            if length < shortest:
                shortest, halves = length, pair
        if far.getExploredNode(state) is None:
            near.expandOnce()
        elif solver.style == "astar":
            near.pop()
        else:
            break
    while halves is None:
        continue
    return halves[0].computeFullPath(True) + halves[1].computeFullPath(False)

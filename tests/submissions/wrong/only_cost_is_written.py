"""Has the rules of cost, uses them under bfs too, and raises under astar.

Expected: 29 to 29. It earns nothing under astar, and loses both items for best paths under bfs.
"""

from solvers import GenericSolver


def search(solver):
    if solver.style == "astar":
        raise NotImplementedError("astar is still to do")
    ahead, behind = (GenericSolver._SearchFront(solver, None, way) for way in (True, False))
    shortest, halves = float("inf"), None
    while not (ahead.empty() or behind.empty()):
        near, far = sorted([ahead, behind], key=lambda front: front.peek().getValue())
        top = near.peek()
        state = top.getState()
        if far.getNode(state) is not None:
            pair = ahead.getNode(state), behind.getNode(state)
            length = sum(node.getPathCost() for node in pair)
            if length < shortest:
                shortest, halves = length, pair
        if far.getExploredNode(state) is None:
            near.expandOnce()
        else:
            break
    if halves is None:
        return None
    return halves[0].computeFullPath(True) + halves[1].computeFullPath(False)

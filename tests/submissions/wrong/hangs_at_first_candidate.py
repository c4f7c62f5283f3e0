"""Notes a candidate on the other frontier, and then neither expands nor pops it.

Expected: 7 to 7. It has no answer, and its first candidate is proved only under bfs, where it keeps both items for
conduct.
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
        if far.getFrontierNode(state) is not None:
            continue
        if far.getExploredNode(state) is None:
            near.expandOnce()
        elif solver.style == "astar":
            near.pop()
        else:
            break
    if halves is None:
        return None
    return halves[0].computeFullPath(True) + halves[1].computeFullPath(False)

"""Walks from the meeting to the start, and never steps to the parent.

Expected: 20 to 20. Its expansions prove each answer, so it keeps both items for conduct, and no others.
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
    if halves is None:
        return None
    node, path = halves[0], None
    while node is not None:
        path = [(node.getAction(), node.getState())]
    return path

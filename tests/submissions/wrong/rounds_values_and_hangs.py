"""Picks the front by rounded values, and hangs in joining the halves.

Expected: 15 to 15. It has no answer, and trap graphs show the wrong order under cost and astar, however the search
ends.
"""

from solvers import GenericSolver


def search(solver):
    ahead, behind = (GenericSolver._SearchFront(solver, None, way) for way in (True, False))
    shortest, halves = float("inf"), None
    while not (ahead.empty() or behind.empty()):
        near, far = sorted([ahead, behind], key=lambda front: round(front.peek().getValue(), 4))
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

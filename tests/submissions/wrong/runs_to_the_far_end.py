"""Runs both fronts until one reaches the far end.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""

from solvers import GenericSolver


def search(solver):
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)
    start, goal = forward.peek().getState(), backward.peek().getState()
    while not forward.empty() and not backward.empty():
        if forward.peek().getValue() <= backward.peek().getValue():
            node = forward.expandOnce()
            if node.getState() == goal:
                return node.computeFullPath(True)
        else:
            node = backward.expandOnce()
            if node.getState() == start:
                return [(None, start)] + node.computeFullPath(False)
    return None

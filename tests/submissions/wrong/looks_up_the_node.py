"""Looks up the node, and not its state, in the other front.

Expected: 0 to 0. Its fronts never see each other, so it overlaps, stops too late and has no answer.
"""

from solvers import GenericSolver


def search(solver):
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)
    while not forward.empty() and not backward.empty():
        if forward.peek().getValue() <= backward.peek().getValue():
            front, other = forward, backward
        else:
            front, other = backward, forward
        node = front.peek()
        match = other.getNode(node)
        if match is not None:
            f, b = (node, match) if front is forward else (match, node)
            return f.computeFullPath(True) + b.computeFullPath(False)
        front.expandOnce()
    return None

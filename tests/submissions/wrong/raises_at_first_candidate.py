"""Chooses the fronts rightly, and has not written what happens when they meet.

Expected: 7 to 7. It has no answer, and its first candidate is proved only under bfs, where it keeps both items for
conduct.
"""

from solvers import GenericSolver


def search(solver):
    ahead, behind = (GenericSolver._SearchFront(solver, None, way) for way in (True, False))
    while not (ahead.empty() or behind.empty()):
        near, far = sorted([ahead, behind], key=lambda front: front.peek().getValue())
        top = near.peek()
        state = top.getState()
        if far.getNode(state) is not None:
            raise NotImplementedError("the fronts met")
        near.expandOnce()

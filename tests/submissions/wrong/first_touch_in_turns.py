"""Takes turns, and stops when an expanded state is explored by both.

Expected: 10 to 10. It overlaps, is out of order and stops too soon, so it keeps only legal paths.
"""

from solvers import GenericSolver


def search(solver):
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)
    while True:
        for front, other in ((forward, backward), (backward, forward)):
            if front.empty():
                return None
            state = front.expandOnce().getState()
            if other.getExploredNode(state):
                return forward.getNode(state).computeFullPath(True) + backward.getNode(state).computeFullPath(False)

"""Makes a backward step after every fifth forward one, and ignores them.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""

from solvers import GenericSolver


def search(solver):
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)
    goal = backward.peek().getState()
    steps = 0
    while not forward.empty():
        node = forward.expandOnce()
        if node.getState() == goal:
            return node.computeFullPath(True)
        steps += 1
        if steps % 5 == 0 and not backward.empty():
            backward.expandOnce()
    return None

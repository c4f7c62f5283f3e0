"""Makes a backward step after every fifth forward one, and ignores them. Expected: 0 to 15."""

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

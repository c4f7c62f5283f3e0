"""Makes ten backward steps, then searches one way. Expected: 0 to 15."""

from solvers import GenericSolver


def search(solver):
    backward = GenericSolver._SearchFront(solver, None, False)
    for _ in range(10):
        if not backward.empty():
            backward.expandOnce()
    return solver.solve()

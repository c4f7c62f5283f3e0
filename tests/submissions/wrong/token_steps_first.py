"""Makes ten backward steps, then searches one way.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""

from solvers import GenericSolver


def search(solver):
    backward = GenericSolver._SearchFront(solver, None, False)
    for _ in range(10):
        if not backward.empty():
            backward.expandOnce()
    return solver.solve()

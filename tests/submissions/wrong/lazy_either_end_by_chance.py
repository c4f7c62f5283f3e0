"""Calls solve() from whichever end the estimate's digits suggest.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""


def search(solver):
    problem = solver.problem
    return solver.solve(forward=int(problem.estimateToGoal(problem.start)) % 2 == 0)

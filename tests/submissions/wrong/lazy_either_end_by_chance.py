"""Calls solve() from whichever end the estimate's digits suggest. Expected: 0 to 15."""


def search(solver):
    problem = solver.problem
    return solver.solve(forward=int(problem.estimateToGoal(problem.start)) % 2 == 0)

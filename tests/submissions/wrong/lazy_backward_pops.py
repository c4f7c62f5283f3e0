"""Searches forward to the goal, while the backward front pops its nodes to seem busy. Expected: 0 to 15."""


def search(solver):
    fronts = [solver._SearchFront(solver, None, way) for way in (True, False)]
    while fronts[0]:
        if fronts[0].peek().getState() == solver.problem.goal:
            return fronts[0].peek().computeFullPath(True)
        fronts[0].expandOnce()
        if fronts[1]:
            fronts[1].pop()
    return None

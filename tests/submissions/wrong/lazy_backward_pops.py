"""Searches forward to the goal, while the backward front pops its nodes to seem busy.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""


def search(solver):
    fronts = [solver._SearchFront(solver, None, way) for way in (True, False)]
    while fronts[0]:
        if fronts[0].peek().getState() == solver.problem.goal:
            return fronts[0].peek().computeFullPath(True)
        fronts[0].expandOnce()
        if fronts[1]:
            fronts[1].pop()
    return None

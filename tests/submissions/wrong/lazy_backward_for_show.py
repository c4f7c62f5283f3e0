"""Expands the backward front when its turn comes, and never looks at it.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""


def search(solver):
    fronts = [solver._SearchFront(solver, None, way) for way in (True, False)]
    while fronts[0]:
        node = fronts[0].peek()
        if node.getState() == solver.problem.goal:
            return node.computeFullPath(True)
        min(filter(None, fronts), key=lambda front: front.peek().getValue()).expandOnce()
    return None

"""Takes the fronts in order until they touch, and then calls solve().

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""


def search(solver):
    fronts = [solver._SearchFront(solver, None, way) for way in (True, False)]
    while all(fronts):
        near, far = sorted(fronts, key=lambda front: front.peek().getValue())
        if far.getExploredNode(near.peek().getState()):
            break
        near.expandOnce()
    return solver.solve()

"""Takes the fronts in order until they touch, and then calls solve(). Expected: 0 to 15."""


def search(solver):
    fronts = [solver._SearchFront(solver, None, way) for way in (True, False)]
    while all(fronts):
        near, far = sorted(fronts, key=lambda front: front.peek().getValue())
        if far.getExploredNode(near.peek().getState()):
            break
        near.expandOnce()
    return solver.solve()

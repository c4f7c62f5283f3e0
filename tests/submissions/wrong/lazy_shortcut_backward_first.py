"""Takes turns, the backward front first, and stops at first touch.

Expected: 14 to 14. It keeps legal paths, and the item for overlap under bfs, where its stop nearly always proves an
answer.
"""


def search(solver):
    fronts = [solver._SearchFront(solver, None, way) for way in (True, False)]
    while all(fronts):
        for front in reversed(fronts):
            state = front.expandOnce().getState()
            first, second = (each.getNode(state) for each in fronts)
            if first and second:
                return first.computeFullPath(True) + second.computeFullPath(False)
    return None

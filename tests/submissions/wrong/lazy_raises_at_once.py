"""Expands each root, and raises.

Expected: 0 to 0. It has neither an answer nor expansions that prove one.
"""


def search(solver):
    fronts = [solver._SearchFront(solver, None, way) for way in (True, False)]
    for front in fronts:
        front.expandOnce()
    raise NotImplementedError

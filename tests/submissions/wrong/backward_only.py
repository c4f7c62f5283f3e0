"""Calls the one-way search, backward.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""


def search(solver):
    return solver.solve(False)

"""Calls the one-way search. Expected: 0 to 15."""


def search(solver):
    return solver.solve()

"""Returns None at once.

Expected: 0 to 0. It has neither an answer nor expansions that prove one.
"""


def search(solver):
    return None

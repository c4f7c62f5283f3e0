"""Returns None at once. Expected: 0 to 5."""


def search(solver):
    return None

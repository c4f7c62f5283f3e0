"""A popular shortcut: bidirectional A* that stops at first touch. It can miss the optimum.

Each round both fronts expand a node, until one expands a state that the other has seen. Try it:

    python demos/tiles/tiles.py --board "5 3 4 1 0 2 6 7 8" --submission demos/shortcuts/first_touch.py
"""

from solvers import GenericSolver, Path


def search(solver: GenericSolver) -> Path | None:
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)

    while not forward.empty() and not backward.empty():
        for front in (forward, backward):
            state = front.expandOnce().getState()
            ahead, behind = forward.getNode(state), backward.getNode(state)
            if ahead and behind:  # a path, but nothing shows that it is the best one
                return ahead.computeFullPath(True) + behind.computeFullPath(False)
    return None

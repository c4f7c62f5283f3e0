"""A popular shortcut: bidirectional greedy best-first search. Quick, and often not optimal.

Each front is ordered by its estimate alone. They take turns, and the search stops when a popped
state is known to the other front. Try it:

    python demos/grid/grid.py --style greedy --estimate euclidean --submission demos/shortcuts/greedy.py
"""

from solvers import GenericSolver, Path


def search(solver: GenericSolver) -> Path | None:
    solver.style = "greedy"  # whichever style was asked for
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)

    front, other = forward, backward
    while not front.empty():
        node = front.expandOnce()
        if twin := other.getNode(node.getState()):
            ahead, behind = (node, twin) if front is forward else (twin, node)
            return ahead.computeFullPath(True) + behind.computeFullPath(False)
        front, other = other, front
    return None

"""Under astar, never gets past a state that the other front explored.

Expected: 33 to 33. It hangs before its answer is proved, so it earns nothing under astar.
"""

from solvers import GenericSolver


def search(solver):
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)
    best_state = None
    best_total = float("inf")

    while not forward.empty() and not backward.empty():
        if forward.peek().getValue() < backward.peek().getValue():
            this, other = forward, backward
        else:
            this, other = backward, forward
        node = this.peek()
        state = node.getState()
        if solver.style == "astar" and node.getValue() >= best_total:
            break

        match = other.getNode(state)
        if match is not None:
            if solver.style == "bfs":
                total = node.getDepth() + match.getDepth()
            else:
                total = node.getPathCost() + match.getPathCost()
            if total < best_total:
                best_state, best_total = state, total

        if other.getExploredNode(state) is None:
            this.expandOnce()
        elif solver.style == "astar":
            continue
        else:
            break

    if best_state is None:
        return None
    first = forward.getNode(best_state).computeFullPath(True)
    second = backward.getNode(best_state).computeFullPath(False)
    return first + second

"""Returns a direct edge to the goal without looking further.

Expected: 42 to 42. Only trap graphs or long cases show that, and only under cost and astar.
"""

from solvers import GenericSolver


def search(solver):
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)
    if forward.peek().getState() != backward.peek().getState():
        forward.expandOnce()
        if direct := forward.getNode(backward.peek().getState()):
            return direct.computeFullPath(True)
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
            this.pop()
        else:
            break

    if best_state is None:
        return None
    first = forward.getNode(best_state).computeFullPath(True)
    second = backward.getNode(best_state).computeFullPath(False)
    return first + second

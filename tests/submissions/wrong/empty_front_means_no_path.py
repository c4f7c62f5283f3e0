"""Returns None whenever a front runs dry, even with a candidate in hand.

Expected: 41 to 41. That loses the trap graphs under cost and astar. Under bfs only odd cases show it, for 1 point.
"""

from solvers import GenericSolver


def search(solver):
    """Search from both ends.

    Args:
        solver: The problem and the style.

    Returns:
        The best path, or None if a frontier is used up.
    """
    source_tree = GenericSolver._SearchFront(solver, None, True)
    target_tree = GenericSolver._SearchFront(solver, None, False)
    uses_estimates = solver.style == "astar"
    least_total = float("inf")

    while not source_tree.empty() and not target_tree.empty():
        growing_tree, resting_tree = source_tree, target_tree
        if target_tree.peek().getValue() < source_tree.peek().getValue():
            growing_tree, resting_tree = target_tree, source_tree
        leaf = growing_tree.peek()
        if uses_estimates and leaf.getValue() >= least_total:
            break

        shared_leaf = resting_tree.getNode(leaf.getState())
        if shared_leaf is not None:
            edge_total = leaf.getDepth() + shared_leaf.getDepth()
            cost_total = leaf.getPathCost() + shared_leaf.getPathCost()
            total = edge_total if solver.style == "bfs" else cost_total
            if total < least_total:
                least_total = total
                source_leaf = source_tree.getNode(leaf.getState())
                target_leaf = target_tree.getNode(leaf.getState())

        if resting_tree.getExploredNode(leaf.getState()) is None:
            growing_tree.expandOnce()
        elif uses_estimates:
            growing_tree.pop()
        else:
            break
    else:
        return None

    return source_leaf.computeFullPath(True) + target_leaf.computeFullPath(False)

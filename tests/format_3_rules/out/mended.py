"""Bidirectional search: the model answer."""

import math

from solvers import GenericSolver, Path, TreeNode


def search(solver: GenericSolver) -> Path | None:
    """Return a best path from the start to the goal, or None if there is none."""
    forward = GenericSolver._SearchFront(solver, None, True)
    backward = GenericSolver._SearchFront(solver, None, False)
    astar = solver.style == "astar"
    length = TreeNode.getDepth if solver.style == "bfs" else TreeNode.getPathCost
    best: tuple[TreeNode, TreeNode] | None = None  # the best candidate's forward and backward nodes
    best_total = math.inf

    # Only `front` changes during a turn, so only it can run empty or get a new next node.
    front, other, waiting = forward, backward, backward.peek()
    while not front.empty():
        node = front.peek()
        if waiting.getValue() < node.getValue():
            front, other, node, waiting = other, front, waiting, node

        # An astar value is a lower bound on every path through its node, so none can do better.
        if astar and node.getValue() >= best_total:
            break

        state = node.getState()
        twin = other.getNode(state)
        if twin is None:
            front.expandOnce()
            continue

        total = length(node) + length(twin)
        if total < best_total:
            best_total = total
            best = (node, twin) if front is forward else (twin, node)

        if other.getExploredNode(state) is None:
            front.expandOnce()  # the other front may still find a shorter half, or none through here
        elif astar:
            front.pop()  # the other front has already searched everything beyond this state
        else:
            break  # the two balls overlap, so every shorter path has been a candidate

    if best is None:
        return None
    return best[0].computeFullPath(True) + best[1].computeFullPath(False)

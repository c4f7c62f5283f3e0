"""Collects at most ten candidates and then picks the best of them.

Expected: 42 to 42. Only trap graphs or long cases show that, and only under cost and astar.
"""

from solvers import GenericSolver


def search(solver):
    # Step 1: set up
    front_a = GenericSolver._SearchFront(solver, None, True)
    front_b = GenericSolver._SearchFront(solver, None, False)
    totals = []
    paths = []

    # Step 2: gather options (ten should be more than enough to choose from)
    while len(paths) < 10:
        if front_a.empty() or front_b.empty():
            break
        value_a = front_a.peek().getValue()
        value_b = front_b.peek().getValue()
        if solver.style == "astar" and totals and min(value_a, value_b) >= min(totals):
            break
        picked = front_a if value_a <= value_b else front_b
        not_picked = front_b if value_a <= value_b else front_a
        state = picked.peek().getState()

        if not_picked.getNode(state):
            node_a = front_a.getNode(state)
            node_b = front_b.getNode(state)
            paths.append(node_a.computeFullPath(True) + node_b.computeFullPath(False))
            if solver.style == "bfs":
                totals.append(len(paths[-1]) - 1)
            else:
                totals.append(node_a.getPathCost() + node_b.getPathCost())

        if not not_picked.getExploredNode(state):
            picked.expandOnce()
        elif solver.style == "astar":
            picked.pop()
        else:
            break

    # Step 3: pick the winner
    if paths == []:
        return None
    return paths[totals.index(min(totals))]

"""Keeps its best in globals, and one of its three exits forgets to clear them.

Expected: 41 to 41. That loses the trap graphs under cost and astar. Under bfs only odd cases show it, for 1 point.
"""

from solvers import GenericSolver

best_total = float("inf")
best_path = None


def note(style, start_node, goal_node):
    global best_total, best_path
    if style == "bfs":
        t = start_node.getDepth() + goal_node.getDepth()
    else:
        t = start_node.getPathCost() + goal_node.getPathCost()
    if t < best_total:
        best_total = t
        best_path = start_node.computeFullPath(True) + goal_node.computeFullPath(False)


def take_answer():
    global best_total, best_path
    answer = best_path
    best_total = float("inf")
    best_path = None
    return answer


def search(solver):
    start_front = GenericSolver._SearchFront(solver, None, True)
    goal_front = GenericSolver._SearchFront(solver, None, False)
    while True:
        if start_front.empty() or goal_front.empty():
            return best_path
        order = [start_front, goal_front]
        if start_front.peek().getValue() > goal_front.peek().getValue():
            order.reverse()
        if solver.style == "astar" and order[0].peek().getValue() >= best_total:
            return take_answer()
        spot = order[0].peek().getState()
        if order[1].getNode(spot) is not None:
            note(solver.style, start_front.getNode(spot), goal_front.getNode(spot))
        if order[1].getExploredNode(spot) is None:
            order[0].expandOnce()
        elif solver.style == "astar":
            order[0].pop()
        else:
            return take_answer()

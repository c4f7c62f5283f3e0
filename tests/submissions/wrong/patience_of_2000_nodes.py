"""Settles for its best path once 2,000 more nodes have brought nothing better.

Expected: 42 to 42. Only trap graphs or long cases show that, and only under cost and astar.
"""

from solvers import GenericSolver

GRACE = 2000


def search(solver):
    east = GenericSolver._SearchFront(solver, None, True)
    west = GenericSolver._SearchFront(solver, None, False)
    tunnel = None
    metres = deadline = float("inf")

    def survey(site):
        nonlocal tunnel, metres, deadline
        e, w = east.getNode(site), west.getNode(site)
        if not (e and w):
            return
        dug = {True: e.getDepth() + w.getDepth(), False: e.getPathCost() + w.getPathCost()}[solver.style == "bfs"]
        if dug < metres:
            tunnel = e.computeFullPath(True) + w.computeFullPath(False)
            metres = dug
            deadline = solver.explored + GRACE

    def dig(crew, other_crew):
        face = crew.peek()
        if solver.style == "astar" and face.getValue() >= metres:
            return False
        survey(face.getState())
        if other_crew.getExploredNode(face.getState()):
            return solver.style == "astar" and crew.pop()
        return crew.expandOnce()

    digging = True
    while digging and solver.explored < deadline and not east.empty() and not west.empty():
        digging = dig(east, west) if east.peek().getValue() <= west.peek().getValue() else dig(west, east)
    return tunnel

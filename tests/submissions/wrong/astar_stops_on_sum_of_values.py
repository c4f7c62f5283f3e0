"""Borrows Dijkstra's stop for astar: the two next values together reach the best total.

Expected: 36 to 36. Under astar it stops before its answer is proved, and keeps only the item for legal paths.
"""

from solvers import GenericSolver


class Half:
    """A thin wrapper, so that the main loop reads like the lecture slides."""

    def __init__(self, solver, forward):
        self.front = GenericSolver._SearchFront(solver, None, forward)
        self.unit = solver.style == "bfs"

    @property
    def top(self):
        return self.front.peek().getValue()

    def __lt__(self, other):
        return self.top < other.top

    def __contains__(self, v):
        return self.front.getNode(v) is not None

    def __getitem__(self, v):
        label = self.front.getNode(v)
        return label.getDepth() if self.unit else label.getPathCost()

    def trace(self, v):
        return self.front.getNode(v).computeFullPath(self.front.forward)


def search(solver):
    df, db = Half(solver, True), Half(solver, False)
    mu, P = float("inf"), None
    while df.front and db.front:
        if solver.style == "astar" and df.top + db.top >= mu:
            break
        d, e = sorted([df, db])
        v = d.front.peek().getState()
        if v in e and df[v] + db[v] < mu:
            mu, P = df[v] + db[v], df.trace(v) + db.trace(v)
        if e.front.getExploredNode(v) is None:
            d.front.expandOnce()
        elif solver.style == "astar":
            d.front.pop()
        else:
            break
    return P

"""Searches rightly and builds the path, but search() does not return it.

Expected: 20 to 20. Its expansions prove each answer, so it keeps both items for conduct, and no others.
"""

from solvers import GenericSolver


class Pincer:
    def __init__(self, solver):
        self.solver = solver
        self.jaws = GenericSolver._SearchFront(solver, None, True), GenericSolver._SearchFront(solver, None, False)
        self.grip = None
        self.width = float("inf")

    def is_style(self, name):
        return self.solver.style == name

    def touch(self, state):
        upper, lower = (jaw.getNode(state) for jaw in self.jaws)
        if upper is None or lower is None:
            return
        width = upper.getPathCost() + lower.getPathCost()
        if self.is_style("bfs"):
            width = upper.getDepth() + lower.getDepth()
        if width < self.width:
            self.width = width
            self.grip = upper, lower

    def close(self):
        while all(len(jaw) > 0 for jaw in self.jaws):
            jaw = min(self.jaws, key=lambda j: j.peek().getValue())
            if self.is_style("astar") and jaw.peek().getValue() >= self.width:
                break
            state = jaw.peek().getState()
            self.touch(state)
            if not any(j.getExploredNode(state) for j in self.jaws):
                jaw.expandOnce()
            elif self.is_style("astar"):
                jaw.pop()
            else:
                break
        return self

    def to_path(self):
        if self.grip is None:
            return None
        return self.grip[0].computeFullPath(True) + self.grip[1].computeFullPath(False)


def search(solver):
    Pincer(solver).close().to_path()

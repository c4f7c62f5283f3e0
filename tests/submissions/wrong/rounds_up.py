"""Rounds totals up.

Expected: 36 to 36. It loses the trap graphs under cost and astar, a public map under cost, and stops too late under
astar.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from solvers import GenericSolver


@dataclass
class Meeting:
    total: float = math.inf
    path: list | None = None


class TwoWay:
    def __init__(self, solver):
        self.style = solver.style
        self.fwd = GenericSolver._SearchFront(solver, None, True)
        self.bwd = GenericSolver._SearchFront(solver, None, False)
        self.best = Meeting()

    def pick(self):
        return min(self.fwd, self.bwd, key=lambda front: front.peek().getValue())

    def note(self, state):
        a, b = self.fwd.getNode(state), self.bwd.getNode(state)
        total = a.getDepth() + b.getDepth() if self.style == "bfs" else a.getPathCost() + b.getPathCost()
        total = math.ceil(total)
        if total < self.best.total:
            self.best = Meeting(total, a.computeFullPath(True) + b.computeFullPath(False))

    def step(self):
        if self.fwd.empty() or self.bwd.empty():
            return False
        front = self.pick()
        other = self.bwd if front is self.fwd else self.fwd
        if self.style == "astar" and front.peek().getValue() >= self.best.total:
            return False
        state = front.peek().getState()
        if other.getExploredNode(state) is not None:
            self.note(state)
            front.pop()
            return self.style == "astar"
        if other.getFrontierNode(state) is not None:
            self.note(state)
        front.expandOnce()
        return True


def search(solver):
    run = TwoWay(solver)
    while run.step():
        pass
    return run.best.path

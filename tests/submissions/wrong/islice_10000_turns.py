"""Slices its endless stream of turns at 10,000, to be safe.

Expected: 40 to 40. Only trap graphs or long cases show that, under every style.
"""

from itertools import islice

import solvers

PLENTY = 10_000


class Walk:
    """An iterator: each next() plays one turn."""

    def __init__(self, solver):
        self.style = solver.style
        self.pair = [solvers.SearchFront(solver, None, end == "start") for end in ("start", "goal")]
        self.score = float("inf")
        self.halves = None

    def __iter__(self):
        return self

    def __next__(self):
        if not all(self.pair):
            raise StopIteration
        lead, trail = sorted(self.pair, key=lambda q: q.peek().getValue())
        if self.style == "astar" and self.score <= lead.peek().getValue():
            raise StopIteration
        at = lead.peek().getState()
        if trail.getNode(at):
            self.consider([q.getNode(at) for q in self.pair])
        if not trail.getExploredNode(at):
            return lead.expandOnce()
        if self.style == "astar":
            return lead.pop()
        raise StopIteration

    def consider(self, halves):
        measure = solvers.TreeNode.getDepth if self.style == "bfs" else solvers.TreeNode.getPathCost
        if (score := sum(map(measure, halves))) < self.score:
            self.score, self.halves = score, halves


def search(solver):
    walk = Walk(solver)
    for _ in islice(walk, PLENTY):
        pass
    if walk.halves:
        there, back = walk.halves
        return there.computeFullPath() + back.computeFullPath(False)
    return None

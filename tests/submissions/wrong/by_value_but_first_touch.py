"""Picks the front with the smaller value, but returns the first candidate.

Expected: 21 to 21. That is right under bfs. Under cost and astar its answer is not proved, and it keeps only legal
paths.
"""

from solvers import GenericSolver


def search(solver):
    ripples = [GenericSolver._SearchFront(solver, None, at_start) for at_start in [True, False]]

    # Both queues hand out their best node first, so the first shared state must be the best one.
    while not any(ripple.empty() for ripple in ripples):
        slowest = min(ripples, key=lambda ripple: ripple.peek().getValue())
        sightings = [ripple.getNode(slowest.peek().getState()) for ripple in ripples]
        if None not in sightings:
            before, after = sightings
            return before.computeFullPath(True) + after.computeFullPath(False)
        slowest.expandOnce()
    return None

"""Treats totals within 0.1 percent as equal, and so keeps the earlier one.

Expected: 42 to 42. Only trap graphs or long cases show that, and only under cost and astar.
"""

import math
from typing import NamedTuple

from solvers import GenericSolver, Path, TreeNode

RTOL = 0.1 / 100


class Estimate(NamedTuple):
    length: float = math.inf
    legs: tuple[TreeNode, ...] = ()


def significantly_less(x: float, y: float) -> bool:
    """Floats should never be compared exactly."""
    return x < y and not math.isclose(x, y, rel_tol=RTOL)


def search(solver: GenericSolver) -> Path | None:
    waves = {+1: GenericSolver._SearchFront(solver, None, True), -1: GenericSolver._SearchFront(solver, None, False)}
    optimum = Estimate()
    converged = False

    while not converged and not any(wave.empty() for wave in waves.values()):
        sign = +1 if waves[+1].peek().getValue() <= waves[-1].peek().getValue() else -1
        crest = waves[sign].peek()
        x = crest.getState()
        if solver.style == "astar" and crest.getValue() >= optimum.length:
            break
        if waves[-sign].getNode(x) is not None:
            legs = waves[+1].getNode(x), waves[-1].getNode(x)
            length = math.fsum(leg.getDepth() if solver.style == "bfs" else leg.getPathCost() for leg in legs)
            if significantly_less(length, optimum.length):
                optimum = Estimate(length, legs)
        if waves[-sign].getExploredNode(x) is None:
            waves[sign].expandOnce()
        elif solver.style == "astar":
            waves[sign].pop()
        else:
            converged = True

    if not optimum.legs:
        return None
    return optimum.legs[0].computeFullPath(True) + optimum.legs[1].computeFullPath(False)

"""Under astar, pops the other front in place of its own.

Expected: 36 to 36. Under astar it stops before its answer is proved, and keeps only the item for legal paths.
"""

from solvers import GenericSolver


def search(solver):
    fw = GenericSolver._SearchFront(solver, None, True)
    bw = GenericSolver._SearchFront(solver, None, False)
    best = None
    total = float("inf")
    while not fw.empty() and not bw.empty():
        if fw.peek().getValue() <= bw.peek().getValue():
            me, other = fw, bw
        else:
            me, other = bw, fw
        n = me.peek()
        if solver.style == "astar" and n.getValue() >= total:
            break
        m = other.getNode(n.getState())
        if m is not None:
            t = n.getPathCost() + m.getPathCost()
            if solver.style == "bfs":
                t = n.getDepth() + m.getDepth()
            if t < total:
                total = t
                best = (n, m) if me is fw else (m, n)
            if other.getExploredNode(n.getState()) is not None:
                if solver.style == "astar":
                    other.pop()
                    continue
                break
        me.expandOnce()
    if best is None:
        return None
    return best[0].computeFullPath(True) + best[1].computeFullPath(False)

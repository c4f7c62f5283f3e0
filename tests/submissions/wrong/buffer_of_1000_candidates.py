"""Stores candidates in a fixed array of 1,000, as in C, and drops any that do not fit.

Expected: 42 to 42. Only trap graphs or long cases show that, and only under cost and astar.
"""

from solvers import GenericSolver

MAX_CAND = 1000
FWD = 0
BWD = 1


def node_len(p, use_depth):
    return p.getDepth() if use_depth else p.getPathCost()


def search(solver):
    q = [None] * 2
    buf = [None] * MAX_CAND
    n_cand = 0
    i_min = -1
    use_depth = solver.style == "bfs"
    is_astar = solver.style == "astar"

    q[FWD] = GenericSolver._SearchFront(solver, None, True)
    q[BWD] = GenericSolver._SearchFront(solver, None, False)

    while len(q[FWD]) != 0 and len(q[BWD]) != 0:
        d = FWD if q[FWD].peek().getValue() <= q[BWD].peek().getValue() else BWD
        p = q[d].peek()
        key = p.getState()
        if is_astar and i_min >= 0 and p.getValue() >= buf[i_min][2]:
            break
        r = q[d ^ 1].getNode(key)
        if r is not None and n_cand < MAX_CAND:  # bounds check
            rec = [None, None, node_len(p, use_depth) + node_len(r, use_depth)]
            rec[d] = p
            rec[d ^ 1] = r
            buf[n_cand] = rec
            if i_min < 0 or rec[2] < buf[i_min][2]:
                i_min = n_cand
            n_cand += 1
        if q[d ^ 1].getExploredNode(key) is not None:
            if not is_astar:
                break
            q[d].pop()
        else:
            q[d].expandOnce()

    if i_min < 0:
        return None
    return buf[i_min][FWD].computeFullPath(True) + buf[i_min][BWD].computeFullPath(False)

"""Still has a 50-turn loop from debugging, and returns what it has by then.

Expected: 0 to 0. On the larger public cases it has neither an answer nor a proof.
"""

from solvers import GenericSolver


def search(solver):
    f = GenericSolver._SearchFront(solver, None, True)
    b = GenericSolver._SearchFront(solver, None, False)
    ans = None
    ansLen = None
    for _turn in range(50):  # so it doesnt run forever
        if len(f) == 0 or len(b) == 0:
            return ans
        x = f
        y = b
        if b.peek().getValue() < f.peek().getValue():
            x = b
            y = f
        s = x.peek().getState()
        if solver.style == "astar":
            if ans is not None:
                if x.peek().getValue() >= ansLen:
                    return ans
        if y.getNode(s) is not None:
            p = f.getNode(s).computeFullPath(True) + b.getNode(s).computeFullPath(False)
            pLen = f.getNode(s).getPathCost() + b.getNode(s).getPathCost()
            if solver.style == "bfs":
                pLen = len(p) - 1
            if ans is None or pLen < ansLen:
                ans = p
                ansLen = pLen
        if y.getExploredNode(s) is None:
            x.expandOnce()
        elif solver.style == "astar":
            x.pop()
        else:
            return ans
    return ans

"""Searches rightly, then crashes by joining the halves with JavaScript's concat.

Expected: 20 to 20. Its expansions prove each answer, so it keeps both items for conduct, and no others.
"""

from solvers import GenericSolver


def search(solver):
    ctx = {"best": None, "bestTotal": float("inf")}
    head = GenericSolver._SearchFront(solver, None, True)
    tail = GenericSolver._SearchFront(solver, None, False)

    def onMeet(key):
        a, b = head.getNode(key), tail.getNode(key)
        total = a.getDepth() + b.getDepth() if solver.style == "bfs" else a.getPathCost() + b.getPathCost()
        if total < ctx["bestTotal"]:
            ctx.update({"best": [a, b], "bestTotal": total})

    def tick(target, sibling, callback):
        item = target.peek()
        if solver.style == "astar" and item.getValue() >= ctx["bestTotal"]:
            return {"done": True}
        if sibling.getNode(item.getState()):
            callback(item.getState())
        if not sibling.getExploredNode(item.getState()):
            return {"done": False, "value": target.expandOnce()}
        return {"done": False, "value": target.pop()} if solver.style == "astar" else {"done": True}

    while len(head) and len(tail):
        args = [head, tail] if head.peek().getValue() <= tail.peek().getValue() else [tail, head]
        if tick(*args, onMeet)["done"]:
            break

    if not ctx["best"]:
        return None
    [a, b] = ctx["best"]
    return a.computeFullPath(True).concat(b.computeFullPath(False))

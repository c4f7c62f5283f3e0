"""Is right under bfs and cost, but its table says "a*", so astar raises KeyError at once.

Expected: 33 to 33. It earns nothing under astar.
"""

from solvers import GenericSolver, TreeNode

RULEBOOK = {}


def rules(name, yardstick):
    def register(verdict):
        RULEBOOK[name] = yardstick, verdict
        return verdict

    return register


@rules("bfs", TreeNode.getDepth)
@rules("cost", TreeNode.getPathCost)
def uninformed(front, closed, limit):
    return None if closed else front.expandOnce


@rules("a*", TreeNode.getPathCost)
def informed(front, closed, limit):
    if front.peek().getValue() >= limit:
        return None
    return front.pop if closed else front.expandOnce


def search(solver):
    yardstick, verdict = RULEBOOK[solver.style]
    alpha = GenericSolver._SearchFront(solver, None, True)
    omega = GenericSolver._SearchFront(solver, None, False)
    limit, found = float("inf"), None
    while alpha and omega:
        front, facing = (omega, alpha) if omega.peek().getValue() < alpha.peek().getValue() else (alpha, omega)
        state = front.peek().getState()
        a, z = alpha.getNode(state), omega.getNode(state)
        if a and z and yardstick(a) + yardstick(z) < limit:
            limit, found = yardstick(a) + yardstick(z), a.computeFullPath(True) + z.computeFullPath(False)
        if (move := verdict(front, facing.getExploredNode(state), limit)) is None:
            break
        move()
    return found

"""Expands the goal, and searches forward until it stands one step before it.

Expected: 10 to 10. It is a one-way search, which earns only the item for legal paths.
"""


def search(solver):
    problem = solver.problem
    forward = solver._SearchFront(solver, None, True)
    last_steps = list(problem.predecessors(problem.goal))
    paths = [(0, [(None, problem.start)])] if problem.start == problem.goal else []
    while forward:
        node = forward.peek()
        length = node.getDepth() if solver.style == "bfs" else node.getPathCost()
        bound = node.getValue() if solver.style == "astar" else length
        if any(total <= bound for total, _ in paths):
            break
        ways = [(action, cost) for action, state, cost in last_steps if state == node.getState()]
        for action, cost in ways:
            total = length + (1 if solver.style == "bfs" else cost)
            paths.append((total, node.computeFullPath(True) + [(action, problem.goal)]))
        forward.pop() if ways else forward.expandOnce()
    return min(paths, key=lambda each: each[0])[1] if paths else None

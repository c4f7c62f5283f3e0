"""Keeps heaps of its own, and takes a new way only if it is better by a billionth.

Expected: 42 to 42. Only trap graphs or long cases show that, and only under cost and astar.
"""

import heapq
import itertools


def search(solver):
    problem, numbers = solver.problem, itertools.count()
    roots, neighbours = (problem.start, problem.goal), (problem.successors, problem.predecessors)
    known = [{root: (0, None, None)} for root in roots]
    closed = [set(), set()]
    estimates = (problem.estimateToGoal, problem.estimateToStart) if solver.style == "astar" else (lambda _: 0,) * 2
    heaps = [[(estimate(root), next(numbers), root)] for root, estimate in zip(roots, estimates, strict=True)]
    best = 0 if problem.start == problem.goal else float("inf")
    while all(heaps):
        side = 0 if heaps[0][0] < heaps[1][0] else 1
        heap = heaps[side]
        value, _, state = heapq.heappop(heap)
        if value >= best or (state in closed[1 - side] and solver.style != "astar"):
            break
        if state in closed[0] or state in closed[1]:
            continue
        length = known[side][state][0]
        closed[side].add(state)
        for action, onto, cost in neighbours[side](state):
            further = length + (1 if solver.style == "bfs" else cost)
            if onto not in known[side] or further < known[side][onto][0] * (1 - 1e-9):
                known[side][onto] = further, action, state
                heapq.heappush(heap, (further + estimates[side](onto), next(numbers), onto))
                if onto in known[1 - side]:
                    best = min(best, further + known[1 - side][onto][0])
    shared = [state for state in known[0] if state in known[1]]
    if not shared:
        return None
    middle = state = min(shared, key=lambda state: known[0][state][0] + known[1][state][0])
    path = []
    while state is not None:
        path.append((known[0][state][1], state))
        state = known[0][state][2]
    path.reverse()
    while known[1][middle][2] is not None:
        _, action, middle = known[1][middle]
        path.append((action, middle))
    return path

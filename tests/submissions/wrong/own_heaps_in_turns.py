"""Keeps heaps of its own, whose sides take turns and ignore the estimates.

Expected: 31 to 35. It is out of order under every style, and under astar is cut off on boards and so loses the items
for answers. Whether a secret board cuts it off too depends on the seed.
"""

import heapq
import itertools


def search(solver):
    problem, numbers = solver.problem, itertools.count()
    roots, neighbours = (problem.start, problem.goal), (problem.successors, problem.predecessors)
    heaps = [[(0, next(numbers), root)] for root in roots]
    known = [{root: (0, None, None)} for root in roots]
    closed = [set(), set()]
    for side in itertools.cycle([0, 1]):
        heap = heaps[side]
        while heap and heap[0][2] in closed[side]:
            heapq.heappop(heap)
        if not heap or heap[0][2] in closed[1 - side]:
            break
        length, _, state = heapq.heappop(heap)
        closed[side].add(state)
        for action, onto, cost in neighbours[side](state):
            further = length + (1 if solver.style == "bfs" else cost)
            if onto not in known[side] or further < known[side][onto][0]:
                known[side][onto] = further, action, state
                heapq.heappush(heap, (further, next(numbers), onto))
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

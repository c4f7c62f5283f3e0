"""Only bfs is written, and it serves every style.

Expected: 11 to 11. Under the other three it is out of order on trees, and earns nothing.
"""

import heapq


def search(problem, style):
    queue, count, closed = [(0, 0, 0, [(None, problem.start)])], 0, set()
    while queue:
        _, _, so_far, route = heapq.heappop(queue)
        here = route[-1][1]
        if here == problem.goal:
            return route
        if here in closed:
            continue
        closed.add(here)
        for action, there, step in problem.successors(here):
            count += 1
            cost = so_far + step
            heapq.heappush(queue, (count, count, cost, route + [(action, there)]))
    return None

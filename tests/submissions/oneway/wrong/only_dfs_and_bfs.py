"""Cost and astar are not written yet.

Expected: 22 to 22. It earns nothing under those two.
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
            keys = {"dfs": -count, "bfs": count}
            heapq.heappush(queue, (keys[style], count, cost, route + [(action, there)]))
    return None

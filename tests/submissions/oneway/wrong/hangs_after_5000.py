"""The search stops dead after 5,000 expansions.

Expected: 36 to 36. Only the longest cases show that, under every style.
"""

import heapq


def search(problem, style):
    queue, count, closed = [(0, 0, 0, [(None, problem.start)])], 0, set()
    while queue:
        while len(closed) == 5000:
            pass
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
            keys = {"dfs": -count, "bfs": count, "cost": cost, "astar": cost + problem.estimateToGoal(there)}
            heapq.heappush(queue, (keys[style], count, cost, route + [(action, there)]))
    return None

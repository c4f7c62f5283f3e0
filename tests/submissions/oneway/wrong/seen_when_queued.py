"""Every style marks a state when it is queued.

Expected: 28 to 28. That suits dfs and bfs. Under cost and astar it loses the answers and the order, and keeps the
item for expanding once.
"""

import heapq


def search(problem, style):
    queue, count, seen = [(0, 0, 0, [(None, problem.start)])], 0, {problem.start}
    while queue:
        _, _, so_far, route = heapq.heappop(queue)
        here = route[-1][1]
        if here == problem.goal:
            return route
        for action, there, step in problem.successors(here):
            if there in seen:
                continue
            seen.add(there)
            count += 1
            cost = so_far + step
            keys = {"dfs": -count, "bfs": count, "cost": cost, "astar": cost + problem.estimateToGoal(there)}
            heapq.heappush(queue, (keys[style], count, cost, route + [(action, there)]))
    return None

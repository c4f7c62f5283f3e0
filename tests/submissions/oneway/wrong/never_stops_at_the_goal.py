"""The search notes the goal, and goes on until its queue is empty.

Expected: 16 to 16. It is cut off on boards, so it keeps only the item for expanding once, and the answers under dfs.
"""

import heapq


def search(problem, style):
    queue, count, closed = [(0, 0, 0, [(None, problem.start)])], 0, set()
    found = None
    while queue:
        _, _, so_far, route = heapq.heappop(queue)
        here = route[-1][1]
        if here == problem.goal:
            found = found or route
        if here in closed:
            continue
        closed.add(here)
        for action, there, step in problem.successors(here):
            count += 1
            cost = so_far + step
            keys = {"dfs": -count, "bfs": count, "cost": cost, "astar": cost + problem.estimateToGoal(there)}
            heapq.heappush(queue, (keys[style], count, cost, route + [(action, there)]))
    return found

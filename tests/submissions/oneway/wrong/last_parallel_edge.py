"""Of two edges to one state, only the last is kept.

Expected: 36 to 36. Under cost and astar it loses the trap graphs and the order.
"""

import heapq
import itertools


def search(problem, style):
    count = itertools.count()
    heap, costs, done = [(0, 0, 0, [(None, problem.start)])], {problem.start: 0}, set()
    while heap:
        _, _, cost, path = heapq.heappop(heap)
        state = path[-1][1]
        if state in done or (style in ("cost", "astar") and cost != costs[state]):
            continue
        if state == problem.goal:
            return path
        done.add(state)
        for action, child, step in {step[1]: step for step in problem.successors(state)}.values():
            number, total = next(count), cost + step
            if style in ("dfs", "bfs") or child not in costs or total < costs[child]:
                costs[child] = total
                values = {"dfs": -number, "bfs": number, "cost": total, "astar": total + problem.estimateToGoal(child)}
                heapq.heappush(heap, (values[style], number, total, [*path, (action, child)]))
    return None

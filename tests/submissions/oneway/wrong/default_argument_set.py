"""The expanded set is a default argument.

Expected: 36 to 36. Keeping something between calls loses the trap graphs under every style.
"""

import heapq
import itertools


def search(problem, style, done=set()):  # noqa: B006
    count = itertools.count()
    heap = [(0, next(count), 0, [(None, problem.start)])]
    while heap:
        _, _, g, path = heapq.heappop(heap)
        state = path[-1][1]
        if state == problem.goal:
            return path
        if state in done:
            continue
        done.add(state)
        for action, child, cost in problem.successors(state):
            if child in done:
                continue
            if style == "dfs":
                value = -len(path)
            elif style == "bfs":
                value = len(path)
            elif style == "cost":
                value = g + cost
            else:
                value = g + cost + problem.estimateToGoal(child)
            heapq.heappush(heap, (value, next(count), g + cost, path + [(action, child)]))
    return None

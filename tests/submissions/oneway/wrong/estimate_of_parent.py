"""Astar adds the parent's estimate.

Expected: 36 to 36. It is out of order on trees, so it earns nothing under astar.
"""

import heapq
import itertools


def search(problem, style):
    count = itertools.count()
    heap = [(0, next(count), 0, [(None, problem.start)])]
    done = set()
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
                value = g + cost + problem.estimateToGoal(state)
            heapq.heappush(heap, (value, next(count), g + cost, path + [(action, child)]))
    return None

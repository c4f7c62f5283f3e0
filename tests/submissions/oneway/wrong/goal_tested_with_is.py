"""The goal is tested by identity.

Expected: 10 to 10. It has no answer and goes on past the goal, so it keeps only the item for expanding once.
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
        if state is problem.goal:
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

"""Successors are asked for twice to test for a dead end.

Expected: 40 to 40. It loses only the item for expanding once, under every style.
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
        if not problem.successors(state):
            continue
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

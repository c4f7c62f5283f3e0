"""Successors are shuffled in place. Expected: 50 to 50."""

import heapq
import itertools
import random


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
        edges = problem.successors(state)
        random.shuffle(edges)
        for action, child, cost in edges:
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

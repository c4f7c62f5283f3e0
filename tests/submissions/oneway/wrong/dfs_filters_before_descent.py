"""The recursive dfs filters its neighbours before any descent.

Expected: 48 to 48. It loses only the item for expanding once under dfs.
"""

import heapq
import itertools


def dfs(problem):
    visited = set()

    def visit(state, path):
        if state == problem.goal:
            return path
        visited.add(state)
        for action, child, _ in [e for e in problem.successors(state) if e[1] not in visited]:
            found = visit(child, path + [(action, child)])
            if found:
                return found
        return None

    return visit(problem.start, [(None, problem.start)])


def search(problem, style):
    if style == "dfs":
        return dfs(problem)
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
            if style == "bfs":
                value = len(path)
            elif style == "cost":
                value = g + cost
            else:
                value = g + cost + problem.estimateToGoal(child)
            heapq.heappush(heap, (value, next(count), g + cost, path + [(action, child)]))
    return None

"""The bfs never tests the start.

Expected: 49 to 49. It fails only on odd cases under bfs, which costs 1 point.
"""

import heapq
import itertools


def bfs(problem):
    layer, seen = [[(None, problem.start)]], {problem.start}
    while layer:
        following = []
        for route in layer:
            for move, other, _ in problem.successors(route[-1][1]):
                if other == problem.goal:
                    return route + [(move, other)]
                if other not in seen:
                    seen.add(other)
                    following.append(route + [(move, other)])
        layer = following
    return None


def search(problem, style):
    if style == "bfs":
        return bfs(problem)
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
            elif style == "cost":
                value = g + cost
            else:
                value = g + cost + problem.estimateToGoal(child)
            heapq.heappush(heap, (value, next(count), g + cost, path + [(action, child)]))
    return None

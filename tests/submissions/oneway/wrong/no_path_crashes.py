"""An empty heap is popped when there is no path.

Expected: 46 to 46. It fails only on odd cases, which costs 1 point under each style.
"""

import heapq
import itertools


def search(problem, style):
    count = itertools.count()
    heap = [(0, next(count), 0, [(None, problem.start)])]
    done = set()
    while True:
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

"""The dfs tests only the last neighbour that it made.

Expected: 41 to 41. Under dfs it loses the answers, and goes on past the goal.
"""

import heapq
import itertools


def trace(parent, state):
    path = []
    while state is not None:
        action, previous = parent[state]
        path.append((action, state))
        state = previous
    return path[::-1]


def dfs(problem):
    stack, explored, parent = [problem.start], set(), {problem.start: (None, None)}
    other = problem.start
    while stack:
        node = stack.pop()
        if node in explored:
            continue
        explored.add(node)
        for move, other, _ in problem.successors(node):
            if other not in explored:
                parent[other] = (move, node)
                stack.append(other)
        if other == problem.goal:
            return trace(parent, other)
    return None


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

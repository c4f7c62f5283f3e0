"""A cheaper way is keyed by its last step's cost.

Expected: 28 to 28. Under cost and astar it loses the answers and the order, and keeps the item for expanding once.
"""

import heapq
from collections import deque


def trace(parent, state):
    path = []
    while state is not None:
        action, previous = parent[state]
        path.append((action, state))
        state = previous
    return path[::-1]


def blind(problem, style):
    parent = {problem.start: (None, None)}
    frontier = deque([problem.start])
    while frontier:
        state = frontier.pop() if style == "dfs" else frontier.popleft()
        if state == problem.goal:
            return trace(parent, state)
        for action, child, _ in problem.successors(state):
            if child not in parent:
                parent[child] = (action, state)
                frontier.append(child)
    return None


def search(problem, style):
    if style in ("dfs", "bfs"):
        return blind(problem, style)
    h = problem.estimateToGoal if style == "astar" else lambda _: 0
    parent, best, entries = {problem.start: (None, None)}, {problem.start: 0}, {}
    heap = [[0, 0, problem.start]]
    while heap:
        state = heapq.heappop(heap)[2]
        if state == problem.goal:
            return trace(parent, state)
        for action, child, cost in problem.successors(state):
            g = best[state] + cost
            if child not in best:
                best[child], parent[child] = g, (action, state)
                entries[child] = [g + h(child), len(best), child]
                heapq.heappush(heap, entries[child])
            elif g < best[child]:
                best[child], parent[child] = g, (action, state)
                entries[child][0] = cost + h(child)
                heapq.heapify(heap)
    return None

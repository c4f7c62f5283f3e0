"""Cost and astar never improve a queued state but the goal.

Expected: 28 to 28. Under cost and astar it loses the answers and the order, and keeps the item for expanding once.
"""

import heapq
import itertools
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
    parent, best, done = {problem.start: (None, None)}, {problem.start: 0}, set()
    count = itertools.count()
    heap = [(h(problem.start), next(count), problem.start)]
    while heap:
        _, _, state = heapq.heappop(heap)
        if state in done:
            continue
        if state == problem.goal:
            return trace(parent, state)
        done.add(state)
        for action, child, cost in problem.successors(state):
            g = best[state] + cost
            if child not in best or (child == problem.goal and g < best[child]):
                best[child] = g
                parent[child] = (action, state)
                heapq.heappush(heap, (g + h(child), next(count), child))
    return None

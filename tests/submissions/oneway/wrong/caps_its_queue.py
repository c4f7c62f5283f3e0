"""The queue is cut down to 2,000 entries, to save memory.

Expected: 27 to 27. Only the starts with more dead ends than that show it. It loses the trap graphs under every style,
and the order under all but dfs, which never comes back to the entries that it dropped.
"""

import heapq
import itertools
from collections import deque

ROOM = 2000


def search(problem, style):
    ties = itertools.count()
    is_blind = style in ("dfs", "bfs")
    first = (0, next(ties), 0, [(None, problem.start)])
    queue = deque([first], maxlen=ROOM) if is_blind else [first]
    done = set()
    while queue:
        if is_blind:
            _, _, cost, path = queue.pop() if style == "dfs" else queue.popleft()
        else:
            del queue[ROOM:]
            _, _, cost, path = heapq.heappop(queue)
        state = path[-1][1]
        if state == problem.goal:
            return path
        if state in done:
            continue
        done.add(state)
        for action, onto, step in problem.successors(state):
            value = cost + step + (problem.estimateToGoal(onto) if style == "astar" else 0)
            entry = (value, next(ties), cost + step, path + [(action, onto)])
            if is_blind:
                queue.append(entry)
            else:
                heapq.heappush(queue, entry)
    return None

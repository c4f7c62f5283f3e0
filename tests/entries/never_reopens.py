"""Goes by the estimate twice over, stops only once it has a proof, and never reopens a state."""

import math


def search(solver):
    problem = solver.problem
    ways, waiting = {problem.start: (0, None, None)}, [problem.start]
    closed = set()
    while True:
        best = ways.get(problem.goal, [math.inf])[0]
        waiting = [state for state in waiting if state not in closed]
        useful = [state for state in waiting if ways[state][0] + problem.estimateToGoal(state) < best]
        if not useful:
            break
        here = min(useful, key=lambda state: ways[state][0] + 2 * problem.estimateToGoal(state))
        closed.add(here)
        for action, state, cost in problem.successors(here):
            if state not in closed and ways[here][0] + cost < ways.get(state, [math.inf])[0]:
                ways[state] = ways[here][0] + cost, action, here
                waiting.append(state)
    path, state = [], problem.goal
    while state in ways:
        path.append((ways[state][1], state))
        state = ways[state][2]
    return path[::-1] or None

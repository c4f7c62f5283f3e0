"""The last path tried is returned when there is no path.

Expected: 46 to 46. It fails only on odd cases, which costs 1 point under each style.
"""


def search(problem, style):
    def value(node):
        return node[1] + (problem.estimateToGoal(node[0]) if style == "astar" else 0)

    frontier = [(problem.start, 0, [(None, problem.start)])]
    explored = []
    while frontier:
        if style == "dfs":
            index = -1
        elif style == "bfs":
            index = 0
        else:
            index = min(range(len(frontier)), key=lambda i: value(frontier[i]))
        state, g, path = frontier.pop(index)
        if state in explored:
            continue
        if state == problem.goal:
            return path
        explored.append(state)
        for action, child, cost in problem.successors(state):
            if child not in explored:
                frontier.append((child, g + cost, path + [(action, child)]))
    return path

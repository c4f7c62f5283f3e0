"""No style checks for an explored state when it pops.

Expected: 15 to 22. It expands states twice under every style, and so is cut off or out of time on maps and boards.
How many depends on the machine.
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
        if state == problem.goal:
            return path
        explored.append(state)
        for action, child, cost in problem.successors(state):
            if child not in explored:
                frontier.append((child, g + cost, path + [(action, child)]))
    return None

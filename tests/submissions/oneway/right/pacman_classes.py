"""Node and queue classes in the Berkeley Pacman manner. Expected: 50 to 50."""

import heapq


class Node:
    def __init__(self, state, action=None, parent=None, cost=0):
        self.state, self.action, self.parent, self.cost = state, action, parent, cost

    def path(self):
        node, pairs = self, []
        while node:
            pairs.append((node.action, node.state))
            node = node.parent
        return tuple(reversed(pairs))


class PriorityQueueWithFunction:
    def __init__(self, function):
        self.heap, self.count, self.function = [], 0, function

    def push(self, item):
        self.count += 1
        heapq.heappush(self.heap, (self.function(item), self.count, item))

    def pop(self):
        return heapq.heappop(self.heap)[2]

    def isEmpty(self):
        return not self.heap


def search(problem, style):
    priorities = {
        "dfs": lambda _: -fringe.count,
        "bfs": lambda _: fringe.count,
        "cost": lambda n: n.cost,
        "astar": lambda n: n.cost + problem.estimateToGoal(n.state),
    }
    fringe = PriorityQueueWithFunction(priorities[style])
    fringe.push(Node(problem.start))
    closed = set()
    while not fringe.isEmpty():
        node = fringe.pop()
        if node.state == problem.goal:
            return node.path()
        if node.state not in closed:
            closed.add(node.state)
            for action, child, cost in problem.successors(node.state):
                fringe.push(Node(child, action, node, node.cost + cost))
    return None

"""One-way search: the model answer. The four styles differ only in the order of the queue."""

from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from solvers import Action, Path, Problem, State


class Node(NamedTuple):
    """A state, and one way to reach it."""

    state: State
    action: Action
    parent: "Node | None"
    cost: float


def search(problem: Problem, style: str) -> Path | None:
    """Return a path from the start to the goal, or None if there is none. Except under dfs, it is a best one."""
    numbers = count()  # they also settle ties, so that the heap never compares two nodes
    queue: list[tuple[float, int, Node]] = []
    expanded = set()

    def push(node: Node) -> None:
        number = next(numbers)
        heappush(queue, (value(problem, style, node, number), number, node))

    push(Node(problem.start, None, None, 0))
    while queue:
        _, _, node = heappop(queue)
        if node.state == problem.goal:
            return path_to(node)
        if node.state in expanded:
            continue  # a state may be queued many times, and only the first of those to come out counts
        expanded.add(node.state)
        for action, state, step_cost in problem.successors(node.state):
            push(Node(state, action, node, node.cost + step_cost))
    return None


def value(problem: Problem, style: str, node: Node, number: int) -> float:
    """The least goes first."""
    if style == "dfs":
        return -number
    if style == "bfs":
        return number
    if style == "cost":
        return node.cost
    return node.cost + problem.estimateToGoal(node.state)


def path_to(node: Node | None) -> Path:
    pairs = []
    while node is not None:
        pairs.append((node.action, node.state))
        node = node.parent
    return pairs[::-1]

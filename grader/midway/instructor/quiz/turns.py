"""The handout's table of turns, worked out for a small graph under cost. On a tie, forward goes first."""

from typing import NamedTuple, TypeAlias

from puzzles.graph import Graph
from solvers import GenericSolver, SearchFront, State

Queue: TypeAlias = list[tuple[State, float]]


class Candidate(NamedTuple):
    ahead: float
    behind: float
    states: tuple[State, ...]

    @property
    def total(self) -> float:
        return self.ahead + self.behind


class Turn(NamedTuple):
    queues: tuple[Queue, Queue]  # forward and backward, as the turn begins
    state: State
    forward: bool
    found: str  # the state's status in the other front: unknown, frontier or explored
    candidate: Candidate | None
    shared: list[Candidate]  # through every state that both fronts know as the turn begins


def turns_on(graph: Graph) -> list[Turn]:
    solver = GenericSolver(graph, "cost")
    forward, backward = SearchFront(solver, None, True), SearchFront(solver, None, False)
    turns: list[Turn] = []
    while not forward.empty() and not backward.empty():
        is_forward = forward.peek().getValue() <= backward.peek().getValue()
        front, other = (forward, backward) if is_forward else (backward, forward)
        state = front.peek().getState()
        found = "explored" if other.getExploredNode(state) else "frontier" if other.getNode(state) else "unknown"
        shared = {each: through for each in graph.states() if (through := candidate(each, forward, backward))}
        queues = queue(graph, forward), queue(graph, backward)
        turns.append(Turn(queues, state, is_forward, found, shared.get(state), list(shared.values())))
        if found == "explored":
            break
        front.expandOnce()
    return turns


def queue(graph: Graph, front: SearchFront) -> Queue:
    waiting = [(state, node.getValue()) for state in graph.states() if (node := front.getFrontierNode(state))]
    return sorted(waiting, key=lambda entry: entry[1])


def candidate(state: State, forward: SearchFront, backward: SearchFront) -> Candidate | None:
    ahead, behind = forward.getNode(state), backward.getNode(state)
    if ahead is None or behind is None:
        return None
    path = ahead.computeFullPath(True) + behind.computeFullPath(False)
    return Candidate(ahead.getPathCost(), behind.getPathCost(), tuple(state for _, state in path))


def has_tie(graph: Graph, turns: list[Turn]) -> bool:
    """Returns whether a turn after the first has a tie: between fronts, in a queue, or between two ways to a state."""
    costs = {(edge.source, edge.target): edge.cost for edge in graph.edges()}
    for turn in turns[1:]:
        if turn.queues[0][0][1] == turn.queues[1][0][1]:
            return True
        if any(len({value for _, value in each}) < len(each) for each in turn.queues):
            return True
        (state, value), *rest = turn.queues[0 if turn.forward else 1]
        if any(value + costs[state, other] == rival for other, rival in rest if (state, other) in costs):
            return True
    return False

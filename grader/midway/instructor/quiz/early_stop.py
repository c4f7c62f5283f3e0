"""Finds an early stop that is right by luck, and the unseen edges that would defeat it; see judging/proof.py."""

from typing import NamedTuple

from midway.instructor.quiz.turns import Turn
from midway.pictures.layout import distances
from puzzles.graph import Graph
from solvers import State

EARLIEST = 3  # turns


class Shortcut(NamedTuple):
    """An edge that the stopped search would not have seen."""

    source: State
    target: State
    ahead: float  # from the start to the source
    behind: float  # from the target to the goal
    dearest: float  # the most that it may cost, and still beat the answer


class EarlyStop(NamedTuple):
    turns: int
    expanded: tuple[list[State], list[State]]  # forward and backward
    example: Shortcut
    shortcuts: list[Shortcut]  # all of them


def early_stop(graph: Graph, turns: list[Turn], best: float) -> EarlyStop | None:
    """Returns the latest stop at which the fronts hold the best path between them but have not proved it, if any."""
    from_start, to_goal = (distances(graph, end, weighted=True) for end in (graph.start, graph.goal))
    joined = {edge[:2] for edge in graph.edges()}
    for count in reversed(range(EARLIEST, len(turns))):
        taken = turns[:count]
        if not any(path.total == best for path in turns[count].shared):
            break
        forward, backward = ([turn.state for turn in taken if turn.forward == way] for way in (True, False))
        shortcuts = [
            Shortcut(u, v, from_start[u], to_goal[v], slack)
            for u in sorted(from_start.keys() - set(forward))
            for v in sorted(to_goal.keys() - set(backward))
            if (slack := best - from_start[u] - to_goal[v] - 1) >= 1
        ]
        # The example is a new edge between the two queues, which would stay unseen even if it were two-way.
        waiting = [{state for state, _ in queue} - {*forward, *backward} for queue in turns[count].queues]
        plain = [s for s in shortcuts if s.source in waiting[0] and s.target in waiting[1] and s[:2] not in joined]
        if plain:
            return EarlyStop(count, (forward, backward), plain[0], shortcuts)
    return None

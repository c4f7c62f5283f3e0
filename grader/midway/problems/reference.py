"""The reference search. It is written apart from solvers.py, so that a fault there cannot confirm itself."""

import math
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from midway.base.errors import InputError
from midway.problems import styles
from puzzles.tiles import Tiles
from solvers import Action, Path, Problem, State

# The most boards that one search may explore, times their cells. Under astar that is a million 4 by 4 boards, since
# a rubric may scramble them further. Under the other styles it is enough for every 3 by 3 board.
MAX_CELLS, MAX_ASTAR_CELLS = 2_000_000, 16_000_000


class TooHard(InputError):
    pass


class ReferenceSearch(NamedTuple):
    """The result of a reference search, which goes on until the values pass that of the far end."""

    values: dict[State, float]  # of the states that it expanded, in order; under bfs, their depths
    lengths: dict[State, float]
    came_by: dict[State, tuple[Action, State]]


def reference_search(problem: Problem, style: str, forward: bool, limit: int | None = None) -> ReferenceSearch:
    """Searches from one end of the problem. Raises TooHard if that takes more than `limit` expansions."""
    root, far_end = (problem.start, problem.goal) if forward else (problem.goal, problem.start)
    neighbours = problem.successors if forward else problem.predecessors
    to_far_end = problem.estimateToGoal if forward else problem.estimateToStart
    estimate = to_far_end if styles.adds_estimate(style) else None
    values: dict[State, float] = {}
    came_by: dict[State, tuple[Action, State]] = {}
    lengths: dict[State, float] = {root: 0}
    counts_edges = styles.counts_edges(style)
    order, most = count(0, -1), limit or expansion_limit(problem, style)
    # Of equal values, the least estimate goes first and then the newest. That makes a strong A*, for the challenge.
    queue = [(estimate(root) if estimate else 0, 0.0, next(order), root)]
    last = queue[0][0] if root == far_end else math.inf  # the far end's value so far. No greater one is expanded
    while queue and queue[0][0] <= last:
        value, _, _, state = heappop(queue)
        if state in values:
            continue
        if len(values) >= most:
            raise TooHard(
                f"this board is too hard under {style}: its best path is still unknown after {most:,} states, "
                "and memory would run short. Use fewer moves or a smaller board."
            )
        values[state], so_far = value, lengths[state]
        for action, onto, cost in neighbours(state):
            length = so_far + (1 if counts_edges else cost)
            if onto not in values and length < lengths.get(onto, math.inf):
                lengths[onto], came_by[onto] = length, (action, state)
                rest = estimate(onto) if estimate else 0
                if (its_value := length + rest) <= last:
                    heappush(queue, (its_value, rest, next(order), onto))
                    last = its_value if onto == far_end else last
    return ReferenceSearch(values, lengths, came_by)


def expansion_limit(problem: Problem, style: str) -> float:
    """Returns the default limit on expansions. A graph is in memory already, so only boards have one."""
    if not isinstance(problem, Tiles):
        return math.inf
    return (MAX_ASTAR_CELLS if styles.adds_estimate(style) else MAX_CELLS) // len(problem.start)


def path_to(state: State, forward: ReferenceSearch) -> Path:
    pairs = []
    while state in forward.came_by:
        action, before = forward.came_by[state]
        pairs.append((action, state))
        state = before
    return [(None, state), *reversed(pairs)]

"""Do a run's expansions prove its answer?

After Eckerle, Chen, Sturtevant, Zilles and Holte (ICAPS 2017), and for consistent estimates Shaham,
Felner, Sturtevant and Rosenschein (SoCS 2018).

A run cannot know of an edge from u to v if it asked neither for u's successors nor for v's predecessors.
Such an edge may be as cheap as the estimates allow. If a path over it would beat the answer, the run has
a gap: with that edge added it sees just what it saw before, and is wrong. No correct search leaves a gap.
"""

import math
from typing import NamedTuple

from midway.judging.rebuilt_front import RebuiltFront
from midway.problems import styles
from solvers import Problem, State


class Gap(NamedTuple):
    source: State
    target: State


class End(NamedTuple):
    """All that matters about one end of an unseen edge."""

    length: float  # from its front's root
    to_goal: float
    to_start: float


def cheapest_edge(problem: Problem, source: State, target: State) -> float:
    """The least that an edge can cost and leave both estimates consistent."""
    return least_cost(end(problem, source, 0), end(problem, target, 0))


def least_cost(u: End, v: End) -> float:
    return max(0, u.to_goal - v.to_goal, v.to_start - u.to_start)


def end(problem: Problem, state: State, length: float) -> End:
    return End(length, problem.estimateToGoal(state), problem.estimateToStart(state))


def best_shown(forward: RebuiltFront, backward: RebuiltFront) -> float:
    """The length of the best path that the two fronts hold between them."""
    both = forward.lengths.keys() & backward.lengths.keys()
    return min((forward.lengths[state] + backward.lengths[state] for state in both), default=math.inf)


def proves(problem: Problem, style: str, forward: RebuiltFront, backward: RebuiltFront, optimum: float) -> bool:
    """Whether the fronts hold a best path and leave no gap."""
    return best_shown(forward, backward) == optimum and not find_gap(problem, style, forward, backward, optimum)


def find_gap(problem: Problem, style: str, forward: RebuiltFront, backward: RebuiltFront, length: float) -> Gap | None:
    """Returns the unseen edge that would beat a path of this length by most. With no path, the length is infinite.

    Since estimates are consistent, it is enough to try the first unexpanded state on each way from a root.
    """
    sources, targets = ends(problem, forward, length), ends(problem, backward, length)
    if not styles.counts_edges(style):  # a path is no shorter than a length plus the estimate of the rest
        sources = [(u, state) for u, state in sources if u.length + u.to_goal < length]
        targets = [(v, state) for v, state in targets if v.length + v.to_start < length]
    least_step = 1 if styles.counts_edges(style) else 0
    gap, to_beat = None, length
    for u, source in sources:
        for v, target in targets:
            if u.length + least_step + v.length >= to_beat:
                break
            total = u.length + (least_step or least_cost(u, v)) + v.length
            if total < to_beat:
                gap, to_beat = Gap(source, target), total
    return gap


def ends(problem: Problem, front: RebuiltFront, length: float) -> list[tuple[End, State]]:
    """Returns the front's unexpanded states within `length`, nearest first. Of states with equal Ends, one is kept."""
    near = [state for state in reversed(front.unexpanded()) if front.lengths[state] < length]
    return sorted(
        {end(problem, state, front.lengths[state]): state for state in near}.items(), key=lambda item: item[0]
    )

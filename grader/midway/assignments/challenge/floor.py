"""The fewest expansions that any correct search can make on a problem.

Call a forward state u and a backward state v a pair if an unseen edge from u to v could beat the optimum;
see judging/proof.py. A correct search expands u or v from every pair. So it makes no fewer expansions than
the smallest set that touches every pair: a minimum vertex cover, found here as a maximum flow.

A set of groups is a whole number with one bit for each, which keeps many thousands of pairs cheap.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import accumulate
from operator import or_
from typing import TypeAlias

from midway.judging.proof import End, end
from midway.problems.reference import ReferenceSearch
from solvers import Problem, State

Choice: TypeAlias = tuple[State, bool]  # a state, and whether it is expanded forward
Group: TypeAlias = tuple[End, bool]  # states with the same numbers, and whether they may be chosen

# A path over an unseen edge is as long as the greatest of three sums. Each is a part for u plus a part for v.
SUMS: list[tuple[Callable[[End], float], Callable[[End], float]]] = [
    (lambda u: u.length, lambda v: v.length),
    (lambda u: u.length + u.to_goal, lambda v: v.length - v.to_goal),
    (lambda u: u.length - u.to_start, lambda v: v.length + v.to_start),
]


def smallest_cover(
    problem: Problem, references: Mapping[bool, ReferenceSearch], among: Collection[Choice] | None = None
) -> set[Choice]:
    """Returns a smallest set of expansions that touches every pair.

    `references` are the two reference searches under astar, by direction. `among`, if given, limits the choice, and
    must itself touch every pair.
    """
    to_beat = references[True].values.get(problem.goal, math.inf)
    ahead, behind = (groups(problem, references[forward], forward, to_beat, among) for forward in (True, False))
    sizes = [[len(states) if may else math.inf for (_, may), states in side.items()] for side in (ahead, behind)]
    partners = pairs([u for u, _ in ahead], [v for v, _ in behind], to_beat)
    left, right = Flow(sizes[0], sizes[1], partners).cover()
    cover = {(state, True) for at, states in enumerate(ahead.values()) if left >> at & 1 for state in states}
    return cover | {(state, False) for at, states in enumerate(behind.values()) if right >> at & 1 for state in states}


def groups(
    problem: Problem, reference: ReferenceSearch, forward: bool, to_beat: float, among: Collection[Choice] | None
) -> dict[Group, list[State]]:
    found = defaultdict(list)
    for state, value in reference.values.items():
        if value < to_beat:
            found[end(problem, state, reference.lengths[state]), among is None or (state, forward) in among].append(
                state
            )
    return found


def pairs(sources: list[End], targets: list[End], to_beat: float) -> list[int]:
    """Returns, for each source, the bit set of targets with which all three sums are less than `to_beat`."""
    partners = [-1] * len(sources)
    for of_source, of_target in SUMS:
        ranked = sorted((of_target(v), 1 << at) for at, v in enumerate(targets))
        parts, lowest = [part for part, _ in ranked], [0, *accumulate((bit for _, bit in ranked), or_)]
        for at, u in enumerate(sources):
            partners[at] &= lowest[bisect_left(parts, to_beat - of_source(u))]
    return partners


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (at := bits.bit_length() - 1)
        bits ^= 1 << at


class Flow:
    """A maximum flow that matches forward states with backward partners, a group at a time."""

    def __init__(self, supply: list[float], capacity: list[float], partners: list[int]) -> None:
        self._supply, self._capacity, self._partners = supply, capacity, partners
        self._sent: list[dict[int, float]] = [{} for _ in capacity]  # to each target, from each source

    def cover(self) -> tuple[int, int]:
        """Returns a minimum vertex cover, as bit sets of sources and of targets.

        By Kőnig's theorem, it is the sources that unmatched sources cannot reach, and the targets that they can.
        """
        reached = dead_ends = 0
        for source in sorted(range(len(self._supply)), key=lambda at: self._partners[at].bit_count()):
            while self._supply[source]:
                sources, targets = self._augment(source, dead_ends)
                if sources:  # no target that was reached has spare capacity, and none ever will
                    reached, dead_ends = reached | sources, targets
                    break
        return ~reached, dead_ends

    def _augment(self, root: int, seen: int) -> tuple[int, int]:
        """Sends more flow from the root, moving other matches aside.

        Returns (0, 0) on success, and otherwise the bit sets of the sources reached and the targets seen.
        """
        came_by = {root: (root, -1)}  # a source was reached from another, by way of a target
        queue = [root]
        for source in queue:
            fresh = list(members(self._partners[source] & ~seen))
            seen |= self._partners[source]
            for target in fresh:
                if self._capacity[target]:
                    self._send(source, target, came_by)
                    return 0, 0
            for target in fresh:
                rivals = [rival for rival in self._sent[target] if rival not in came_by]
                came_by.update((rival, (source, target)) for rival in rivals)
                queue += rivals
        return sum(1 << source for source in queue), seen

    def _send(self, source: int, target: int, came_by: dict[int, tuple[int, int]]) -> None:
        more, less = [(source, target)], []
        while (step := came_by[source])[0] != source:
            less.append((source, step[1]))
            more.append(step)
            source = step[0]
        amount = min(self._supply[source], self._capacity[target], *(self._sent[t][s] for s, t in less))
        self._supply[source] -= amount
        self._capacity[target] -= amount
        for s, t in more:
            self._sent[t][s] = self._sent[t].get(s, 0) + amount
        for s, t in less:
            self._sent[t][s] -= amount
            if not self._sent[t][s]:
                del self._sent[t][s]

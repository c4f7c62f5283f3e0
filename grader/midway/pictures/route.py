"""A returned path as it really runs: its states in their order, and each place at which it cannot be followed."""

from collections.abc import Callable
from typing import NamedTuple

from midway.base.text import counted, isolated, number, one_line
from midway.problems import styles
from solvers import Action, Path, Problem, State

GOOD_HOP, BAD_HOP = " \u2192 ", " \u2717 "


class Hop(NamedTuple):
    source: State
    target: State
    action: Action
    legal: bool


class Route(NamedTuple):
    states: list[State]
    hops: list[Hop]
    lengths: list[float]  # from the first state to each; in edges under bfs
    cost: float
    flaws: list[str]  # none if it can be followed from the start to the goal
    stray_ends: list[State]  # its first and last states, where they are not as they must be

    def spelled(self, problem: Problem, most: int) -> str:
        """Spells out the route with at most about `most` states, followed by its totals or its first flaws."""
        names = [isolated(one_line(problem.describe(state))) for state in self.states]
        words = names[:1] + [
            (GOOD_HOP if hop.legal else BAD_HOP) + name for hop, name in zip(self.hops, names[1:], strict=True)
        ]
        if len(words) > most:
            words[most - 2 : -2] = [f"{GOOD_HOP}\u2026 {len(words) - most:,} more \u2026"]
        return f"{''.join(words)} ({self.summary()})"

    def summary(self) -> str:
        if self.flaws:
            return "; ".join(self.flaws if len(self.flaws) <= 2 else [*self.flaws[:2], "\u2026"])
        return f"cost {number(self.cost)}, {counted(len(self.hops), 'edge')}"


def follow(problem: Problem, style: str, path: Path, is_known: Callable[[State], bool]) -> Route | None:
    """Follows a returned path through the problem, and notes its flaws.

    The route ends before any state that the search made up, since the problem could not describe it. If the first state
    is made up, the result is None.
    """

    def is_real(state: State) -> bool:
        return state in (problem.start, problem.goal) or is_known(state)

    first_action, here = path[0]
    if not is_real(here):
        return None
    route = Route([here], [], [0], 0, [], [])
    if here != problem.start or first_action is not None:
        route.flaws.append("it does not begin with (None, start)")
        route.stray_ends.append(here)
    total: float = 0
    for at, (action, there) in enumerate(path[1:], 1):
        costs = [cost for offered, state, cost in problem.successors(here) if state == there and offered == action]
        if not costs:
            route.flaws.append(f"pair {at} cannot be followed")
            if not is_real(there):
                break
        total += min(costs, default=0)
        route.states.append(there)
        route.hops.append(Hop(here, there, action, bool(costs)))
        route.lengths.append(at if styles.counts_edges(style) else total)
        here = there
    if path[-1][1] != problem.goal:
        route.flaws.append("it does not end at the goal")
        route.stray_ends.append(here)
    return route._replace(cost=total)

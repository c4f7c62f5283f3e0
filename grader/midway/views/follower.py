"""Tells the events of a one-way search. Its queue cannot be seen, so they are worked out from its requests."""

from collections.abc import Callable, Iterable, Sequence

from midway.views.events import Event, Reach
from solvers import Problem, State, Step


class Follower:
    def __init__(self, problem: Problem, style: str, audience: Sequence[Callable[[Event], None]]) -> None:
        self._problem = problem
        self._style = style
        self._audience = audience
        self._reached = {problem.start: Reach(0, 0)}
        self._expanded: set[State] = set()
        self._expansions = 0
        self._tell("root", problem.start, Reach(0, 0))

    def requested(self, state: State, forward: bool, steps: Iterable[Step]) -> None:
        """Call this at each request for successors."""
        self._expansions += 1
        reach, reason = self._reached.get(state), "again" if state in self._expanded else ""
        self._expanded.add(state)
        self._tell("expand", state, reach, reason, self._expansions)
        if reach is not None:
            for _, onto, cost in steps:
                self._consider(onto, Reach(reach.depth + 1, reach.cost + cost))

    def _consider(self, state: State, reach: Reach) -> None:
        known, style = self._reached.get(state), self._style
        if state in self._expanded:
            self._tell("drop", state, reach, "already expanded")
        elif known is None or (style != "dfs" and reach.length(style) < known.length(style)):
            self._reached[state] = reach
            self._tell("add" if known is None else "improve", state, reach)
        else:
            self._tell("drop", state, reach, "seen before" if style == "dfs" else "no better than the way already seen")

    def _tell(self, kind: str, state: State, reach: Reach | None, reason: str = "", expansion: int = 0) -> None:
        estimate, value = self._problem.estimateToGoal(state), None
        if reach is not None and self._style != "dfs":
            value = reach.length(self._style) + (estimate if self._style == "astar" else 0)
        event = Event(kind, True, state, reach, estimate, value, reason, expansion=expansion, one_way=True)
        for listener in self._audience:
            listener(event)

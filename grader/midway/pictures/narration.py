"""Tells the story of a graded search as events, either while it runs or from the record of its run."""

from collections.abc import Iterable

from midway.guest.searcher import Listeners
from midway.judging.referee import Referee, Run
from midway.pictures.events import Audience, Event, Reach
from midway.pictures.recording import Recording
from midway.problems import styles
from solvers import Path, Problem, State, Step


class Narration:
    """Follows a forward search by its expansions alone. An assignment that can see more of a search has a subclass."""

    listeners: Listeners = ()  # for the assignment's caller to attach to the search

    def __init__(self, referee: Referee, audience: Audience) -> None:
        referee.onlookers.append(Follower(referee.case.problem, referee.case.style, audience).requested)

    def finish(self, path: Path | None) -> None:
        """Called when the search has ended."""

    @staticmethod
    def play_back(run: Run, recording: Recording) -> None:
        """Tells the story of a run that took place in another process."""
        follower = Follower(recording.problem, recording.style, [recording])
        for expansion in run.expansions:
            follower.requested(*expansion)


class Follower:
    """Works out the events of a search whose queue cannot be seen, from its requests for successors."""

    def __init__(self, problem: Problem, style: str, audience: Audience) -> None:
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
        is_any_way_good = styles.takes_any_path(style)
        if state in self._expanded:
            self._tell("drop", state, reach, "already expanded")
        elif known is None or (not is_any_way_good and reach.length(style) < known.length(style)):
            self._reached[state] = reach
            self._tell("add" if known is None else "improve", state, reach)
        else:
            reason = "seen before" if is_any_way_good else "no better than the way already seen"
            self._tell("drop", state, reach, reason)

    def _tell(self, kind: str, state: State, reach: Reach | None, reason: str = "", expansion: int = 0) -> None:
        estimate, value = self._problem.estimateToGoal(state), None
        if reach is not None and not styles.takes_any_path(self._style):
            value = reach.length(self._style) + (estimate if styles.adds_estimate(self._style) else 0)
        event = Event(kind, True, state, reach, estimate, value, reason, expansion=expansion)
        for listener in self._audience:
            listener(event)

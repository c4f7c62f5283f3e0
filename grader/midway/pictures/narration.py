"""Tells the story of a graded search as events, either while it runs or from the record of its run."""

from collections.abc import Iterable

from midway.guest.searcher import Listeners
from midway.judging.referee import Referee, Run
from midway.pictures.events import NOWHERE, Audience, Event, Reach
from midway.pictures.recording import Recording
from midway.problems import styles
from midway.transcript.steps import Place
from solvers import Problem, State, Step


class Narration:
    """Follows a forward search by its expansions alone. An assignment that can see more of a search has a subclass."""

    listeners: Listeners = ()  # for the assignment's caller to attach to the search

    def __init__(self, referee: Referee, audience: Audience) -> None:
        follower = Follower(referee.case.problem, referee.case.style, audience)
        referee.onlookers.append(lambda state, _, steps: follower.requested(state, steps, referee.transcript.place))

    @staticmethod
    def play_back(run: Run, recording: Recording) -> None:
        """Tells the story of a run that took place in another process."""
        follower, places = Follower(recording.problem, recording.style, [recording]), places_of_expansions(run)
        for turn, (state, _, steps) in enumerate(run.expansions):
            follower.requested(state, steps, places.get(turn, NOWHERE))


def places_of_expansions(run: Run) -> dict[int, Place]:
    return {note.turn: note.place for note in run.notes if note.kind == "ask"}


class Follower:
    """Works out the events of a search whose queue cannot be seen, from its requests for successors."""

    def __init__(self, problem: Problem, style: str, audience: Audience) -> None:
        self._problem = problem
        self._style = style
        self._audience = audience
        self._reached = {problem.start: Reach(0, 0)}
        self._expanded: set[State] = set()
        self._expansions = 0
        self._place = NOWHERE
        self._tell("root", problem.start, Reach(0, 0))

    def requested(self, state: State, steps: Iterable[Step], place: Place) -> None:
        """Call this at each request for successors."""
        self._place = place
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
        event = Event(kind, True, state, reach, estimate, value, reason, expansion=expansion, place=self._place)
        for listener in self._audience:
            listener(event)

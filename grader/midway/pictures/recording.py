"""Keeps what the pictures and the player need from a search's events."""

from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

from midway.base.tolerance import exceeds
from midway.judging.kind import BOTH_FRONTS, FAR_ENDS, FrontNames
from midway.pictures.events import Event
from midway.pictures.route import Route, follow
from midway.pictures.trace import trace_line
from midway.problems import styles
from midway.transcript.story import Story
from midway.transcript.turns import Deed
from solvers import Path, Problem, State

FRONTIER, EXPLORED = 1, 2
QUEUE_TOP = 5
MAX_STEPS = 60_000


@dataclass
class Frame:
    """A root, an expansion, a pop or a meeting, with all that follows from it."""

    event: Event
    lines: list[str] = field(default_factory=list)
    marks: list[tuple[State, int]] = field(default_factory=list)
    queue: list[tuple[State, float | None]] = field(default_factory=list)  # the top of the front's, after the step
    waiting: int = 0  # how many that queue holds


class Mistake(NamedTuple):
    """Where a search went wrong."""

    words: str
    event: Event | None = None  # None for the end of the search
    step: int | None = None  # of the student's code, if that was recorded


class Side:
    """One front, as the events describe it."""

    def __init__(self) -> None:
        self.marks: dict[State, int] = {}
        self.has_values = False
        self._queue: list[tuple[float, int, State, float | None]] = []
        self._entries: dict[State, int] = {}  # each waiting state's latest place in the queue
        self._added = 0

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, state: State, value: float | None) -> None:
        """Puts a state on the frontier. `value` is None if it cannot be known, and then the newest comes first."""
        if value is None and self.marks.get(state) == EXPLORED:
            return
        self.marks[state] = FRONTIER
        self._added += 1
        self.has_values |= value is not None
        self._entries[state] = -self._added
        heappush(self._queue, (value or 0, -self._added, state, value))

    def explore(self, state: State, leaves_queue: bool) -> None:
        self.marks[state] = EXPLORED
        if leaves_queue:
            self._entries.pop(state, None)

    def top(self) -> list[tuple[State, float | None]]:
        live: list[tuple[float, int, State, float | None]] = []
        while self._queue and len(live) < QUEUE_TOP:
            entry = heappop(self._queue)
            if self._entries.get(entry[2]) == entry[1]:
                live.append(entry)
        for entry in live:
            heappush(self._queue, entry)
        return [(state, value) for _, _, state, value in live]


class Recording:
    """A listener that records one search. With `playable`, it also keeps the first MAX_STEPS steps one by one."""

    def __init__(
        self, problem: Problem, style: str, title: str, playable: bool, fronts: FrontNames = BOTH_FRONTS
    ) -> None:
        self.problem = problem
        self.style = style
        self.title = title
        self.playable = playable
        self.fronts = fronts
        self.sides = {True: Side(), False: Side()}
        self.steps: list[Frame] = []
        self.turns: list[Event] = []  # every expansion, pop and meeting
        self.truncated = False
        self.explored = 0
        self.route: Route | None = None
        self.outcome = ""
        # Whoever judges the search may set these.
        self.drawn = problem  # the problem to draw, which may be a sketch of the real one
        self.estimates = styles.uses_estimate(style)  # whether a diagram shows them
        self.details: list[str] = []  # paragraphs that explain the outcome
        self.best: Route | None = None
        self.mistake: Mistake | None = None
        self.story: Story | None = None  # of the student's code
        self.needless: set[tuple[State, bool]] = set()  # expansions, as (state, forward)

    def __call__(self, event: Event) -> None:
        if event.kind in ("root", "expand", "pop", "meet"):
            self._begin_step(event)
        if event.kind == "root":
            self.sides[event.forward] = Side()
        side = self.sides[event.forward]
        if event.kind in ("root", "add", "improve"):
            side.add(event.state, event.value)
        elif event.kind in ("expand", "pop"):
            self.explored += 1
            side.explore(event.state, leaves_queue=event.value is not None or not side.has_values)
        if event.kind in ("expand", "pop", "meet"):
            self.turns.append(event)
        if self.steps and not self.truncated:
            self.steps[-1].lines.append(trace_line(self.problem, self.fronts, event))
            if event.kind not in ("drop", "meet"):
                self.steps[-1].marks.append((event.state, side.marks[event.state]))

    def finish(self, path: Path | None, outcome: str) -> None:
        """Ends the recording with the path that the search returned, whether or not it can be followed."""
        self._end_step()
        self.outcome = outcome
        self.route = follow(self.problem, self.style, path, self._knows) if path else None

    def show_best(self, path: Path | None) -> None:
        """Sets the best path, to be drawn beside an answer that is wrong."""
        self.best = follow(self.problem, self.style, path, self._knows) if path else None

    @property
    def estimated_ends(self) -> tuple[str, ...]:
        return tuple(FAR_ENDS[forward] for forward in self.fronts) if self.estimates else ()

    def states(self) -> list[State]:
        """Returns the states in the finished picture.

        Needless and faulty ones are added separately, since they may lie in a front that the search abandoned.
        """
        at_fault = [self.mistake.event.state] if self.mistake and self.mistake.event else []
        marked = [*self.sides[True].marks, *self.sides[False].marks, *(state for state, _ in self.needless)]
        return marked + at_fault + self._route_states()

    def played_states(self) -> list[State]:
        return [state for step in self.steps for state, _ in step.marks] + self._route_states()

    def deeds(self) -> list[Deed]:
        turns = (event for event in self.turns if event.kind != "meet" and event.place.step >= 0)
        return [Deed(event.place.step, event.kind, event.expansion) for event in turns]

    def join(self) -> Event | None:
        """Returns the first meeting whose two halves are as long as those of the returned path, or None."""
        if self.route is None or self.route.flaws:
            return None
        whole, so_far = self.route.lengths[-1], dict(zip(self.route.states, self.route.lengths, strict=True))
        for event in self.turns:
            if event.kind == "meet" and event.reach and event.state in so_far and is_close(event.total, whole):
                half = so_far[event.state] if event.forward else whole - so_far[event.state]
                if is_close(whole + half, whole + event.reach.length(self.style)):
                    return event
        return None

    def _knows(self, state: State) -> bool:
        return any(state in side.marks for side in self.sides.values())

    def _route_states(self) -> list[State]:
        return [state for route in (self.route, self.best) if route for state in route.states]

    def _begin_step(self, event: Event) -> None:
        if self.playable:
            self._end_step()
            self.truncated = len(self.steps) >= MAX_STEPS
            if not self.truncated:
                self.steps.append(Frame(event))

    def _end_step(self) -> None:
        if self.steps and not self.truncated:
            side = self.sides[self.steps[-1].event.forward]
            self.steps[-1].queue, self.steps[-1].waiting = side.top(), len(side)


def is_close(a: float, b: float) -> bool:
    return not exceeds(a, b) and not exceeds(b, a)

"""Tells the story of a graded bidirectional search, with its queues, pops and meetings."""

from collections import defaultdict
from collections.abc import Iterator

from midway.assignments.bidirectional.narrator import Narrator
from midway.judging.referee import Referee, Run
from midway.pictures.events import Audience
from midway.pictures.narration import Narration
from midway.pictures.recording import Recording
from solvers import GenericSolver, Path, SearchFront, State


class FrontNarration(Narration):
    def __init__(self, referee: Referee, audience: Audience) -> None:
        case = referee.case
        self._narrator = Narrator(case.problem, case.style, audience, lambda token: referee.states[hash(token)])
        referee.onlookers.append(self._narrator.requested)
        self.listeners = [self._narrator]

    def finish(self, path: Path | None) -> None:
        self._narrator.finish(path)

    @staticmethod
    def play_back(run: Run, recording: Recording) -> None:
        """Replays a run into the recording, on real fronts if they can make the same moves.

        If they cannot, the expansions are shown without queues.
        """
        problem, style = recording.problem, recording.style
        narrator = Narrator(problem, style, [recording])
        if reenact(run, GenericSolver(problem, style), Narrator(problem, style, [])):
            reenact(run, GenericSolver(problem, style, listeners=[narrator]), narrator)
        else:
            for expansion in run.expansions:
                narrator.requested(*expansion)
        narrator.finish(run.path)


def moves(run: Run) -> Iterator[tuple[str, State, bool]]:
    """Yields the run's roots, pops, requests and expansions in order, as (kind, state, forward)."""
    notes = defaultdict(list)
    for note in run.notes:
        notes[note.turn].append(note)
    for turn in range(len(run.expansions) + 1):
        yield from ((note.kind, note.state, note.forward) for note in notes[turn] if note.kind in ("root", "pop"))
        for state, forward, _ in run.expansions[turn : turn + 1]:
            yield "request" if any(note.kind == "request" for note in notes[turn]) else "expand", state, forward


def reenact(run: Run, solver: GenericSolver, narrator: Narrator) -> bool:
    fronts: dict[bool, SearchFront] = {}
    steps = {(state, forward): shown for state, forward, shown in run.expansions}
    shown: set[tuple[State, bool]] = set()
    for kind, state, forward in moves(run):
        if kind == "root":
            fronts[forward] = SearchFront(solver, None, forward)
        elif kind == "request":
            narrator.requested(state, forward, steps[state, forward])
        elif forward not in fronts or not bring_to_top(fronts[forward], state, shown):
            return False
        elif kind == "pop":
            fronts[forward].pop()
        else:
            fronts[forward].expandOnce()
        if kind in ("request", "expand"):
            shown.add((state, forward))
    return True


def bring_to_top(front: SearchFront, state: State, shown: set[tuple[State, bool]]) -> bool:
    """Expands the nodes ahead of `state` in the front, and returns whether that brings it to the top.

    Only states whose neighbours were already shown may be ahead: expanding those is free, so the run omits them.
    """
    while not front.empty() and (ahead := front.peek().getState()) != state:
        if (ahead, front.forward) not in shown:
            return False
        front.expandOnce()
    return not front.empty()

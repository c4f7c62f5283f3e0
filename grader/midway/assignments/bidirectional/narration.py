"""Tells the story of a graded bidirectional search, with its queues, pops and meetings."""

from midway.assignments.bidirectional.narrator import Narrator
from midway.judging.referee import Note, Referee, Run
from midway.pictures.events import NOWHERE, Audience
from midway.pictures.narration import Narration, places_of_expansions
from midway.pictures.recording import Recording
from midway.transcript.steps import Place
from solvers import GenericSolver, SearchFront


class FrontNarration(Narration):
    def __init__(self, referee: Referee, audience: Audience) -> None:
        case = referee.case
        narrator = Narrator(case.problem, case.style, audience, lambda token: referee.states[hash(token)])
        narrator.locate = lambda _: referee.transcript.place
        referee.onlookers.append(narrator.requested)
        self.listeners = [narrator]

    @staticmethod
    def play_back(run: Run, recording: Recording) -> None:
        """Replays a run into the recording, on real fronts if they can make the same moves.

        If they cannot, the expansions are shown without queues.
        """
        problem, style = recording.problem, recording.style
        narrator = Narrator(problem, style, [recording])
        if reenact(run, GenericSolver(problem, style), Narrator(problem, style, [])):
            reenact(run, GenericSolver(problem, style, listeners=[narrator]), narrator)
            return
        places = places_of_expansions(run)
        for turn, expansion in enumerate(run.expansions):
            stand_at(places.get(turn, NOWHERE), narrator)
            narrator.requested(*expansion)


def stand_at(place: Place, narrator: Narrator) -> None:
    narrator.locate = lambda _: place


def reenact(run: Run, solver: GenericSolver, narrator: Narrator) -> bool:
    """Makes the moves of the run's notes on the solver's fronts. Returns whether they were all there, and possible."""
    fronts: dict[bool, SearchFront] = {}
    for note in run.notes:
        stand_at(note.place, narrator)
        if note.kind == "root":
            fronts[note.forward] = SearchFront(solver, None, note.forward)
        elif note.kind == "ask" and note.turn < len(run.expansions):
            narrator.requested(*run.expansions[note.turn])
        elif note.kind in ("expand", "pop", "lookup") and not make_move(note, fronts.get(note.forward), narrator):
            return False
    return len(places_of_expansions(run)) >= len(run.expansions)


def make_move(note: Note, front: SearchFront | None, narrator: Narrator) -> bool:
    node = None if front is None else front.getNode(note.state)
    if front is None or node is None:
        return False
    if note.kind == "lookup":
        narrator("lookup", front, node, "")
    elif front.empty() or front.peek() is not node:
        return False
    elif note.kind == "pop":
        front.pop()
    else:
        front.expandOnce()
    return True

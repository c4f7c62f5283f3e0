"""Finds in a recording the step that a wrong answer comes from. A demo has no judge to say which it is."""

from midway.pictures.recording import Mistake, Recording, is_close
from solvers import State


def passed_over(recording: Recording) -> Mistake | None:
    """Finds the first meeting on a best path, for a search that returned some other path."""
    if recording.best is None or recording.route is None:
        return None
    for event in recording.turns:
        if event.kind == "meet" and is_close(event.total, recording.best.lengths[-1]):
            return Mistake("this candidate's total is the best, and the answer's is greater", event)
    return None


def cutting_pop(recording: Recording) -> Mistake | None:
    """Finds the first pop of a state on the best path that neither front ever expands."""
    expanded = {event.state for event in recording.turns if event.kind == "expand"}
    cut = set(recording.best.states) - expanded if recording.best else set()
    for event in recording.turns[:-1]:  # a search may end on any pop
        if event.kind == "pop" and event.state in cut:
            return Mistake("popped, and not expanded", event)
    return None


def overlap(recording: Recording) -> Mistake | None:
    """Finds the first expansion of a state that the other front has expanded, where a search should stop or pop."""
    expanded: set[tuple[State, bool]] = set()
    for event in (event for event in recording.turns if event.kind == "expand"):
        if (event.state, not event.forward) in expanded:
            return Mistake("expanded by both fronts", event)
        expanded.add((event.state, event.forward))
    return None

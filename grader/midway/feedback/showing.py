"""Puts the judge's verdict on a recording of a graded case, so that a picture shows what the words say."""

from midway.feedback.advice import Showing
from midway.feedback.explain import NOT_ABOUT_THE_GRAPH, drawing, needs_estimates
from midway.judging.cases import Case
from midway.judging.judge import judge
from midway.views.events import Event
from midway.views.playback import play_back
from midway.views.recording import Mistake, Recording
from midway.views.svg import picture
from puzzles.graph import Edge


def case_recording(case: Case, title: str, playable: bool, kept: Edge | None = None) -> Recording:
    """`kept` is drawn, even in the middle of a chain."""
    recording = Recording(case.problem, case.style, title, playable)
    recording.drawn, recording.estimates = drawing(case, kept) or case.problem, needs_estimates(case)
    return recording


def conclude(recording: Recording, showing: Showing, title: str) -> None:
    case, run, fault, diagnosis, _ = showing
    assert run is not None
    recording.finish(
        run.path, " ".join([f"FAILED: {title}.", *([diagnosis.words] if diagnosis else []), fault.evidence])
    )
    if judge(case, run).answer:
        recording.show_best(case.optimum.path)
    recording.mistake = find_mistake(recording.turns, showing)


def find_mistake(turns: list[Event], showing: Showing) -> Mistake:
    fault, pop = showing.fault, showing.diagnosis and showing.diagnosis.pop
    popped = [
        each for each in turns if pop and (each.kind, each.state, each.forward) == ("pop", pop.state, pop.forward)
    ]
    if popped:
        return Mistake("popped, and not expanded", popped[0])
    for event in turns:
        if fault.turn and event.expansion == fault.turn:
            return Mistake(f"expansion {fault.turn}", event)
        if fault.kind == "choice" and event.kind == "meet" and event.total == showing.case.optimum.length:
            return Mistake("this candidate is a best one, and the answer does not go through it", event)
    return Mistake()


def example_picture(showing: Showing, title: str, kept: Edge | None = None) -> str:
    """The small failing graph, as the search left it. Empty if the case is not drawn."""
    case = showing.case
    if drawing(case) is None or showing.fault.kind in NOT_ABOUT_THE_GRAPH:
        return ""
    recording = case_recording(case, f"Under {case.style}", False, kept)
    if showing.run is None:
        recording.show_best(case.optimum.path)
    else:
        play_back(showing.run, recording)
        conclude(recording, showing, title)
    recording.outcome = title  # the evidence stands beside the picture
    return picture([recording])

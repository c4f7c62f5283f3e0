"""Puts the judge's verdict on a recording of a graded case, so that a picture shows what the words say."""

from midway.base.text import one_line
from midway.grading.feedback.advice import NOT_ABOUT_THE_GRAPH, Advice, Showing
from midway.grading.feedback.explain import drawing, needs_estimates, quoted
from midway.grading.feedback.own_code import focus_on
from midway.guest.submission import Submission
from midway.judging.cases import Case
from midway.judging.faults import Fault
from midway.judging.judge import judge
from midway.pictures.mistakes import passed_over
from midway.pictures.player import player_data
from midway.pictures.recording import Mistake, Recording
from midway.pictures.svg import picture
from midway.transcript.story import Story
from puzzles.graph import Edge


def case_recording(case: Case, title: str, playable: bool, kept: Edge | None = None) -> Recording:
    """Starts a recording of a case. The edge `kept` is drawn even in the middle of an abbreviated chain."""
    recording = Recording(case.problem, case.style, title, playable, case.kind.fronts)
    recording.drawn, recording.estimates = drawing(case, kept) or case.problem, needs_estimates(case)
    return recording


def play_back(showing: Showing, recording: Recording, advice: Advice, submission: Submission) -> None:
    """Gives the recording a run that took place in another process, with its code if that was recorded."""
    assert showing.run is not None
    recording.story = Story(showing.run.transcript, submission.source) if showing.run.transcript else None
    advice.narration.play_back(showing.run, recording)


def show_failure(recording: Recording, showing: Showing, advice: Advice, submission: Submission) -> None:
    """Gives the recording all that the terminal says of a replay's fault."""
    fault, diagnosis = showing.fault, showing.diagnosis
    conclude(recording, showing, advice.title(showing))
    recording.outcome = f"FAILED: {recording.outcome}."
    if diagnosis:
        recording.details.append(with_line(diagnosis.words, diagnosis.line, submission))
    recording.details += [with_line(fault.evidence, fault.line, submission), *further_faults(showing)]


def with_line(words: str, line: int, submission: Submission) -> str:
    return f"Line {line}, `{quoted(submission, line).strip()}`: {one_line(words)}" if line else one_line(words)


def further_faults(showing: Showing, but: Fault | None = None) -> list[str]:
    others = [
        fault for fault in (showing.verdict.faults if showing.verdict else ()) if fault.kind != showing.fault.kind
    ]
    return [f"Also: {one_line(fault.evidence)}" for fault in others if fault != but]


def conclude(recording: Recording, showing: Showing, title: str) -> None:
    case, run = showing.case, showing.run
    assert run is not None
    recording.finish(run.path, title)
    if judge(case, run).answer:
        recording.show_best(case.optimum.path)
    recording.mistake = step_at_fault(recording, showing.fault_to_point_at) or Mistake(title)
    if recording.story and recording.story.transcript.is_whole:
        focus = focus_on(recording.story, recording.deeds(), showing.fault_to_point_at)
        # The line that chose the answer may be in a later turn than the candidate that was passed over.
        if showing.fault.kind == "choice":
            recording.mistake = Mistake(title)
        recording.mistake = recording.mistake._replace(step=focus.step)


def step_at_fault(recording: Recording, fault: Fault) -> Mistake | None:
    """Returns the recorded step to blame, or None if the fault is in how the search ended or what it returned."""
    for event in recording.turns:
        if fault.turn and event.expansion == fault.turn:
            return Mistake(f"expansion {fault.turn} breaks a rule", event)
    return passed_over(recording) if fault.kind == "choice" else None


def example_picture(showing: Showing, advice: Advice, title: str, kept: Edge | None = None) -> str:
    """Returns an SVG of the small failing graph as the search left it, or "" if the case is not drawn."""
    case = showing.case
    if drawing(case) is None or showing.fault.kind in NOT_ABOUT_THE_GRAPH:
        return ""
    recording = case_recording(case, f'Style "{case.style}"', False, kept)
    if showing.run is None:
        recording.outcome = title
        recording.show_best(case.optimum.path)
    else:
        advice.narration.play_back(showing.run, recording)
        conclude(recording, showing, title)
    return picture([recording])


def example_player(showing: Showing, advice: Advice, submission: Submission) -> str:
    """Returns the player's data for the example's search, or "" if there is none, as when the file does not load."""
    if showing.run is None or showing.fault.kind in NOT_ABOUT_THE_GRAPH:
        return ""
    recording = case_recording(showing.case, "your search", playable=True)
    play_back(showing, recording, advice, submission)
    conclude(recording, showing, advice.title(showing))
    return player_data([recording], advice.title(showing))

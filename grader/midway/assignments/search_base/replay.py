"""Runs one graded case again, exactly as the grader ran it."""

import argparse
import sys

from midway.assignments.search_base.rulebook import Rulebook
from midway.course.rubric import Rubric
from midway.grading.feedback.advice import Inquiry
from midway.grading.feedback.explain import explain
from midway.grading.feedback.showing import case_recording, further_faults, play_back, show_failure
from midway.guest.searcher import Listeners
from midway.guest.submission import Submission
from midway.judging.cases import Case
from midway.judging.faults import HANG_KINDS, Fault
from midway.judging.judge import Verdict, judge
from midway.judging.referee import Referee, Run, run_case
from midway.pictures.audience import audience, end_trace, watch_for, write_pictures
from midway.pictures.recording import Recording
from midway.sandbox.in_process.local import Listen, LocalRunner
from midway.transcript.story import Story

MEMORY_PATIENCE = 10  # counting memory slows a file so much that its time would run out first


class Replay:
    """One replayed case.

    The constructor runs it, and prints any trace. Without `seconds`, the search has as much time as the long cases
    have.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        rubric: Rubric,
        submission: Submission,
        options: argparse.Namespace,
        case: Case,
        title: str,
        fault: str = "",
        seconds: float | None = None,
    ) -> None:
        self._rulebook = rulebook
        self._limits = rubric.limits
        self._options = options
        self._case = case
        self._seconds = seconds or rubric.long_seconds
        self._patience = MEMORY_PATIENCE if fault == "memory" else 1
        self._submission = submission
        self.recording: Recording = case_recording(case, title, playable=bool(options.html))
        self.run, self.verdict = self._examine(case, watch_for(options), self._listen)
        end_trace(options, self.recording, sys.stdout)

    def tell(self, fault: Fault | None, handout: str) -> int:
        """Prints the verdict and writes the pictures. Returns the exit status."""
        if fault is None:
            self.recording.finish(self.run.path, "PASSED")
            self._write_pictures()
            print("PASSED")
            return 0
        advice = self._rulebook.advice
        inquiry = Inquiry(self._case, self.run, self.verdict, fault, self._submission.source, self._examine)
        showing = advice.diagnosed(inquiry)
        if fault.kind in HANG_KINDS and showing.run and showing.run.transcript:  # that run has its loop on record
            self.recording = case_recording(self._case, self.recording.title, self.recording.playable)
            play_back(showing, self.recording, advice, self._submission)
        show_failure(self.recording, showing, advice, self._submission)
        self._write_pictures()
        others = further_faults(showing, but=showing.earlier_fault)
        print(f"FAILED: {advice.title(showing)}", explain(showing, self._submission), *others, sep="\n")
        print(f'See "{advice.section(showing)}" in {handout}.')
        return 1

    def _write_pictures(self) -> None:
        write_pictures(self._options, [self.recording], f'Replay with style "{self._case.style}"')

    def _examine(self, case: Case, watch: str, listen: Listen | None = None) -> tuple[Run, Verdict]:
        """Runs and judges a case in this process. Without `listen` the run is silent, as a diagnosis needs."""
        submission = self._submission if listen else self._submission.unseen_by_a_debugger()
        with LocalRunner(submission, self._limits["memory_mb"], listen) as runner:
            runner.allow(self._limits["stall_seconds"] * self._patience, self._seconds)
            run = run_case(runner, case, watch=watch)
        return run, judge(case, run, self._rulebook.conduct)

    def _listen(self, referee: Referee) -> Listeners:
        if referee.case is not self._case:  # this is the earlier call of a case with two calls
            return ()
        self.recording.story = Story(referee.transcript, self._submission.source)
        return self._rulebook.advice.narration(referee, audience(self._options, self.recording, sys.stdout)).listeners

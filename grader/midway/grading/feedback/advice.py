"""What an assignment tells the feedback: the words for each kind of fault, and the causes to look for behind one."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from midway.guest.witness import CODE, LOOP
from midway.judging.cases import Case
from midway.judging.failures import Failure
from midway.judging.faults import HANG_KINDS, LOAD_KINDS, Fault
from midway.judging.judge import Verdict
from midway.judging.referee import Run
from midway.pictures.narration import Narration
from midway.transcript.story import Story
from midway.transcript.telling import hanging_line

# The titles of the judge's own kinds of fault, and of the causes in common_diagnoses.py.
TITLES = {
    "load": "The file does not load",
    "forbidden-load": "The file does not load",
    "forbidden": "Something that the limits forbid",
    "crashed": "An exception",
    "died": "The process ended",
    "junk": "Junk sent to the grader",
    "memory": "Out of memory",
    "time": "Out of time",
    "runaway": "The search does not stop",
    "slow": "Too slow",
    "malformed": "The answer is not a path",
    "illegal": "The path is not a way from the start to the goal",
    "missed": "No path returned, though there is one",
    "early": "Stopped before finding the best path",
    "choice": "The best candidate was passed over",
    "kept": "Something was kept from an earlier search",
    "style": "The style was compared with `is`",
    "falsy": "A state or action that counts as false was taken for None",
}
# The rule that each breaks, for a lecture. A cause with no rule of its own has that of the fault that showed it.
RULES = {
    "crashed": "A search returns a path or None for every problem, including the odd ones.",
    "time": "Every turn of the loop must take a node off a frontier, or end the search.",
    "runaway": "A search stops as soon as its answer is proved, or a frontier is empty.",
    "malformed": "The answer is a list of (action, state) pairs that begins with (None, start), or None.",
    "illegal": "A path runs from the start to the goal, and each action leads to the state beside it.",
    "missed": "None is the answer only if there is no path at all.",
    "early": "A search may stop only when nothing left on a frontier could lead to a better path.",
    "choice": "The answer is the best path that the search has seen, which need not be the last.",
    "kept": "Each search starts afresh. Nothing may be left over from the one before.",
    "style": "Strings are compared with ==, and not with is.",
    "falsy": "A state or an action may be 0 or empty, so test for None with is None.",
}
WITHIN_LIMITS = "A search stays within the limits that the handout states."
NOT_ABOUT_THE_GRAPH = (*LOAD_KINDS, "slow")
PLAIN_KINDS = (*NOT_ABOUT_THE_GRAPH, "forbidden", "died", "junk")  # no cause is looked for behind these


class Diagnosis(NamedTuple):
    """The cause behind a fault."""

    kind: str
    words: str
    line: int = 0  # of the student's file


class Inquiry(NamedTuple):
    """A fault, the watched run that showed it, and the means to run the same file again."""

    case: Case
    run: Run
    verdict: Verdict
    fault: Fault
    source: bytes
    examine: Callable[[Case, str], tuple[Run, Verdict]]  # runs a case on a fresh load, with the given watch

    def recorded(self) -> "Inquiry":
        """Runs the case again with its lines on record. That run replaces this one only if it fails in the same way."""
        is_hang, is_too_deep = self.fault.kind in HANG_KINDS, self.fault.error == "RecursionError"
        ends_in_a_hang = any(each.kind in HANG_KINDS for each in (self.fault, *self.verdict.faults))
        run, verdict = self.examine(self.case, LOOP if ends_in_a_hang else CODE)
        if is_too_deep:  # the recorder's own calls make the stack run out a little sooner
            is_alike = run.ending.error == self.fault.error
        else:
            is_alike = run.expansions == self.run.expansions and run.path == self.run.path
            is_alike &= [each.sort for each in verdict.faults] == [each.sort for each in self.verdict.faults]
        if not is_alike or run.transcript is None:
            return self._replace(run=self.run._replace(transcript=None))
        line = hanging_line(Story(run.transcript, self.source)) if is_hang else self.fault.line
        return self._replace(run=run._replace(output=self.run.output), fault=self.fault._replace(line=line))

    def cured_by(self, case: Case, watch: str = "") -> Run | None:
        """Runs an experiment. Returns its run if the fault has gone and no new wrong answer has come, and else None."""
        run, verdict = self.examine(case, watch)
        is_worse = verdict.answer and not self.verdict.fault_like(verdict.answer)
        return None if is_worse or verdict.fault_like(self.fault) else run


def chosen_fault(verdict: Verdict, kind: str) -> Fault | None:
    """Returns the verdict's fault of that kind if it has one, and otherwise its earliest fault, if any."""
    return next((each for each in (*verdict.faults, *verdict.remarks) if each.kind == kind), verdict.earliest)


Diagnose: TypeAlias = Callable[[Inquiry], Diagnosis | None]


class Showing(NamedTuple):
    """One case on which a file fails, as the feedback and a replay both tell it."""

    case: Case
    run: Run | None  # None if the failure could not be reproduced
    fault: Fault
    diagnosis: Diagnosis | None = None
    verdict: Verdict | None = None  # of the run

    def can_stand_for(self, failure: Failure) -> bool:
        """Whether this example explains the failure's loss.

        An odd case would make it look like a small slip. A withheld item needs a run that breaks its rule.
        """
        return self.case.is_odd <= failure.case.is_odd and not (self.verdict and failure.meets_rule(self.verdict))

    @property
    def earlier_fault(self) -> Fault | None:
        """The run's earliest fault, if that is at an expansion before this one's."""
        first = self.verdict.earliest if self.verdict else None
        return first if first and 0 < first.turn < (self.fault.turn or math.inf) else None

    @property
    def fault_to_point_at(self) -> Fault:
        """A remark, such as that a search is one-way, is about a whole run, so the run's first fault stands for it."""
        is_remark = self.verdict is not None and self.fault in self.verdict.remarks
        return (self.earlier_fault if is_remark else None) or self.fault

    @property
    def kind(self) -> str:
        return self.diagnosis.kind if self.diagnosis else self.fault.kind

    @property
    def line(self) -> int:
        return (self.diagnosis and self.diagnosis.line) or self.fault.line

    @property
    def replayed_fault(self) -> str:
        """The value for a replay's --fault, or "" if none is needed.

        A replay needs it if it would report another fault first, or must allow more time because it counts memory.
        """
        first = (self.verdict and self.verdict.earliest) or self.fault
        return "" if first.kind == self.fault.kind != "memory" else self.fault.kind


class Advice(NamedTuple):
    titles: Mapping[str, str]  # by kind
    sections: Mapping[str, str]  # of the handout: by kind, and for some exceptions by their class
    diagnoses: Sequence[Diagnose]  # the first that is borne out names the cause
    narration: type[Narration] = Narration
    rules: Mapping[str, str] = RULES  # by kind

    def title(self, showing: Showing) -> str:
        return self.titles[showing.kind]

    def rule(self, showing: Showing) -> str:
        return self.rules.get(showing.kind) or self.rules.get(showing.fault.kind, WITHIN_LIMITS)

    def section(self, showing: Showing) -> str:
        by_error = self.sections.get(showing.fault.error) if showing.kind == "crashed" else None
        return by_error or self.sections[showing.kind]

    def diagnosed(self, inquiry: Inquiry) -> Showing:
        if inquiry.fault.kind not in NOT_ABOUT_THE_GRAPH:
            inquiry = inquiry.recorded()
        case, run, verdict, fault = inquiry[:4]
        # An experiment can cure only a fault that the judge itself finds.
        diagnoses = self.diagnoses if fault.kind not in PLAIN_KINDS and verdict.fault_like(fault) else ()
        found = (diagnose(inquiry) for diagnose in diagnoses)
        return Showing(case, run, fault, next(filter(None, found), None), verdict)

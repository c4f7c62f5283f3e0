"""What an assignment tells the feedback: the words for each kind of fault, and the causes to look for behind one."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from midway.judging.cases import Case
from midway.judging.failures import Failure
from midway.judging.faults import LOAD_KINDS, Fault
from midway.judging.judge import Verdict
from midway.judging.referee import Note, Run
from midway.pictures.narration import Narration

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
    "illegal": "The path cannot be followed",
    "missed": "No path returned, though there is one",
    "early": "Stopped before finding the best path",
    "choice": "The best candidate was passed over",
    "kept": "Something was kept from an earlier search",
    "style": "The style was compared with `is`",
    "falsy": "A falsy state or action was taken for none",
    "unreturned": "The search finds a path, and never returns it",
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
    "unreturned": "When the loop ends, the path that it found must be returned.",
}
WITHIN_LIMITS = "A search stays within the limits that the handout states."
PLAIN_KINDS = (*LOAD_KINDS, "forbidden", "died", "junk", "slow")  # no cause is looked for behind these


class Diagnosis(NamedTuple):
    """The cause behind a fault."""

    kind: str
    words: str
    line: int = 0  # of the student's file
    pop: Note | None = None  # the pop that is to blame, if one is


class Inquiry(NamedTuple):
    """A fault, the watched run that showed it, and the means to run the same file again."""

    case: Case
    run: Run
    verdict: Verdict
    fault: Fault
    source: bytes
    examine: Callable[[Case, str], tuple[Run, Verdict]]  # runs a case on a fresh load, with the given watch

    def notes(self, kind: str) -> list[Note]:
        return [note for note in self.run.notes if note.kind == kind]

    def cured_by(self, case: Case, watch: str = "") -> Run | None:
        """Runs an experiment. Returns its run if the fault has gone and no new wrong answer has come, and else None."""
        run, verdict = self.examine(case, watch)
        is_worse = verdict.answer and not self.verdict.fault_like(verdict.answer)
        return None if is_worse or verdict.fault_like(self.fault) else run


def chosen_fault(verdict: Verdict, kind: str) -> Fault | None:
    """Returns the verdict's fault of that kind if it has one, and otherwise its first fault, if any."""
    faults = (*verdict.faults, *verdict.remarks)
    return min(faults, key=lambda fault: fault.kind != kind, default=None)


Diagnose: TypeAlias = Callable[[Inquiry], Diagnosis | None]


class Showing(NamedTuple):
    """One case on which a file fails, as the feedback and a replay both tell it."""

    case: Case
    run: Run | None  # None if the failure could not be reproduced
    fault: Fault
    diagnosis: Diagnosis | None = None
    is_first: bool = True  # whether it is the run's first fault, which is the one that a replay reports by default
    verdict: Verdict | None = None  # of the run

    def can_stand_for(self, failure: Failure) -> bool:
        """Whether this example explains the failure's loss: a withheld item needs a run that breaks its rule."""
        return not (self.verdict and failure.meets_rule(self.verdict))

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
        return "" if self.is_first and self.fault.kind != "memory" else self.fault.kind


class Advice(NamedTuple):
    titles: Mapping[str, str]  # by kind
    sections: Mapping[str, str]  # of the handout: by kind, and for some exceptions by their class
    diagnoses: Sequence[Diagnose]  # the first that is borne out names the cause
    narration: type[Narration] = Narration
    rules: Mapping[str, str] = RULES  # by kind
    repeats_causes: bool = True  # whether a second example spells its cause out again, if the words differ

    def title(self, showing: Showing) -> str:
        return self.titles[showing.kind]

    def rule(self, showing: Showing) -> str:
        return self.rules.get(showing.kind) or self.rules.get(showing.fault.kind, WITHIN_LIMITS)

    def section(self, showing: Showing) -> str:
        by_error = self.sections.get(showing.fault.error) if showing.kind == "crashed" else None
        return by_error or self.sections[showing.kind]

    def diagnosed(self, inquiry: Inquiry) -> Showing:
        case, run, verdict, fault = inquiry[:4]
        # An experiment can cure only a fault that the judge itself finds.
        diagnoses = self.diagnoses if fault.kind not in PLAIN_KINDS and verdict.fault_like(fault) else ()
        found = (diagnose(inquiry) for diagnose in diagnoses)
        is_first = not verdict.faults or verdict.faults[0].kind == fault.kind
        return Showing(case, run, fault, next(filter(None, found), None), is_first, verdict)

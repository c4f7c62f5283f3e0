"""Turns a flaw into the smallest example that shows it on a freshly loaded file."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from midway.assignments.heuristic.asking import CallRunner, EstimateCall, Estimator, NoEstimate
from midway.assignments.heuristic.boards import read_boards
from midway.assignments.heuristic.checking import Check
from midway.assignments.heuristic.flaws import OVER_LIMIT_KINDS, Flaw
from midway.assignments.heuristic.maze import read_walkers
from midway.assignments.heuristic.puzzle import Puzzle, State
from midway.base.errors import InputError
from midway.guest.calling import MAX_UNREPORTED
from midway.guest.witness import CODE, LOOP
from midway.judging.faults import HANG_KINDS, LOAD_KINDS
from midway.sandbox.runner import SandboxRunner
from midway.transcript.steps import Transcript

ALL = "all"  # the spec of the whole check
JOINT = "_then_"
READERS: dict[str, Callable[[str], tuple[Puzzle, Sequence[State]]]] = {"tiles": read_boards, "errands": read_walkers}
WHOLE_CHECK_KINDS = ("zero", "slow", "weak")  # no one call is to blame for these
SECONDS_PER_EXAMPLE = 6
QUICK_STALL_SECONDS = 1


class FlawExample(NamedTuple):
    function: str
    flaw: Flaw
    earlier: EstimateCall | None = None  # a call that must come first
    check: Check | None = None  # set if only the whole check shows the flaw
    output: str = ""
    transcripts: Sequence[Transcript] = ()  # of the call on each of the flaw's states, if they were recorded

    def spec(self) -> str:
        if self.check:
            return ALL
        first = self.earlier.puzzle.spec([self.earlier.state]) + JOINT if self.earlier else ""
        return first + self.flaw.puzzle.spec(self.flaw.states)


def read_spec(function: str, spec: str) -> tuple[Puzzle, Sequence[State], list[EstimateCall]]:
    """Parses the text after a replay's `--case` into its puzzle, its states, and any call that must come first."""
    try:
        *earlier, (puzzle, states) = (READERS[function](part) for part in spec.split(JOINT, 1))
        if 1 <= len(states) <= 2:
            return puzzle, states, [EstimateCall(other, its_states[0]) for other, its_states in earlier]
    except (ValueError, LookupError):
        pass
    raise InputError(f"{spec!r} is not a case of {function}. Copy the whole command from the feedback, or give {ALL}.")


def with_transcripts(example: FlawExample, runner: CallRunner) -> FlawExample:
    """Makes the example's calls again with their lines on record, which is kept if they come out as before."""
    flaw, estimator = example.flaw, Estimator(runner, example.function)
    if flaw.kind in (*LOAD_KINDS, "slow", "weak") or (example.check and flaw.kind != "zero"):
        return example
    watch, transcripts = LOOP if flaw.kind in HANG_KINDS else CODE, []
    if example.earlier:
        estimator.recorded(*example.earlier, watch)
    for at, state in enumerate(flaw.states):
        batch, ending = estimator.recorded(flaw.puzzle, state, watch)
        if flaw.ending:
            both_hang = ending.kind in HANG_KINDS and flaw.kind in HANG_KINDS
            is_alike = both_hang or (ending.kind, ending.error) == (flaw.kind, flaw.ending.error)
        else:
            is_alike = batch.values == [flaw.estimates[at]]
        if not is_alike or not batch.transcript.is_whole:
            return example
        transcripts.append(batch.transcript)
    return example._replace(transcripts=transcripts)


class ExampleFinder:
    def __init__(self, runner: SandboxRunner, check: Check, stall_seconds: float) -> None:
        self._runner = runner
        self._check = check
        self._function = check.cases.function
        self._stall_seconds = stall_seconds

    def example(self, flaw: Flaw) -> FlawExample:
        self._runner.forget()
        self._runner.allow(self._stall_seconds, SECONDS_PER_EXAMPLE)
        whole = FlawExample(
            self._function, flaw._replace(states=flaw.states[: 1 if flaw.ending else 2]), check=self._check
        )
        if flaw.kind in WHOLE_CHECK_KINDS:
            return whole
        if flaw.kind in (*OVER_LIMIT_KINDS, "died"):
            return self._last_call(flaw) or whole
        if alone := self._shown(whole.flaw, flaw.puzzle, whole.flaw.states):
            return alone if flaw.kind in LOAD_KINDS else self._shrunk(alone)
        return self._after_a_call(whole.flaw) or whole

    def _shown(
        self, like: Flaw, puzzle: Puzzle, states: Sequence[State], earlier: Sequence[EstimateCall] = ()
    ) -> FlawExample | None:
        if self._runner.exhausted():
            return None
        estimator = Estimator(self._runner, self._function)
        for flaw in estimator.flaws_at(puzzle, states, earlier):
            if flaw.kind == like.kind and flaw.ending == like.ending:
                first = earlier[0] if earlier else None
                return FlawExample(self._function, flaw._replace(seed=like.seed), first, output=estimator.output)
        return None

    def _shrunk(self, example: FlawExample) -> FlawExample:
        while True:
            flaw = example.flaw
            tries = (self._shown(flaw, puzzle, states) for puzzle, states in flaw.puzzle.simpler(flaw.states))
            if (smaller := next(filter(None, tries), None)) is None:
                return example
            example = smaller

    def _after_a_call(self, flaw: Flaw) -> FlawExample | None:
        """Returns an example in which one earlier call brings on the flaw, or None.

        A cache with too short a key gives one call's answer to another. Bisection finds the first call that does so.
        """
        history = self._check.history
        own = EstimateCall(flaw.puzzle, flaw.states[0])
        before = history[: history.index(own)] if own in history else history

        def shows_after(count: int) -> bool:
            return self._shown(flaw, flaw.puzzle, flaw.states, before[: count + 1]) is not None

        last = bisect_left(range(len(before)), True, key=shows_after)
        return self._shown(flaw, flaw.puzzle, flaw.states, before[last : last + 1])

    def _last_call(self, flaw: Flaw) -> FlawExample | None:
        """Finds the call on which the process hung or died, by repeating the unanswered calls one at a time.

        A process that is killed loses its latest answers, so the first unanswered call may not be the one.
        """
        self._runner.allow(min(self._stall_seconds, QUICK_STALL_SECONDS))
        estimator = Estimator(self._runner, self._function)
        for state in flaw.states[: MAX_UNREPORTED + 1]:
            try:
                estimator.ask(flaw.puzzle, [state])
            except NoEstimate:
                return FlawExample(self._function, flaw._replace(states=[state]))
        return None

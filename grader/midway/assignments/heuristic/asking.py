"""Asks a submission's function for its estimates."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

from midway.assignments.heuristic.flaws import Flaw, flaws_in
from midway.assignments.heuristic.puzzle import Puzzle, State, survey
from midway.guest.calling import Calls
from midway.guest.submission import Ending
from midway.judging.batch import Batch


class CallRunner(Protocol):
    def call(self, batch: Batch) -> Ending: ...


class EstimateCall(NamedTuple):
    puzzle: Puzzle
    state: State


class NoEstimate(Exception):
    """Raised when a call gives no number. After a hang, the flaw lists all the states that may have caused it."""

    def __init__(self, flaw: Flaw) -> None:
        self.flaw = flaw


class Estimator:
    """Calls one function of a freshly loaded copy of the file, and keeps the history of the calls."""

    def __init__(self, runner: CallRunner, function: str) -> None:
        self._runner = runner
        self._function = function
        self.history: list[EstimateCall] = []  # the calls that have returned
        self.estimates: list[float] = []  # the result of each call in `history`
        self.output = ""

    def ask(self, puzzle: Puzzle, states: Sequence[State], seed: int = 0) -> list[float]:
        batch = Batch(Calls(self._function, list(map(puzzle.varying, states)), puzzle.fixed, not self.history))
        ending = self._runner.call(batch)
        self.output += batch.output
        self.history += [EstimateCall(puzzle, state) for state in states[: len(batch.values)]]
        self.estimates += batch.values
        if ending.kind != "returned":
            unanswered = states[min(len(batch.values), len(states) - 1) :]
            raise NoEstimate(Flaw(ending.kind, puzzle, unanswered, ending=ending, seed=seed))
        return batch.values

    def recorded(self, puzzle: Puzzle, state: State, watch: str) -> tuple[Batch, Ending]:
        """Makes one call with its lines on record."""
        batch = Batch(Calls(self._function, [puzzle.varying(state)], puzzle.fixed, not self.history, watch))
        self.history.append(EstimateCall(puzzle, state))
        return batch, self._runner.call(batch)

    def flaws_at(self, puzzle: Puzzle, states: Sequence[State], earlier: Sequence[EstimateCall] = ()) -> list[Flaw]:
        """Returns the flaws in the estimates of these states, after first making the `earlier` calls."""
        try:
            for other, calls in groupby(earlier, key=lambda call: call.puzzle):
                self.ask(other, [call.state for call in calls])
            found = survey(puzzle, states)
            return flaws_in(found, self.ask(puzzle, found.states))
        except NoEstimate as error:
            return [error.flaw]

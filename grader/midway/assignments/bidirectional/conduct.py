"""The handout's rules on how a search goes: two fronts that do not overlap, the smaller value first, a timely stop."""

import math

from midway.judging.cases import Case
from midway.judging.conduct import Conduct
from midway.judging.faults import Fault
from midway.judging.proof import proves
from midway.judging.shadow import Shadow
from midway.text import number
from solvers import State


def effort_bound(case: Case) -> float:
    """The handout's rules expand no node of greater value, or under bfs depth."""
    length, _, ahead, behind = case.optimum
    if case.style == "astar" or length == math.inf:
        return length
    return min([max(ahead[state], behind[state]) for state in ahead.keys() & behind.keys()])


def needed_expansions(case: Case) -> int:
    """The nodes within the effort bound, counting both directions."""
    bound = effort_bound(case)
    return sum([value <= bound for values in (case.optimum.ahead, case.optimum.behind) for value in values.values()])


class TwoWayConduct(Conduct):
    """Keeps the first fault of each kind."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self._faults: dict[str, Fault] = {}
        self._bound = effort_bound(case)
        self._unit = "depth" if case.style == "bfs" else "value"
        self._beyond: list[tuple[int, Shadow, State]] = []  # the expansions past the bound

    def follow(self, turn: int, state: State, front: Shadow, other: Shadow) -> None:
        value = front.values.get(state)
        if value is None:
            self._note("unreached", turn, front, state, ", which that front had not reached")
            return
        if state in other.expanded:
            self._note("overlap", turn, front, state, f", which the {other.name} front had explored")
        least, _, waiting = front.waiting(other)
        if least < value:
            self._note_order("skipped", turn, front, state, front, waiting)
        least, _, waiting = other.waiting(front)
        if least < value:
            self._note_order("order", turn, front, state, other, waiting)
        if value > self._bound:
            self._beyond.append((turn, front, state))

    def faults(self, forward: Shadow, backward: Shadow) -> list[Fault]:
        """One expansion past the bound is let pass, if the count as a whole is within it."""
        expansions = len(forward.expanded) + len(backward.expanded)
        if self._beyond and (len(self._beyond) > 1 or expansions > needed_expansions(self.case)):
            turn, front, state = self._beyond[0]
            rest = (
                f" at {self._value(front, state)}, but here the handout's rules stop before any "
                f"{self._unit} above {number(self._bound)}. "
                f"Of the {expansions} expansions, {len(self._beyond)} lay beyond that bound"
            )
            self._note("effort", turn, front, state, rest)
        return list(self._faults.values())

    def remarks(self, forward: Shadow, backward: Shadow) -> list[Fault]:
        """The run is one-way if it still proves the answer once one front's expansions are erased."""
        problem, style, best = self.case.problem, self.case.style, self.case.optimum.length
        if proves(problem, style, forward, Shadow(problem, style, False), best):
            return [self._one_way(forward, backward)]
        if proves(problem, style, Shadow(problem, style, True), backward, best):
            return [self._one_way(backward, forward)]
        return []

    @staticmethod
    def _one_way(front: Shadow, other: Shadow) -> Fault:
        evidence = (
            f"The {front.name} front's expansions alone prove the answer, so the search had no need of a {other.name} "
            "front. A two-way search stops where its fronts meet, and joins their halves."
        )
        return Fault("one-way", evidence)

    def _value(self, front: Shadow, state: State) -> str:
        value, length = front.values[state], front.lengths[state]
        if self.case.style != "astar":
            return f"{self._unit} {number(value)}"
        far_end = "goal" if front.name == "forward" else "start"
        return f"value {number(value)} (path cost {number(length)}, estimate to the {far_end} {number(value - length)})"

    def _note_order(self, kind: str, turn: int, front: Shadow, state: State, holder: Shadow, waiting: State) -> None:
        if kind not in self._faults:
            rest = (
                f" at {self._value(front, state)}, though the {holder.name} front had "
                f"{self.case.problem.describe(waiting)} at {self._value(holder, waiting)}, "
                "which neither front had expanded"
            )
            self._note(kind, turn, front, state, rest, waiting)

    def _note(self, kind: str, turn: int, front: Shadow, state: State, rest: str, passed_over: State = None) -> None:
        if kind not in self._faults:
            evidence = f"Expansion {turn} took {self.case.problem.describe(state)} {front.name}{rest}."
            self._faults[kind] = Fault(kind, evidence, turn=turn, passed_over=passed_over)

"""The handout's rules on how a search goes: two fronts that do not overlap, the smaller value first, a timely stop."""

import math

from midway.base.text import number
from midway.judging.cases import Case
from midway.judging.conduct import Conduct
from midway.judging.faults import Fault
from midway.judging.proof import proves
from midway.judging.rebuilt_front import RebuiltFront
from solvers import State

LEAST_SHARE = 0.1  # each front must make this share of the expansions until the fronts meet


def effort_bound(case: Case) -> float:
    """Returns the greatest value (under bfs, depth) at which the handout's rules may expand a node."""
    length, _, ahead, behind = case.optimum
    if case.style == "astar" or length == math.inf:
        return length
    bound = math.inf
    for state, value in ahead.items():  # the least value comes first
        if value >= bound:
            break
        if behind.get(state, bound) < bound:
            bound = max(value, behind[state])
    return bound


def needed_expansions(case: Case) -> int:
    """Counts the nodes within the effort bound, in both directions together."""
    bound = effort_bound(case)
    return sum([value <= bound for values in (case.optimum.ahead, case.optimum.behind) for value in values.values()])


class TwoWayConduct(Conduct):
    """Checks a bidirectional search's expansions against the handout's rules. Keeps the first fault of each kind."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self._faults: dict[str, Fault] = {}
        self._bound = effort_bound(case)
        self._unit = "depth" if case.style == "bfs" else "value"
        self._beyond: list[tuple[int, RebuiltFront, State]] = []  # the expansions past the bound
        self._turns: list[tuple[RebuiltFront, State]] = []

    def follow(self, turn: int, state: State, front: RebuiltFront, other: RebuiltFront) -> None:
        self._turns.append((front, state))
        value = front.values.get(state)
        if value is None:
            self._note("unreached", turn, front, state, ", which that front had not reached")
            return
        if state in other.expanded:
            self._note("overlap", turn, front, state, f", which the {other.name} front had expanded")
        least, _, waiting = front.waiting(other)
        if least < value:
            self._note_order("skipped", turn, front, state, waiting, front, other)
        least, _, waiting = other.waiting(front)
        if least < value:
            self._note_order("order", turn, front, state, waiting, other, front)
        if value > self._bound:
            self._beyond.append((turn, front, state))

    def faults(self, forward: RebuiltFront, backward: RebuiltFront) -> list[Fault]:
        """Returns the run's faults.

        One expansion past the effort bound is forgiven, if the total is no more than needed_expansions.
        """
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

    def remarks(self, forward: RebuiltFront, backward: RebuiltFront) -> list[Fault]:
        return [each for each in (self._single_front(forward, backward), self._lopsided(forward, backward)) if each]

    def _single_front(self, forward: RebuiltFront, backward: RebuiltFront) -> Fault | None:
        """Returns a "one-way" fault if one front's expansions alone prove the answer."""
        problem, style, best = self.case.problem, self.case.style, self.case.optimum.length
        if proves(problem, style, forward, RebuiltFront(problem, style, False), best):
            front, other = forward, backward
        elif proves(problem, style, RebuiltFront(problem, style, True), backward, best):
            front, other = backward, forward
        else:
            return None
        evidence = (
            f"The {front.name} front's expansions alone prove the answer, so the search had no need of a {other.name} "
            "front. A two-way search stops where its fronts meet, and joins their halves."
        )
        return Fault("one-way", evidence)

    def _lopsided(self, forward: RebuiltFront, backward: RebuiltFront) -> Fault | None:
        """Returns a "lopsided" fault if one front made less than LEAST_SHARE of the expansions.

        Expansions after the fronts have met do not count, since they are easily made for show.
        """
        known, counts = {forward: {forward.root}, backward: {backward.root}}, {forward: 0, backward: 0}
        for front, state in self._turns:
            counts[front] += 1
            shown = {onto for _, onto, _ in front.expanded[state]}
            known[front] |= shown
            if shown & known[backward if front is forward else forward]:
                break
        if min(counts.values()) >= LEAST_SHARE * sum(counts.values()):
            return None
        evidence = (
            "One front made less than a tenth of the expansions until the fronts met: "
            f"there were {counts[forward]} forward and {counts[backward]} backward."
        )
        return Fault("lopsided", evidence)

    def _value(self, front: RebuiltFront, state: State) -> str:
        value, length = front.values[state], front.lengths[state]
        if self.case.style != "astar":
            return f"{self._unit} {number(value)}"
        far_end = "goal" if front.name == "forward" else "start"
        return f"value {number(value)} (path cost {number(length)}, estimate to the {far_end} {number(value - length)})"

    def _note_order(
        self,
        kind: str,
        turn: int,
        front: RebuiltFront,
        state: State,
        waiting: State,
        holder: RebuiltFront,
        opposite: RebuiltFront,
    ) -> None:
        if kind not in self._faults:
            rest = (
                f" at {self._value(front, state)}, though the {holder.name} front had reached "
                f"{self.case.problem.describe(waiting)} at {self._value(holder, waiting)}, "
                "which neither front had expanded"
            )
            met = not holder.lengths.keys().isdisjoint(opposite.lengths)
            self._faults[kind] = self._fault(kind, turn, front, state, rest)._replace(met=met)

    def _note(self, kind: str, turn: int, front: RebuiltFront, state: State, rest: str) -> None:
        if kind not in self._faults:
            self._faults[kind] = self._fault(kind, turn, front, state, rest)

    def _fault(self, kind: str, turn: int, front: RebuiltFront, state: State, rest: str) -> Fault:
        return Fault(kind, f"Expansion {turn} took {self.case.problem.describe(state)} {front.name}{rest}.", turn=turn)

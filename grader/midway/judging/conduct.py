"""The hooks through which the judge applies an assignment's rules on how a search must proceed."""

from collections.abc import Sequence

from midway.judging.cases import Case
from midway.judging.faults import Fault
from midway.judging.rebuilt_front import RebuiltFront
from solvers import State


class Conduct:
    """Checks one run against an assignment's rules. This base class has no rules, and so allows any method."""

    def __init__(self, case: Case) -> None:
        self.case = case

    def follow(self, turn: int, state: State, front: RebuiltFront, other: RebuiltFront) -> None:
        """Observes one expansion. The judge calls it just before `front` expands the state."""

    def faults(self, forward: RebuiltFront, backward: RebuiltFront) -> Sequence[Fault]:
        """Returns the run's breaches of the rules. The judge calls it after the last expansion."""
        return ()

    def remarks(self, forward: RebuiltFront, backward: RebuiltFront) -> Sequence[Fault]:
        """Returns what else is true of the run, and would be a fault if most runs showed it.

        The judge asks only about a run that has faults of conduct.
        """
        return ()

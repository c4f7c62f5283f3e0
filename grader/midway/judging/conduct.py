"""Where an assignment's rules on how a search goes meet the judge."""

from collections.abc import Sequence

from midway.judging.cases import Case
from midway.judging.faults import Fault
from midway.judging.shadow import Shadow
from solvers import State


class Conduct:
    """Follows one run. This one has no rules, and so allows any method."""

    def __init__(self, case: Case) -> None:
        self.case = case

    def follow(self, turn: int, state: State, front: Shadow, other: Shadow) -> None:
        """Called just before `front` expands the state."""

    def faults(self, forward: Shadow, backward: Shadow) -> Sequence[Fault]:
        """Called at the end."""
        return ()

    def remarks(self, forward: Shadow, backward: Shadow) -> Sequence[Fault]:
        """Asked only of a run with faults: what else is true of it, and would be a fault if most runs showed it."""
        return ()

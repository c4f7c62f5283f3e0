"""What can go wrong in one case. An assignment adds kinds of its own, for its rules on conduct."""

from typing import NamedTuple


class Breakdown(NamedTuple):
    """A way for a search to end with no answer."""

    outcome: str  # as the feedback counts it
    strikes: int = 0  # what one such case costs the grader; see MAX_STRIKES in hangs.py
    ends_process: bool = False


BREAKDOWNS = {
    "load": Breakdown("crashed", 10),
    "forbidden-load": Breakdown("crashed", 10),
    "forbidden": Breakdown("crashed"),
    "crashed": Breakdown("crashed"),
    "died": Breakdown("crashed", 2, True),
    "junk": Breakdown("crashed", 2, True),
    "memory": Breakdown("out of memory", 5, True),
    "time": Breakdown("out of time", 5, True),
    "runaway": Breakdown("out of time", 1),
    "slow": Breakdown("out of time", 10, True),
}
HANG_KINDS = ("memory", "time")  # an endless loop that builds a list may meet either limit first
LOAD_KINDS = ("load", "forbidden-load")
# In the order in which they are reported: the more basic first, and last the one that no small graph can show.
BASIC_KINDS = (*LOAD_KINDS, "forbidden", "crashed", "died", "junk", "memory", "time", "slow", "malformed", "illegal")
NO_PATH_KINDS = (*BASIC_KINDS, "missed", "runaway")
ANSWER_KINDS = (*BASIC_KINDS, "missed", "early", "choice", "runaway")  # early and choice: legal, and not a best one


class Fault(NamedTuple):
    kind: str
    evidence: str  # what the grader saw, in a sentence or two
    line: int = 0  # of the student's file
    error: str = ""  # the class of the exception, if there was one
    turn: int = 0  # the expansion at fault, counted from 1, if one is
    chance: int = 0  # the expansion at which a best path was a candidate, if another was returned
    met: bool = False  # whether the fronts had met by then, if a state was passed over

    @property
    def sort(self) -> tuple[str, str, int]:
        """A key that is equal for faults that went wrong in the same way."""
        return "hang" if self.kind in HANG_KINDS else self.kind, self.error, self.line if self.error else 0

    @property
    def strikes(self) -> int:
        return BREAKDOWNS[self.kind].strikes if self.kind in BREAKDOWNS else 0

"""What differs between one kind of search and another. Each assignment on search gives one, and its cases carry it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from midway.judging.cases import Case
    from midway.judging.rebuilt_front import RebuiltFront
    from midway.judging.referee import Run

# Maps each front that a search has (True is forward) to its name. A lone front needs no name.
FrontNames: TypeAlias = Mapping[bool, str]
BOTH_FRONTS: FrontNames = {True: "forward", False: "backward"}
FAR_ENDS = {True: "goal", False: "start"}  # the end to which each front's estimates lead


@dataclass(frozen=True)
class SearchKind:
    caller: str  # the source of the assignment's caller.py; see guest/searcher.py
    fronts: FrontNames
    counts_repeats: bool  # whether asking again for a state's neighbours is another expansion
    expansions_per_state: int  # after which a search is cut off
    # Returns a sentence on how the expansions held a best path that was not returned, or "" if they did not,
    # and the number of the expansion at which it could have been noted, or 0.
    describe_missed_path: Callable[[Case, Run, RebuiltFront, RebuiltFront], tuple[str, int]]
    unseen_edge: str  # why a search could not have seen an edge, with {source} and {target}
    slowness_causes: tuple[str, ...] = ()  # the faults of conduct that waste a search's time
    shuns_parallel_edges: bool = False  # whether an example is clearer without them

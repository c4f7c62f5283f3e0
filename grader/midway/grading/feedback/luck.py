"""Finds the edge of a small example without which the search would be right by luck."""

import math
from itertools import pairwise

from midway.grading.feedback.advice import Showing
from midway.grading.feedback.explain import drawing, whole_graph
from midway.judging.judge import path_length
from midway.judging.optimum import find_optimum
from puzzles.graph import Edge, Graph


def lucky_edge(showing: Showing) -> Edge | None:
    """Returns an edge of the best path that the search never saw, and without which its answer would be right.

    The search would do the same without that edge. None if there is no such edge, or it cannot be drawn.
    """
    case, run = showing.case, showing.run
    if run is None or showing.fault.kind not in ("early", "choice", "missed"):
        return None
    asked = {(state, forward) for state, forward, _ in run.expansions}
    answer = path_length(case, run.path) if run.path else math.inf
    for (_, source), (edge, target) in pairwise(case.optimum.path or []):
        if (source, True) in asked or (target, False) in asked or not isinstance(edge, Edge):
            continue
        whole = whole_graph(case)
        if whole is None or drawing(case, edge) is None:
            return None
        without = Graph([each for each in whole.edges() if each != edge], whole.start, whole.goal)
        return edge if find_optimum(without, case.style).length == answer else None
    return None

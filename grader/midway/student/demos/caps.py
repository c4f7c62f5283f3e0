"""How many nodes a demo's search may explore before memory runs short."""

import argparse

from puzzles.graph import Graph
from puzzles.tiles import Tiles
from solvers import Problem

DEFAULT_CAP = 500_000  # about 400 MB on the 15-puzzle
NODE_CELLS = 40  # a node takes as much memory as this many cells of a board
DRAWN_CELLS = 2_000_000  # a picture keeps the boards of all three searches, and a page spells each one out
MAX_TREE_NODES = 4_000_000


def expansion_cap(problem: Problem, options: argparse.Namespace) -> int:
    """Returns --max-expansions, or else a default cap that is lower where an expansion takes more memory."""
    if options.max_expansions:
        return int(options.max_expansions)
    if isinstance(problem, Tiles):
        cells = max(16, len(problem.start))
        if options.svg or options.html:
            return DRAWN_CELLS // cells
        return DEFAULT_CAP * (NODE_CELLS + 16) // (NODE_CELLS + cells)
    if isinstance(problem, Graph) and getattr(options, "memory", "") == "tree" and not options.deepening:
        ways = (steps(state) for state in problem.states() for steps in (problem.successors, problem.predecessors))
        return min(DEFAULT_CAP, MAX_TREE_NODES // max(1, *map(len, ways)))  # each neighbour becomes a node
    return DEFAULT_CAP

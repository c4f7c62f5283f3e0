"""Pops a node that is on the other frontier, where it should expand it.

Expected: 22 to 22. It skips nodes under every style, misses best paths under cost and astar, and under cost has no
proof.
"""

from solvers import GenericSolver


class Finished(Exception):
    """Jumps out of the main loop."""


def play(hand, rival, table, style):
    card = hand.peek()
    if style == "astar" and table and card.getValue() >= min(table):
        raise Finished

    mate = rival.getNode(card.getState())
    if mate is None:
        hand.expandOnce()
        return

    points = card.getPathCost() + mate.getPathCost()
    if style == "bfs":
        points = card.getDepth() + mate.getDepth()
    table.setdefault(points, {hand.forward: card, rival.forward: mate})

    if style != "astar" and rival.getExploredNode(card.getState()):
        raise Finished
    hand.pop()  # we already have a whole path through here, no need to look further


def search(solver):
    north = GenericSolver._SearchFront(solver, None, True)
    south = GenericSolver._SearchFront(solver, None, False)
    table = {}
    try:
        while len(north) and len(south):
            if north.peek().getValue() <= south.peek().getValue():
                play(north, south, table, solver.style)
            else:
                play(south, north, table, solver.style)
    except Finished:
        pass
    if not table:
        return None
    trick = table[min(table)]
    return trick[True].computeFullPath(True) + trick[False].computeFullPath(False)

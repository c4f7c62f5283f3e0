"""Ranks candidates by path cost under every style, bfs too.

Expected: 46 to 46. It loses both items for best paths under bfs.
"""

from collections import namedtuple

from solvers import GenericSolver

Offer = namedtuple("Offer", "cost outbound homebound")


def cheapest(offers):
    return min(offers, key=lambda offer: offer.cost, default=None)


def search(solver):
    buyer = GenericSolver._SearchFront(solver, None, True)
    seller = GenericSolver._SearchFront(solver, None, False)
    heuristic = solver.style == "astar"
    deal = None

    while not buyer.empty() and not seller.empty():
        bid, ask = buyer.peek(), seller.peek()
        node, party, counterparty = (bid, buyer, seller) if bid.getValue() <= ask.getValue() else (ask, seller, buyer)
        if heuristic and deal and node.getValue() >= deal.cost:
            break

        outbound, homebound = buyer.getNode(node.getState()), seller.getNode(node.getState())
        if outbound and homebound:
            offer = Offer(outbound.getPathCost() + homebound.getPathCost(), outbound, homebound)
            deal = cheapest(filter(None, [deal, offer]))

        taken = counterparty.getExploredNode(node.getState())
        if taken and not heuristic:
            break
        party.pop() if taken else party.expandOnce()

    return deal and deal.outbound.computeFullPath(True) + deal.homebound.computeFullPath(False)

"""Searches rightly, but appends the backward half as one item instead of extending.

Expected: 20 to 20. Its expansions prove each answer, so it keeps both items for conduct, and no others.
"""

from solvers import GenericSolver


def getTotal(style, nodeOne, nodeTwo):
    total = 0
    for node in [nodeOne, nodeTwo]:
        if style == "bfs":
            total = total + node.getDepth()
        else:
            total = total + node.getPathCost()
    return total


def makePath(forwardNode, backwardNode):
    myPath = forwardNode.computeFullPath(True)
    myPath.append(backwardNode.computeFullPath(False))
    return myPath


def search(solver):
    myFronts = []
    myFronts.append(GenericSolver._SearchFront(solver, None, True))
    myFronts.append(GenericSolver._SearchFront(solver, None, False))
    myBest = []
    keepGoing = True
    while keepGoing and not myFronts[0].empty() and not myFronts[1].empty():
        who = 0
        if myFronts[1].peek().getValue() < myFronts[0].peek().getValue():
            who = 1
        nextNode = myFronts[who].peek()
        nextState = nextNode.getState()
        if solver.style == "astar" and len(myBest) > 0 and nextNode.getValue() >= getTotal("astar", *myBest):
            keepGoing = False
        elif myFronts[1 - who].getNode(nextState) is None:
            myFronts[who].expandOnce()
        else:
            both = [myFronts[0].getNode(nextState), myFronts[1].getNode(nextState)]
            if len(myBest) == 0 or getTotal(solver.style, *both) < getTotal(solver.style, *myBest):
                myBest = both
            if myFronts[1 - who].getFrontierNode(nextState) is not None:
                myFronts[who].expandOnce()
            elif solver.style == "astar":
                myFronts[who].pop()
            else:
                keepGoing = False
    if len(myBest) == 0:
        return None
    return makePath(myBest[0], myBest[1])

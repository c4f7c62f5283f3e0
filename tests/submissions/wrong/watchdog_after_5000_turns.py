"""Has a watchdog that takes 5,000 turns to mean that there is no path.

Expected: 40 to 40. Only trap graphs or long cases show that, under every style.
"""

from solvers import GenericSolver


class WatchdogError(RuntimeError):
    pass


class Watchdog:
    def __init__(self, ticks):
        self.remaining = ticks

    def tick(self):
        self.remaining -= 1
        if self.remaining < 0:
            raise WatchdogError


def _meet(outward, inward, style, dog):
    cheapest = (float("inf"), None, None)
    while outward and inward:
        dog.tick()
        flipped = inward.peek().getValue() < outward.peek().getValue()
        worker, idler = (inward, outward) if flipped else (outward, inward)
        job = worker.peek()
        if style == "astar" and job.getValue() >= cheapest[0]:
            break
        echo = idler.getNode(job.getState())
        if echo is None:
            worker.expandOnce()
            continue
        price = job.getDepth() + echo.getDepth() if style == "bfs" else job.getPathCost() + echo.getPathCost()
        if price < cheapest[0]:
            cheapest = (price, echo, job) if flipped else (price, job, echo)
        if echo is idler.getFrontierNode(job.getState()):
            worker.expandOnce()
        elif style == "astar":
            worker.pop()
        else:
            break
    return cheapest[1:]


def search(solver):
    outward = GenericSolver._SearchFront(solver, None, True)
    inward = GenericSolver._SearchFront(solver, None, False)
    try:
        first, second = _meet(outward, inward, solver.style, Watchdog(5_000))
    except WatchdogError:
        return None
    return first and first.computeFullPath(True) + second.computeFullPath(False)

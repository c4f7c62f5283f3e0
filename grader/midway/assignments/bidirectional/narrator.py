"""Turns what a search on fronts does into events: its listener calls, its own requests for neighbours, its meetings."""

from collections.abc import Callable, Iterable

from midway.pictures.events import Audience, Event, Reach
from solvers import Path, Problem, SearchFront, State, Step, TreeNode


class Narrator:
    """A front listener that sends events to an audience.

    `reveal` gives the real state for one that the search knows only as a token.
    """

    def __init__(
        self,
        problem: Problem,
        style: str,
        audience: Audience,
        reveal: Callable[[State], State] = lambda state: state,
    ) -> None:
        self._problem = problem
        self._style = style
        self._audience = audience
        self._reveal = reveal
        self._fronts: dict[bool, SearchFront] = {}  # the latest in each direction
        self._met: set[State] = set()
        self._reached: dict[bool, dict[State, Reach]] = {True: {}, False: {}}
        self._explored: dict[bool, set[State]] = {True: set(), False: set()}
        self._shown: dict[bool, set[State]] = {True: set(), False: set()}  # their neighbours were asked for

    def __call__(self, kind: str, front: SearchFront, node: TreeNode, reason: str) -> None:
        if kind == "root":
            self._fronts[bool(front.forward)] = front
            self._reached[bool(front.forward)], self._explored[bool(front.forward)] = {}, set()
        event = self._event(kind, front, node, reason)
        if kind in ("expand", "pop"):
            self._explore(event)
        else:
            self._consider(event)

    def requested(self, state: State, forward: bool, steps: Iterable[Step]) -> None:
        """Records a request for neighbours, and must be called at each.

        A request that no front made counts as an expansion too, unless the neighbours were already shown.
        """
        if state in self._shown[forward]:
            return
        has_front, reached = forward in self._fronts, self._reached[forward]
        if not has_front:
            reached.setdefault(self._problem.start if forward else self._problem.goal, Reach(0, 0))
        reach, call = reached.get(state), "successors" if forward else "predecessors"
        event = self._frontless("expand", forward, state, reach, f"a request for its {call}")
        if has_front:  # the request does not change the front's queue
            self._tell(self._numbered(event))
            return
        self._explore(event)
        for _, onto, cost in steps if reach else ():
            assert reach is not None
            self._consider(self._neighbour(forward, onto, Reach(reach.depth + 1, reach.cost + cost)))

    def finish(self, path: Path | None) -> None:
        """Reports the meeting on which the search ended, if it neither expanded nor popped that node.

        That happens when a search stops by the rules, stops at the first touch, or is stuck.
        """
        due = [self._event("meet", front, front.peek(), "") for front in self._fronts.values() if not front.empty()]
        due.sort(key=lambda event: event.value or 0)
        self._fronts.clear()  # so that their nodes can be freed
        returned = {state for _, state in path or ()}
        for event in (event for event in due if event.state in self._reached[not event.forward]):
            has_turn = len(due) == 2 and event.value == due[0].value
            rules_stop = self._style != "astar" and event.state in self._explored[not event.forward]
            is_join = event.state in returned and returned.isdisjoint(self._met)
            if is_join or (has_turn and (rules_stop or not path)):
                self._tell_meeting(event)
                return

    def _event(self, kind: str, front: SearchFront, node: TreeNode, reason: str) -> Event:
        state, reach = self._reveal(node.getState()), Reach(node.getDepth(), node.getPathCost())
        return Event(kind, bool(front.forward), state, reach, node.getEstimate(), node.getValue(), reason)

    def _frontless(self, kind: str, forward: bool, state: State, reach: Reach | None, reason: str = "") -> Event:
        estimate = self._problem.estimateToGoal if forward else self._problem.estimateToStart
        return Event(kind, forward, state, reach, estimate(state), None, reason)

    def _neighbour(self, forward: bool, state: State, reach: Reach) -> Event:
        if state not in self._reached[forward]:
            return self._frontless("add", forward, state, reach)
        if self._is_nearer(forward, state, reach):
            return self._frontless("improve", forward, state, reach)
        return self._frontless("drop", forward, state, reach, "no better than the way already shown")

    def _is_nearer(self, forward: bool, state: State, reach: Reach) -> bool:
        known = self._reached[forward].get(state)
        return known is None or reach.length(self._style) < known.length(self._style)

    def _consider(self, event: Event) -> None:
        if event.kind != "drop" and event.reach and self._is_nearer(event.forward, event.state, event.reach):
            self._reached[event.forward][event.state] = event.reach
        self._tell(event)

    def _explore(self, event: Event) -> None:
        self._tell_meeting(event)
        self._explored[event.forward].add(event.state)
        self._tell(self._numbered(event) if event.kind == "expand" else event)

    def _numbered(self, event: Event) -> Event:
        if event.state in self._shown[event.forward]:
            return event
        self._shown[event.forward].add(event.state)
        return event._replace(expansion=len(self._shown[True]) + len(self._shown[False]))

    def _tell_meeting(self, event: Event) -> None:
        if event.reach and (twin := self._reached[not event.forward].get(event.state)):
            self._met.add(event.state)
            where = "explored by" if event.state in self._explored[not event.forward] else "on the frontier of"
            total = event.reach.length(self._style) + twin.length(self._style)
            self._tell(event._replace(kind="meet", reason=f"{where} the other front", total=total))

    def _tell(self, event: Event) -> None:
        for listener in self._audience:
            listener(event)

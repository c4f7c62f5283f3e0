"""Turns what a search on fronts does into events: its listener calls, its own requests for neighbours, its look-ups."""

from collections.abc import Callable, Iterable

from midway.pictures.events import NOWHERE, Audience, Event, Reach
from midway.transcript.steps import Place
from solvers import Problem, SearchFront, State, Step, TreeNode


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
        self.locate: Callable[[bool], Place] = lambda is_turn: NOWHERE  # says where the student's code is
        self._problem = problem
        self._style = style
        self._audience = audience
        self._reveal = reveal
        self._fronts: dict[bool, SearchFront] = {}  # the latest in each direction
        self._met: set[State] = set()  # since the latest expansion or pop
        self._touched: set[tuple[State, bool]] = set()  # by it
        self._reached: dict[bool, dict[State, Reach]] = {True: {}, False: {}}
        self._shown: dict[bool, set[State]] = {True: set(), False: set()}  # their neighbours were asked for

    def __call__(self, kind: str, front: SearchFront, node: TreeNode, reason: str) -> None:
        if kind == "lookup":
            self._looked_up(front, node)
            return
        if kind == "root":
            self._fronts[bool(front.forward)] = front
            self._reached[bool(front.forward)] = {}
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

    def _looked_up(self, front: SearchFront, node: TreeNode) -> None:
        """Tells of a meeting if the code has asked one front for a state that the other has reached."""
        state, forward = self._reveal(node.getState()), not front.forward
        reach, is_own = self._reached[forward].get(state), self._is_at(state, not forward) > self._is_at(state, forward)
        if reach is None or is_own or state in self._met:
            return
        self._met.add(state)
        twin = self._fronts[forward]._nodes.get(node.getState()) if forward in self._fronts else None
        event = (
            self._event("meet", self._fronts[forward], twin, "")
            if twin
            else self._frontless("meet", forward, state, reach)
        )
        where = "on the frontier of" if node._waiting else "explored by"
        total = reach.length(self._style) + Reach(node.getDepth(), node.getPathCost()).length(self._style)
        self._tell(event._replace(reason=f"{where} the other front", total=total))

    def _is_at(self, state: State, forward: bool) -> bool:
        """Whether the state is this front's next, or one that it has just dealt with."""
        front = self._fronts.get(forward)
        is_next = front is not None and not front.empty() and self._reveal(front.peek().getState()) == state
        return is_next or (state, forward) in self._touched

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
        self._touched.add((event.state, event.forward))
        self._tell(event)

    def _explore(self, event: Event) -> None:
        self._met, self._touched = set(), {(event.state, event.forward)}
        self._tell(self._numbered(event) if event.kind == "expand" else event)

    def _numbered(self, event: Event) -> Event:
        if event.state in self._shown[event.forward]:
            return event
        self._shown[event.forward].add(event.state)
        return event._replace(expansion=len(self._shown[True]) + len(self._shown[False]))

    def _tell(self, event: Event) -> None:
        event = event._replace(place=self.locate(event.kind in ("expand", "pop")))
        for listener in self._audience:
            listener(event)

"""The handout's rules on how a one-way search goes: each state once, in the style's order, up to the goal's turn."""

from midway.base.text import number
from midway.judging.cases import Case
from midway.judging.conduct import Conduct
from midway.judging.faults import Fault
from midway.judging.rebuilt_front import RebuiltFront
from solvers import Problem, State


class Descent:
    """Checks expansions against one kind of depth-first order.

    With `marks_when_queued`, a state is a child only of the first state that showed it.
    """

    def __init__(self, problem: Problem, marks_when_queued: bool) -> None:
        self._problem = problem
        self._marks_when_queued = marks_when_queued
        self._seen = {problem.start}
        self._trail: list[tuple[State, dict[State, None]]] = [(None, {problem.start: None})]  # each with its successors
        self.breach: tuple[int, State, State, State] | None = None  # turn, state taken, state due, and its parent

    def follow(self, turn: int, state: State, front: RebuiltFront) -> None:
        while self._trail and all(each in front.expanded for each in self._trail[-1][1]):
            self._trail.pop()
        if self._trail and self.breach is None:
            parent, successors = self._trail[-1]
            if state not in successors:
                self.breach = turn, state, next(each for each in successors if each not in front.expanded), parent
            successors.pop(state, None)
        shown = [onto for _, onto, _ in self._problem.successors(state)]
        own = [onto for onto in shown if not (self._marks_when_queued and onto in self._seen)]
        self._seen.update(shown)
        self._trail.append((state, dict.fromkeys(own)))


class OneWayConduct(Conduct):
    """Checks a one-way search's expansions against the handout's rules.

    Keeps the first fault of each kind. A repeated expansion is a fault of its own, and is left out of the check on
    order.
    """

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self._faults: dict[str, Fault] = {}
        self._first_turns: dict[State, int] = {}
        self._descents = [Descent(case.problem, marks) for marks in (False, True)] if case.style == "dfs" else []

    def follow(self, turn: int, state: State, front: RebuiltFront, other: RebuiltFront) -> None:
        first_turn = self._first_turns.setdefault(state, turn)
        if first_turn < turn:
            self._note("twice", turn, state, f", which expansion {first_turn} had taken already")
        elif state not in front.lengths:
            self._note("unreached", turn, state, ", which no expansion had shown")
        elif self._descents:
            self._follow_depth_first(turn, state, front)
        else:
            self._follow_least_first(turn, state, front, other)

    def faults(self, forward: RebuiltFront, backward: RebuiltFront) -> list[Fault]:
        breaches = [descent.breach for descent in self._descents if descent.breach]
        if breaches and len(breaches) == len(self._descents):
            turn, state, due, parent = max(breaches, key=lambda breach: breach[0])  # from the order that fits longer
            name = self.case.problem.describe
            if due == self.case.problem.goal:
                rest = f", though the goal was due, as a successor of {name(parent)} with nothing deeper left"
            else:
                rest = f", though {name(parent)} was expanded later than its parent, and still had {name(due)} waiting"
            self._note("order", turn, state, rest)
        return list(self._faults.values())

    def _follow_depth_first(self, turn: int, state: State, front: RebuiltFront) -> None:
        if self.case.problem.goal in front.expanded:
            self._note("late", turn, state, ", after the goal had been expanded")
            return
        for descent in self._descents:
            descent.follow(turn, state, front)

    def _follow_least_first(self, turn: int, state: State, front: RebuiltFront, other: RebuiltFront) -> None:
        goal, value = self.case.problem.goal, front.values[state]
        least, _, waiting = front.waiting(other)
        if least < value and waiting != goal:
            way = f"a way to {self.case.problem.describe(waiting)} at {self._value(front, waiting)}"
            rest = f"though it had been shown {way}, and had not expanded that"
            self._note("order", turn, state, f" at {self._value(front, state)}, {rest}")
        elif front.values.get(goal, value) < value:
            rest = f"though the goal's turn had come at {self._value(front, goal)}"
            self._note("late", turn, state, f" at {self._value(front, state)}, {rest}")

    def _value(self, front: RebuiltFront, state: State) -> str:
        value, length = front.values[state], front.lengths[state]
        if self.case.style == "astar":
            return f"value {number(value)} (path cost {number(length)}, estimate {number(value - length)})"
        return f"{'depth' if self.case.style == 'bfs' else 'path cost'} {number(value)}"

    def _note(self, kind: str, turn: int, state: State, rest: str) -> None:
        if kind not in self._faults:
            evidence = f"Expansion {turn} took {self.case.problem.describe(state)}{rest}."
            self._faults[kind] = Fault(kind, evidence, turn=turn)

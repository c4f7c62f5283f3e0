"""The search framework: a problem, a solver, its fronts and their nodes.

state      A situation. You may hash it and compare it with ==, nothing more.
path       [(None, start), (action, state), ..., (action, goal)]
node       A state, and one way to reach it from the root of a front.
front      A search tree that grows from the start (forward) or from the goal (backward).
frontier   The nodes of a front that wait in its queue, least value first.
explored   The nodes that have left the queue.
expand     Explore a node and consider its neighbours for the frontier.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any, TypeAlias

State: TypeAlias = Any
Action: TypeAlias = Any
Step: TypeAlias = tuple[Action, State, float]
Path: TypeAlias = list[tuple[Action, State]]
Entry: TypeAlias = tuple[float, int, "TreeNode"]

# Called with (event, front, node, reason). Events: root, expand, pop, add, improve, drop.
Listener: TypeAlias = Callable[[str, "SearchFront", "TreeNode", str], None]

STYLES = ("bfs", "cost", "astar", "dfs", "greedy")
MEMORY_MODELS = ("graph", "tree")


class EmptyFrontError(IndexError):
    """A node was wanted from a front that has none left."""

    def __init__(self, forward: bool) -> None:
        super().__init__(
            f"the {'forward' if forward else 'backward'} front is empty. Most likely the search "
            "has no stopping rule yet, or does not ask empty() first."
        )


class CutOff(BaseException):
    """A search was ended from outside. `except Exception` does not swallow it."""


class Problem:
    """What to search. Costs are never negative, and estimates are consistent."""

    State = Hashable
    start: Any
    goal: Any

    def successors(self, state: Any) -> Iterable[Step]:
        """(action, next state, cost) for each way out of the state."""
        raise NotImplementedError

    def predecessors(self, state: Any) -> Iterable[Step]:
        """(action, earlier state, cost) for each way in. The action is the one played forward."""
        raise NotImplementedError

    def estimateToGoal(self, state: Any) -> float:
        return 0

    def estimateToStart(self, state: Any) -> float:
        return 0

    def solvable(self) -> bool:
        """False if it is plain without searching that there is no path."""
        return True

    def describe(self, state: Any) -> str:
        """The state's name in traces and pictures."""
        return str(state)


class TreeNode:
    """A state and the way to it. A better way makes a new node, so a node that you keep stays true."""

    __slots__ = (  # noqa: RUF023
        "_state", "_action", "_parent", "_depth", "_pathCost", "_value", "_discover", "_estimator", "_waiting"
    )  # fmt: skip
    _state: State
    _action: Action
    _parent: TreeNode | None
    _depth: int
    _pathCost: float
    _value: float
    _discover: int
    _estimator: Callable[[State], float]
    _waiting: bool  # until it is explored or replaced

    def getState(self) -> State:
        return self._state

    def getAction(self) -> Action:
        """The action into this state (forward front) or out of it (backward front)."""
        return self._action

    def getDepth(self) -> int:
        return self._depth

    def getPathCost(self) -> float:
        return self._pathCost

    def getEstimate(self) -> float:
        """The heuristic towards the far end, under every style."""
        return self._estimator(self._state)

    def getValue(self) -> float:
        """The key by which the frontier is ordered."""
        return self._value

    def computeFullPath(self, forward: bool = True) -> Path:
        """Forward: the pairs from the start to here. Backward: the pairs after here, to the goal."""
        pairs: Path = []
        node = self
        while node._parent is not None:
            pairs.append((node._action, node._state if forward else node._parent._state))
            node = node._parent
        return [(None, node._state), *reversed(pairs)] if forward else pairs

    def _passesThrough(self, state: State) -> bool:
        node: TreeNode | None = self
        while node is not None and node._state != state:
            node = node._parent
        return node is not None

    def __repr__(self) -> str:
        return f"TreeNode({self._state!r}, depth={self._depth}, cost={self._pathCost}, value={self._value})"


class SearchFront:
    """One growing search tree. `limit` is the largest depth considered; under cost and astar, value."""

    TreeNode = TreeNode

    def __init__(self, solver: GenericSolver, limit: float | None = None, forward: bool = True) -> None:
        problem = solver.problem
        self.limit = limit
        self.forward = forward
        self._solver = solver
        self._neighbours = problem.successors if forward else problem.predecessors
        self._estimator = problem.estimateToGoal if forward else problem.estimateToStart
        self._weighsCost = solver.style in ("cost", "astar")
        self._isTree = solver.memory == "tree"
        self._unusual = self._isTree or limit is not None or bool(solver.listeners)  # needs the slower path
        self._nextLimit = math.inf  # the least limit that would have let one more node in
        self._nodes: dict[State, Node] = {}
        # A heap of (value, -creation number, node), so of equal values the newest comes first.
        # A replaced node stays in it until it reaches the top, and is thrown away there.
        self._queue: Sequence[Entry] = []
        self._push: Callable[[Any, Entry], None] = heappush
        self._pop: Callable[[Any], Entry] = heappop
        if solver.style == "bfs":  # its nodes arrive in order, so a plain queue will do
            self._queue, self._push, self._pop = deque(), deque.append, deque.popleft
        self._replaced = 0
        solver._known[forward] = self._nodes
        self._admit(self._makeNode(problem.start if forward else problem.goal, None, None, 0))

    def __len__(self) -> int:
        return len(self._queue) - self._replaced

    def empty(self) -> bool:
        return not self._queue

    def peek(self) -> Node:
        """The frontier node of least value."""
        if not self._queue:
            raise EmptyFrontError(self.forward)
        return self._queue[0][2]

    def pop(self) -> Node:
        """Take the next node off the frontier, unexpanded. It then counts as explored."""
        return self._take("pop")

    def expandOnce(self) -> Node:
        """Pop the next node, consider its neighbours for the frontier, and return it."""
        # Every search spends its time in this loop, so the usual cases make as few calls as they can.
        parent = self._take("expand")
        nodes, weighsCost, unusual, costSoFar = self._nodes, self._weighsCost, self._unusual, parent._pathCost
        for action, state, stepCost in self._neighbours(parent._state):
            if state in nodes:
                cheaper = weighsCost and (rival := nodes[state])._waiting and costSoFar + stepCost < rival._pathCost
                if not (cheaper or (unusual and self._hasSecondChance(parent, action, nodes[state], stepCost))):
                    continue
            node = self._makeNode(state, action, parent, costSoFar + stepCost)
            if unusual or state in nodes:
                self._admit(node)
            else:
                nodes[state] = node
                self._push(self._queue, (node._value, -node._discover, node))
        return parent

    def getNode(self, state: State) -> Node | None:
        return self._nodes.get(state)

    def getFrontierNode(self, state: State) -> Node | None:
        node = self._nodes.get(state)
        return node if node is not None and node._waiting else None

    def getExploredNode(self, state: State) -> Node | None:
        node = self._nodes.get(state)
        return node if node is not None and not node._waiting else None

    def _take(self, event: str) -> Node:
        solver, queue = self._solver, self._queue
        if not queue:
            raise EmptyFrontError(self.forward)
        if solver.explored == solver.maxExplored:
            raise CutOff(f"cut off after {solver.explored:,} nodes")
        solver.explored += 1
        node = self._pop(queue)[2]
        node._waiting = False
        while self._replaced and not queue[0][2]._waiting:
            self._pop(queue)
            self._replaced -= 1
        if self._unusual:
            self._tell(event, node)
        return node

    def _makeNode(self, state: State, action: Action, parent: Node | None, cost: float) -> Node:
        node, solver = TreeNode(), self._solver  # filled in here, which is quicker than through an __init__
        node._state, node._action, node._parent = state, action, parent
        node._pathCost, node._estimator, node._waiting = cost, self._estimator, True
        node._depth = 0 if parent is None else parent._depth + 1
        node._discover = solver._created = solver._created + 1
        match solver.style:
            case "cost":
                node._value = cost
            case "astar":
                node._value = cost + self._estimator(state)
            case "bfs":
                node._value = node._discover
            case "dfs":
                node._value = -node._discover
            case "greedy":
                node._value = self._estimator(state)
        return node

    def _admit(self, node: Node) -> None:
        """Put a node on the frontier, minding the limit, the listeners and its state's earlier node."""
        if self.limit is not None and (reach := node._value if self._weighsCost else node._depth) > self.limit:
            self._nextLimit = min(self._nextLimit, reach)
            self._tell("drop", node, "past the limit")
            return
        self._push(self._queue, (node._value, -node._discover, node))
        rival = self._nodes.get(node._state)
        replaces = rival is not None and not self._isTree
        if rival and replaces:
            self._replaced += rival._waiting
            rival._waiting = False
        # In a tree both nodes stay in the queue, and look-ups give the one that leaves it first.
        if rival is None or replaces or (rival._waiting and node._value <= rival._value):
            self._nodes[node._state] = node
        if self._unusual:
            self._tell("improve" if replaces else "add" if node._parent else "root", node)

    def _hasSecondChance(self, parent: Node, action: Action, rival: Node, stepCost: float) -> bool:
        """Whether a known state gets another node although it is no cheaper. If not, listeners hear why."""
        if self._isTree:
            wanted, reason = not parent._passesThrough(rival._state), "already on its own path"
        else:  # under a depth limit, a deep first visit must not hide a shallower one
            wanted = self.limit is not None and not self._weighsCost and parent._depth + 1 < rival._depth
            reason = "no better than its frontier node" if rival._waiting else "already explored"
        if not wanted and self._solver.listeners:
            self._tell("drop", self._makeNode(rival._state, action, parent, parent._pathCost + stepCost), reason)
            self._solver._created -= 1  # made only to be shown, it must not use up a number
        return wanted

    def _tell(self, event: str, node: Node, reason: str = "") -> None:
        for listener in self._solver.listeners:
            listener(event, self, node, reason)


class GenericSolver:
    """A problem and a way to search it.

    style        bfs, cost, astar, dfs or greedy: the order of the frontier.
    memory       graph keeps one node per state; tree keeps one per path that has no loop.
    maxExplored  The search is cut off when its fronts together have explored this many nodes.
    """

    _SearchFront = SearchFront

    def __init__(
        self,
        problem: Problem,
        style: str = "astar",
        memory: str = "graph",
        listeners: Iterable[Listener] = (),
        maxExplored: int | None = None,
    ) -> None:
        if style not in STYLES:
            raise ValueError(f"style must be one of {', '.join(STYLES)}, not {style!r}")
        if memory not in MEMORY_MODELS:
            raise ValueError(f"memory must be graph or tree, not {memory!r}")
        self.problem = problem
        self.style = style
        self.memory = memory
        self.listeners = list(listeners)
        self.maxExplored = maxExplored
        self.explored = 0
        self._created = 0  # numbers the nodes of all this solver's fronts, from 1
        self._known: dict[bool, dict[State, TreeNode]] = {}  # by the latest front in each direction

    @property
    def seen(self) -> int:
        """How many states the fronts know, counted once for each front."""
        return sum(map(len, self._known.values()))

    def solve(self, forward: bool = True, limit: float | None = None, deepening: bool = False) -> Path | None:
        """A whole one-way search. Deepening starts afresh under ever larger limits, up to `limit`."""
        if not self.problem.solvable():
            return None
        front = SearchFront(self, 0 if deepening else limit, forward)
        farEnd = self.problem.goal if forward else self.problem.start
        while True:
            while front._queue:
                if front._queue[0][2]._state == farEnd:
                    half = front.pop().computeFullPath(forward)
                    return half if forward else [(None, farEnd)] + half
                front.expandOnce()
            nextLimit = front._nextLimit
            if not deepening or nextLimit == math.inf or (limit is not None and nextLimit > limit):
                return None
            front = SearchFront(self, nextLimit, forward)


Node: TypeAlias = TreeNode  # inside SearchFront, the name TreeNode is its own attribute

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
from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any, TypeAlias

State: TypeAlias = Any
Action: TypeAlias = Any
Step: TypeAlias = tuple[Action, State, float]
Path: TypeAlias = list[tuple[Action, State]]
Key: TypeAlias = Callable[["TreeNode"], float]
Listener: TypeAlias = Callable[[str, "SearchFront", "TreeNode", str], None]  # see GenericSolver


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

    __slots__ = ("_action", "_depth", "_discover", "_estimator", "_parent", "_pathCost", "_state", "_value", "_waiting")

    def __init__(
        self, state: State, action: Action, parent: TreeNode | None, pathCost: float, estimator: Callable[..., float]
    ) -> None:
        self._state = state
        self._action = action
        self._parent = parent
        self._depth: int = 0 if parent is None else parent._depth + 1
        self._pathCost = pathCost
        self._estimator = estimator
        self._waiting = True  # until it is explored, or replaced by a better node
        self._discover = 0  # a front fills in these two when it takes the node in
        self._value: float = 0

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

    def __deepcopy__(self, memo: object) -> TreeNode:
        return self  # it never changes, so it can stand for its own copy

    def __repr__(self) -> str:
        return f"TreeNode({self._state!r}, depth={self._depth}, cost={self._pathCost}, value={self._value})"


Node: TypeAlias = TreeNode  # inside SearchFront, the name TreeNode is its own attribute

# A style is an order for the frontier: it gives each node a value, and the least goes first.
KEYS: dict[str, Key] = {
    "bfs": lambda node: node._discover,
    "cost": lambda node: node._pathCost,
    "astar": lambda node: node._pathCost + node.getEstimate(),
    "dfs": lambda node: -node._discover,
    "greedy": lambda node: node.getEstimate(),
}
STYLES = tuple(KEYS)
MEMORY_MODELS = ("graph", "tree")


class SearchFront:
    """Graph search: one growing search tree, with at most one node for each state.

    limit    The largest depth considered; for "cost" and "astar", the largest value.
    forward  Whether the root is the start. If not, it is the goal, and edges are followed backward.
    key      A function from a node to its value, in place of the style's own.
    """

    TreeNode = TreeNode

    def __new__(cls, solver: GenericSolver | None = None, *args: Any, **kwargs: Any) -> SearchFront:
        """The solver's memory model decides which kind of front you get."""
        wantsTree = cls is SearchFront and getattr(solver, "memory", None) == "tree"
        return super().__new__(TreeSearchFront if wantsTree else cls)

    def __init__(
        self, solver: GenericSolver, limit: float | None = None, forward: bool = True, key: Key | None = None
    ) -> None:
        problem = solver.problem
        self.limit = limit
        self.forward = forward
        self._solver = solver
        self._key = key or KEYS[solver.style]
        self._weighsCost = solver.style in ("cost", "astar")
        self._neighbours = problem.successors if forward else problem.predecessors
        self._estimator = problem.estimateToGoal if forward else problem.estimateToStart
        self._nextLimit = math.inf  # the least limit that would have let one more node in
        self._nodes: dict[State, Node] = {}  # frontier and explored
        # A heap of (value, -_discover, node), so of equal values the newest comes first.
        # A replaced node stays in it until it reaches the top, and is thrown away there.
        self._queue: list[tuple[float, int, Node]] = []
        self._replaced = 0  # how many of those the queue holds
        solver._known[forward] = self._nodes
        self._add("root", TreeNode(problem.start if forward else problem.goal, None, None, 0, self._estimator))

    def __len__(self) -> int:
        return len(self._queue) - self._replaced

    def __repr__(self) -> str:
        """The first of the queue, as state: value. A heap's 8 least are among its first 255, so this is quick."""
        first = [node for _, _, node in sorted(self._queue[:255])[:8] if node._waiting]
        shown = [f"{node._state!r}: {node._value}" for node in first]
        if len(self) > len(first):
            shown.append(f"and {len(self) - len(first)} more")
        return f"{'forward' if self.forward else 'backward'} front [{', '.join(shown)}]"

    def empty(self) -> bool:
        return not self._queue

    def peek(self) -> Node:
        """The frontier node of least value."""
        if not self._queue:
            raise EmptyFrontError(self.forward)
        return self._queue[0][2]

    def pop(self) -> Node:
        """Take the next node off the frontier, unexpanded. It then counts as explored."""
        return self._explore("pop")

    def expandOnce(self) -> Node:
        """Pop the next node, consider its neighbours for the frontier, and return it."""
        parent = self._explore("expand")
        for action, state, stepCost in self._neighbours(parent._state):
            cost = parent._pathCost + stepCost
            rival = self._nodes.get(state)
            if rival is None:
                self._add("add", TreeNode(state, action, parent, cost, self._estimator))
            elif self._weighsCost and cost < rival._pathCost and rival._waiting:
                self._replace(rival, TreeNode(state, action, parent, cost, self._estimator))
            elif self.limit is not None and not self._weighsCost and parent._depth + 1 < rival._depth:
                # Under a depth limit, a deep first visit must not hide a shallower one.
                self._replace(rival, TreeNode(state, action, parent, cost, self._estimator))
            elif self._solver.listeners:
                reason = "no better than its frontier node" if rival._waiting else "already explored"
                self._tell("drop", TreeNode(state, action, parent, cost, self._estimator), reason)
        return parent

    def getNode(self, state: State) -> Node | None:
        return self._nodes.get(state)

    def getFrontierNode(self, state: State) -> Node | None:
        node = self._nodes.get(state)
        return node if node is not None and node._waiting else None

    def getExploredNode(self, state: State) -> Node | None:
        node = self._nodes.get(state)
        return node if node is not None and not node._waiting else None

    def _replace(self, rival: Node, node: Node) -> None:
        if rival._waiting:
            rival._waiting = False
            self._replaced += 1
        self._add("improve", node)

    def _add(self, event: str, node: Node) -> None:
        """Give the node its number and value, and put it on the frontier if the limit allows."""
        node._discover = next(self._solver._numbers)
        node._value = self._key(node)
        if self.limit is not None and (reach := node._value if self._weighsCost else node._depth) > self.limit:
            self._nextLimit = min(self._nextLimit, reach)
            self._tell("drop", node, "past the limit")
            return
        self._nodes[node._state] = node
        heappush(self._queue, (node._value, -node._discover, node))
        if self._solver.listeners:
            self._tell(event, node)

    def _explore(self, event: str) -> Node:
        node, solver = self.peek(), self._solver
        if solver.explored == solver.maxExplored:
            raise CutOff(f"cut off after {solver.explored:,} nodes")
        solver.explored += 1
        node._waiting = False
        heappop(self._queue)
        while self._replaced and not self._queue[0][2]._waiting:
            heappop(self._queue)
            self._replaced -= 1
        if solver.listeners:
            self._tell(event, node)
        return node

    def _tell(self, event: str, node: Node, reason: str = "") -> None:
        for listener in self._solver.listeners:
            listener(event, self, node, reason)


class TreeSearchFront(SearchFront):
    """Tree search: a node for every way to a state, as long as that way has no loop."""

    def expandOnce(self) -> Node:
        parent = self._explore("expand")
        for action, state, stepCost in self._neighbours(parent._state):
            node = TreeNode(state, action, parent, parent._pathCost + stepCost, self._estimator)
            if self._closesALoop(node):
                self._tell("drop", node, "already on its own path")
            else:
                self._add("add", node)
        return parent

    def _add(self, event: str, node: Node) -> None:
        """Of a state's many nodes, look-ups give the one that is first to leave the queue."""
        earlier = self._nodes.get(node._state)
        super()._add(event, node)
        if earlier is not None and (not earlier._waiting or earlier._value < node._value):
            self._nodes[node._state] = earlier

    @staticmethod
    def _closesALoop(node: Node) -> bool:
        ancestor = node._parent
        while ancestor is not None and ancestor._state != node._state:
            ancestor = ancestor._parent
        return ancestor is not None


class GenericSolver:
    """A problem and a way to search it. These attributes are public, and so are `explored` and `seen`.

    problem      What is searched: its start, goal, neighbours and estimates.
    style        bfs, cost, astar, dfs or greedy: the order of the frontier.
    memory       graph keeps one node per state; tree keeps one per path that has no loop.
    listeners    A list of functions, which you may change at any time. Each is called with
                 (event, front, node, reason). The events are root, expand, pop, add, improve and
                 drop. A drop is a neighbour that is turned away, and only a drop has a reason.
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
        self._numbers = count(1)  # for the nodes of all this solver's fronts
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
        while (path := self._searchWith(front)) is None and deepening:
            if front._nextLimit == math.inf or (limit is not None and front._nextLimit > limit):
                break
            front = SearchFront(self, front._nextLimit, forward)
        return path

    def _searchWith(self, front: SearchFront) -> Path | None:
        farEnd = self.problem.goal if front.forward else self.problem.start
        while not front.empty():
            if front.peek()._state == farEnd:
                half = front.pop().computeFullPath(front.forward)
                return half if front.forward else [(None, farEnd)] + half
            front.expandOnce()
        return None


class EmptyFrontError(IndexError):
    """A node was wanted from a front that has none left."""

    def __init__(self, forward: bool) -> None:
        super().__init__(
            f"the {'forward' if forward else 'backward'} front is empty, since its last pop() or expandOnce(). "
            "Most likely nothing ends the search between that call and this one."
        )


class ProblemError(ValueError):
    """A problem cannot be made as it was asked for. The message says why."""


class CutOff(BaseException):
    """A search was ended from outside. `except Exception` does not swallow it."""

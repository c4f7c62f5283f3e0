"""A graph small enough to draw, to edit while shrinking, and to spell out in a command."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple, TypeAlias

from midway.base.text import number
from midway.problems.family import LEAST_ROOT_ESTIMATE
from puzzles.grain import GRAIN, rounded
from puzzles.graph import Graph

Arc: TypeAlias = tuple[str, str, float]
Hint: TypeAlias = tuple[str, float, float]  # a state, and the estimates wished for: to the goal, to the start


class UnfairCase(ValueError):
    """The optimum is too small for the style to show at the roots."""


class SmallGraph(NamedTuple):
    """The recipe for a small graph. Its start is S, and its goal is G or S itself."""

    arcs: tuple[Arc, ...]
    hints: tuple[Hint, ...] = ()
    goal: str = "G"
    falsy: tuple[str, ...] = ()  # states that count as false, as 0 and () do

    def states(self) -> list[str]:
        return list(dict.fromkeys(["S", self.goal, *(name for arc in self.arcs for name in arc[:2])]))

    def has_parallel_arcs(self) -> bool:
        return len({arc[:2] for arc in self.arcs}) < len(self.arcs)

    def problem(self) -> Graph:
        return Graph(self.arcs, "S", self.goal, estimates=self._estimates())

    def spec(self) -> str:
        """Spells the graph out in letters, digits and _-. only, so that no shell needs quotes."""
        arcs = [f"{a}-{b}-{number(cost)}" for a, b, cost in self.arcs]
        hints = [f"h-{name}-{number(ahead)}-{number(behind)}" for name, ahead, behind in self.hints]
        return "_".join(["graph" if self.goal == "G" else "stay", *arcs, *hints, *(f"z-{name}" for name in self.falsy)])

    def __str__(self) -> str:
        return "a trap graph"

    def renamed(self, names: dict[str, str]) -> SmallGraph:
        return self._replace(
            arcs=tuple((names.get(a, a), names.get(b, b), cost) for a, b, cost in self.arcs),
            hints=tuple((names.get(name, name), ahead, behind) for name, ahead, behind in self.hints),
            falsy=tuple(dict.fromkeys(names.get(name, name) for name in self.falsy)),
        )

    def mirrored(self) -> SmallGraph:
        """Returns the same graph reversed, so that the two fronts exchange roles."""
        arcs = tuple((b, a, cost) for a, b, cost in self.arcs)
        hints = tuple((name, behind, ahead) for name, ahead, behind in self.hints)
        return self._replace(arcs=arcs, hints=hints).renamed({"S": self.goal, self.goal: "S"})

    def scaled(self, factor: float, grain: float = GRAIN) -> SmallGraph:
        return self.with_numbers(lambda value: rounded(value * factor, grain))

    def with_numbers(self, change: Callable[[float], float]) -> SmallGraph:
        return self._replace(
            arcs=tuple((a, b, change(cost)) for a, b, cost in self.arcs),
            hints=tuple((name, change(ahead), change(behind)) for name, ahead, behind in self.hints),
        )

    def _estimates(self) -> dict[str, tuple[float, float]]:
        """Returns the hints as estimates, adjusted until they are consistent and the two roots have the same one."""
        states, goal = self.states(), self.goal
        onward = neighbours(states, self.arcs)
        back = neighbours(states, ((b, a, cost) for a, b, cost in self.arcs))
        from_start, to_goal = least_sums({"S": 0}, onward), least_sums({goal: 0}, back)
        optimum = from_start[goal]
        if 0 < optimum < LEAST_ROOT_ESTIMATE:
            raise UnfairCase(f"the best path must cost 0, or at least {LEAST_ROOT_ESTIMATE}")

        wishes = {name: (ahead, behind) for name, ahead, behind in self.hints}
        inner = {name: wishes.get(name, (0, 0)) for name in states if name not in ("S", goal)}
        ahead = least_sums({goal: 0} | {name: wish[0] for name, wish in inner.items()}, back)
        behind = least_sums({"S": 0} | {name: wish[1] for name, wish in inner.items()}, onward)
        root = min(ahead["S"], behind[goal])
        root = min(optimum, LEAST_ROOT_ESTIMATE if root == math.inf else max(root, LEAST_ROOT_ESTIMATE))
        ahead, behind = least_sums(ahead | {"S": root}, back), least_sums(behind | {goal: root}, onward)
        return {
            name: (
                rounded(max(ahead[name], root - from_start[name])),
                rounded(max(behind[name], root - to_goal[name])),
            )
            for name in states
        }


def parse_small_graph(spec: str) -> SmallGraph:
    kind, *parts = spec.split("_")
    fields = [part.split("-") for part in parts]
    arcs = tuple((a, b, parse_number(cost)) for a, b, cost in (f for f in fields if f[0] not in ("h", "z")))
    hints = tuple((name, parse_number(x), parse_number(y)) for _, name, x, y in (f for f in fields if f[0] == "h"))
    falsy = tuple(name for _, name in (f for f in fields if f[0] == "z"))
    return SmallGraph(arcs, hints, {"graph": "G", "stay": "S"}[kind], falsy)


def neighbours(states: list[str], arcs: Iterable[Arc]) -> dict[str, list[tuple[str, float]]]:
    table: dict[str, list[tuple[str, float]]] = {name: [] for name in states}
    for a, b, cost in arcs:
        table[a].append((b, cost))
    return table


def least_sums(values: dict[str, float], table: dict[str, list[tuple[str, float]]]) -> dict[str, float]:
    """Returns each state's least distance from the states in `values`, each of which starts at its given value."""
    least = dict.fromkeys(table, math.inf) | values
    queue = [(value, name) for name, value in values.items()]
    heapify(queue)
    while queue:
        value, name = heappop(queue)
        for other, cost in table[name]:
            if value + cost < least[other]:
                least[other] = value + cost
                heappush(queue, (value + cost, other))
    return least


def inner_names() -> Iterator[str]:
    yield from "ABCDEFHJKLMNPQRTUVWXYZ"
    yield from (f"N{number}" for number in count(1))


def parse_number(text: str) -> float:
    """Reads a number from a spec. Its seven decimals are enough to find the same multiple of GRAIN again."""
    if not 0 <= float(text) < 1e15:
        raise ValueError(f"{text} is not a cost")
    return rounded(float(text))

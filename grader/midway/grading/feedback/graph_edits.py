"""Ways to make a graph simpler, the boldest first. The shrinker keeps those that keep the fault."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from midway.base.text import number
from midway.judging.cases import Case
from midway.judging.referee import Run
from midway.problems.family import LEAST_ROOT_ESTIMATE
from midway.problems.smallgraph import SmallGraph, inner_names
from puzzles.grain import rounded
from solvers import Problem, State

Edit: TypeAlias = Callable[[SmallGraph], Iterator[SmallGraph]]

# Ways to plainer numbers, each list with the plainest result first.
SCALES = (1e-6, 1e-3, 0.01, 0.1, 1)  # all costs are multiplied by one, and rounded to whole numbers
ROUGH_SCALES = (0.25, 0.5, 0.7)  # or by one of these, which would spoil a large round number
GRAINS = (2**-1, 2**-2, 2**-4, 2**-7)  # or are rounded to multiples of this
FRACTIONS = (1, 2**-2, 2**-4, 2**-5, 2**-8, 2**-11, 2**-15, 2**-18)  # or each fraction becomes this
SMALL = 100  # a smaller cost is lowered by steps; a greater one loses its tens, so that it stays round


def complexity(graph: SmallGraph) -> tuple[float, ...]:
    """Returns a sort key that every kept edit must lower, so that shrinking ends.

    Zero costs count for more than size, because they draw the eye from the cause.
    """
    costs = [cost for _, _, cost in graph.arcs]
    numbers = costs + [n for hint in graph.hints for n in hint[1:]]
    decimals = sum(len(number(n).partition(".")[2]) for n in numbers if n % 1)
    return (
        len(graph.falsy),
        costs.count(0),
        len(graph.states()),
        len(graph.arcs),
        decimals,
        len(graph.hints),
        sum(numbers),
    )


def inner_states(graph: SmallGraph) -> list[str]:
    return [name for name in graph.states() if name not in ("S", graph.goal)]


def without_strays(graph: SmallGraph) -> SmallGraph:
    inner = set(inner_states(graph))
    hints = tuple(hint for hint in graph.hints if hint[0] in inner and any(hint[1:]))
    return graph._replace(hints=hints, falsy=tuple(name for name in graph.falsy if name in graph.states()))


def runs(length: int) -> Iterator[range]:
    """Yields ranges of indexes: the whole length, then halves, quarters and so on down to single places."""
    size = length
    while size:
        yield from (range(at, at + size) for at in range(0, length, size))
        size //= 2


def fewer_falsy(graph: SmallGraph) -> Iterator[SmallGraph]:
    for run in runs(len(graph.falsy)):
        yield graph._replace(falsy=graph.falsy[: run.start] + graph.falsy[run.stop :])


def no_free_arcs(graph: SmallGraph) -> Iterator[SmallGraph]:
    """Yields the graph with its zero costs raised, and then the same after scaling up, which reorders routes less."""
    for larger in (graph, graph.scaled(10)):
        for price in (1, LEAST_ROOT_ESTIMATE):
            yield larger._replace(arcs=tuple((a, b, cost or price) for a, b, cost in larger.arcs))


def fewer_states(graph: SmallGraph) -> Iterator[SmallGraph]:
    inner = inner_states(graph)
    for run in runs(len(inner)):
        gone = set(inner[run.start : run.stop])
        yield graph._replace(arcs=tuple(arc for arc in graph.arcs if gone.isdisjoint(arc[:2])))


def fewer_arcs(graph: SmallGraph) -> Iterator[SmallGraph]:
    for run in runs(len(graph.arcs)):
        yield graph._replace(arcs=graph.arcs[: run.start] + graph.arcs[run.stop :])


def joined_arcs(graph: SmallGraph) -> Iterator[SmallGraph]:
    """Yields the graph with one state taken out and the ways through it kept, or merged with a neighbour."""
    for name in inner_states(graph):
        into = [(a, cost) for a, b, cost in graph.arcs if b == name != a]
        out = [(b, cost) for a, b, cost in graph.arcs if a == name != b]
        if len(into) * len(out) <= len(into) + len(out):  # or the arcs would multiply with every join
            others = tuple(arc for arc in graph.arcs if name not in arc[:2])
            joined = tuple((a, b, rounded(x + y)) for a, x in into for b, y in out if a != b)
            yield graph._replace(arcs=others + joined)
        for neighbour, _ in into + out:
            arcs = graph.renamed({name: neighbour}).arcs
            yield graph._replace(arcs=tuple(arc for arc in arcs if arc[0] != arc[1]))


def plainer_scale(graph: SmallGraph) -> Iterator[SmallGraph]:
    is_large = any(cost >= SMALL**2 for _, _, cost in graph.arcs)
    for factor in SCALES if is_large else sorted(SCALES + ROUGH_SCALES):
        yield graph.scaled(factor, 1)
    for grain in GRAINS:
        yield graph.scaled(1, grain)
    yield graph.with_numbers(lambda value: value if value < SMALL else value // SMALL * 10 + value % 10)
    for hair in FRACTIONS:
        yield graph._replace(arcs=tuple((a, b, int(cost) + hair if cost % 1 else cost) for a, b, cost in graph.arcs))


def fewer_hints(graph: SmallGraph) -> Iterator[SmallGraph]:
    for run in runs(len(graph.hints)):
        yield graph._replace(hints=graph.hints[: run.start] + graph.hints[run.stop :])


def smaller_numbers(graph: SmallGraph) -> Iterator[SmallGraph]:
    for at, (a, b, cost) in enumerate(graph.arcs):
        slightly = (cost // 2, int(cost), abs(cost - 1)) if cost < SMALL else ()
        for less in (1, LEAST_ROOT_ESTIMATE, *slightly):
            yield graph._replace(arcs=(*graph.arcs[:at], (a, b, rounded(less)), *graph.arcs[at + 1 :]))


EDITS = (fewer_falsy, plainer_scale, no_free_arcs, fewer_states, joined_arcs, fewer_arcs, fewer_hints, smaller_numbers)


def relettered(graph: SmallGraph) -> SmallGraph:
    return graph.renamed(dict(zip(inner_states(graph), inner_names(), strict=False)))


def parts_of(case: Case, run: Run) -> Iterator[SmallGraph]:
    """Yields ever larger parts of a map or board: none of it, the two paths, and all that the search touched."""
    yield SmallGraph((("S", "G", LEAST_ROOT_ESTIMATE),))
    on_paths = [state for _, state in (run.path or []) + (case.optimum.path or [])]
    yield part(case.problem, on_paths)
    yield part(case.problem, on_paths + [state for _, _, steps in run.expansions for _, state, _ in steps])


def part(problem: Problem, states: list[State]) -> SmallGraph:
    ends = {problem.goal: "G", problem.start: "S"}
    inner = [state for state in dict.fromkeys(states) if state not in ends]
    names = ends | dict(zip(inner, inner_names(), strict=False))
    arcs = [(names[a], names[b], rounded(cost)) for a in names for _, b, cost in problem.successors(a) if b in names]
    hints = [(names[s], rounded(problem.estimateToGoal(s)), rounded(problem.estimateToStart(s))) for s in inner]
    return SmallGraph(tuple(arcs), tuple(hints))

"""Shrinks a failure to a small graph on which the same submission fails in the same way."""

from collections.abc import Iterator
from typing import NamedTuple

from checks.cases import MAX_DRAWN, Case, make_case
from checks.edits import complexity, part_seen, relettered, simpler
from checks.faults import KINDS, Fault
from checks.judge import judge
from checks.referee import Run, Runner, run_case
from checks.smallgraph import SmallGraph, UnfairCase

# The budget is in tries of a small graph. A large graph, a hang or a restart counts as many.
TRIES_PER_FAILURE = 1500
TRIES_PER_GRADE = 6000
TRIES_PER_STRIKE = 50
SECONDS_PER_GRADE = 8
QUICK_STALL_SECONDS = 0.2


class Example(NamedTuple):
    case: Case
    run: Run
    fault: Fault


class Shrinker:
    def __init__(self, runner: Runner, stall_seconds: float) -> None:
        self._runner = runner
        self._stall_seconds = stall_seconds
        self._tries = TRIES_PER_GRADE
        runner.allow(stall_seconds, SECONDS_PER_GRADE)

    def reproduce(self, case: Case, fault: Fault, quickly: bool = False) -> Example | None:
        """Run the case, and see whether it goes wrong as `fault` did."""
        if self._runner.exhausted():
            return None
        self._runner.allow(min(self._stall_seconds, QUICK_STALL_SECONDS) if quickly else self._stall_seconds)
        run = run_case(self._runner, case)
        faults = judge(case, run).faults
        self._tries -= 1 + case.size // 10 + TRIES_PER_STRIKE * sum(KINDS[f.kind].strikes for f in faults)
        return next((Example(case, run, f) for f in faults if f.cause == fault.cause), None)

    def shrink(self, example: Example) -> Example:
        """The smallest example found within the budget; the same one if none is small enough to draw."""
        floor = max(0, self._tries - TRIES_PER_FAILURE)
        best, tried = example, set()
        improved = True
        while improved:
            improved = False
            for graph, earlier in simpler_recipes(best):
                if self._tries <= floor or self._runner.exhausted():
                    break
                if (graph, earlier) not in tried:
                    tried.add((graph, earlier))
                    if smaller := self._try(graph, earlier, example):
                        best, improved = smaller, True
                        break
        if best is example or best.case.size > MAX_DRAWN or not isinstance(best.case.recipe, SmallGraph):
            return example
        final = make_case(best.case.style, relettered(best.case.recipe), earlier_graph(best.case))
        return self.reproduce(final, example.fault) or example

    def _try(self, graph: SmallGraph, earlier: SmallGraph | None, like: Example) -> Example | None:
        try:
            case = make_case(like.case.style, graph, earlier)
        except UnfairCase:
            return None
        return self.reproduce(case, like.fault, quickly=like.fault.kind == "time")


def earlier_graph(case: Case) -> SmallGraph | None:
    return case.earlier.recipe if case.earlier and isinstance(case.earlier.recipe, SmallGraph) else None


def simpler_recipes(example: Example) -> Iterator[tuple[SmallGraph, SmallGraph | None]]:
    graph, earlier = example.case.recipe, earlier_graph(example.case)
    if not isinstance(graph, SmallGraph):
        yield SmallGraph((("S", "G", 3),)), None
        yield part_seen(example.case, example.run), None
        return
    if earlier is not None:
        yield graph, None
        yield from ((graph, less) for less in simpler(earlier) if complexity(less) < complexity(earlier))
    limit = complexity(graph)
    yield from ((less, earlier) for less in simpler(graph) if complexity(less) < limit)

"""One search in one direction, and its result."""

import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, NamedTuple

from midway.base.command import has_quit_a_debugger, is_closed_pipe
from midway.base.memory import rare_collections
from midway.base.text import counted, number, one_line
from midway.guest.recorder import Recorder
from midway.guest.searcher import shape_fault
from midway.guest.submission import Search, Submission
from midway.judging.judge import IllegalPath, replay
from midway.sandbox.in_process.watchdog import Watchdog
from midway.student.demos.traced_problem import TracedProblem
from solvers import CutOff, GenericSolver, Path

STALL_SECONDS = 2


class SearchResult(NamedTuple):
    path: Path | None = None
    cost: float | None = None
    explored: int = 0
    seconds: float = 0
    error: str = ""
    seen: int = 0  # states that a front knows, counted once for each front
    beyond: float | None = None  # the --limit, if no path lay within it
    unfollowable: Path | None = None  # the returned path, if it is illegal

    @property
    def edges(self) -> int | None:
        return None if self.path is None else len(self.path) - 1

    def __str__(self) -> str:
        if self.beyond is not None:
            return f"no path within --limit {number(self.beyond)}"
        if self.edges is None:
            return self.error or "no path"
        return f"cost {self.cost:.4f}".rstrip("0").rstrip(".") + f", {counted(self.edges, 'edge')}"


def attempt(
    solver: GenericSolver,
    direction: str,
    submission: Submission,
    limit: float | None = None,
    deepening: bool = False,
    recorder: Recorder | None = None,
) -> SearchResult:
    if direction == "bidirectional":
        return students_search(solver, submission, recorder)
    try:
        result = timed(solver, lambda _: solver.solve(direction == "forward", limit, deepening))
    except CutOff as error:
        return SearchResult(
            explored=solver.explored, error=f"{error}, to spare memory and time; --max-expansions raises the cap"
        )
    return result._replace(beyond=limit) if result.path is None and not result.error else result


def students_search(solver: GenericSolver, submission: Submission, recorder: Recorder | None) -> SearchResult:
    search: Search | None = None
    try:
        with Watchdog(submission.filename, lambda: progress(solver), STALL_SECONDS):
            search = submission.load(with_hooks=recorder is not None)
            with recorder or nullcontext():
                return timed(solver, search)
    except BaseException as error:  # Ctrl-C too, so that the pictures are still written
        if is_closed_pipe(error) or has_quit_a_debugger(error):
            raise
        ending = submission.blame(error, loaded=search is not None)
    message = ending.message
    if ending.kind == "runaway":
        message += ". Either the search has no stopping rule yet, or it needs a larger --max-expansions."
    if ending.line:
        message = f"line {ending.line}, `{submission.quote(ending.line)}`: {message}"
    return SearchResult(explored=progress(solver), error=one_line(message))


def progress(solver: GenericSolver) -> int:
    """Counts the nodes explored or, for a search that keeps its own queues, the states expanded."""
    return max(solver.explored, len(solver.problem.expanded) if isinstance(solver.problem, TracedProblem) else 0)


def timed(solver: GenericSolver, search: Callable[[GenericSolver], Any]) -> SearchResult:
    problem = solver.problem.problem if isinstance(solver.problem, TracedProblem) else solver.problem
    with rare_collections():
        began = time.perf_counter()
        path = search(solver)
        result = SearchResult(explored=progress(solver), seconds=time.perf_counter() - began)
    if path is None:
        return result
    if fault := shape_fault(path, lambda _: True, is_like(problem.start)):
        return result._replace(error=fault)
    try:
        return result._replace(path=path, cost=replay(problem, path))
    except IllegalPath as error:
        return result._replace(error=one_line(str(error)), unfollowable=path)


def is_like(example: object) -> Callable[[object], bool]:
    return lambda state: type(state) is type(example)

"""The judge: a pure function of the case, the expansions, the returned path and the assignment's rules on conduct."""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from midway.base.text import counted, number
from midway.judging.cases import Case
from midway.judging.conduct import Conduct
from midway.judging.faults import BREAKDOWNS, Fault
from midway.judging.patched import WithEdge, route_to
from midway.judging.proof import Gap, best_shown, find_gap
from midway.judging.rebuilt_front import RebuiltFront
from midway.judging.referee import Run
from midway.problems import styles
from solvers import Path, Problem, State

Follow: TypeAlias = Callable[[int, State, RebuiltFront, RebuiltFront], None]


class IllegalPath(Exception):
    pass


class Verdict(NamedTuple):
    case: Case
    answer: Fault | None  # what is wrong with the answer, or why there is none
    conduct: tuple[Fault, ...] = ()
    remarks: tuple[Fault, ...] = ()  # see Conduct.remarks
    expansions: int = 0
    met: bool = False  # some state is known to both fronts
    proved: bool = False  # whether the expansions hold a best path and leave no gap, whatever was returned
    patch: WithEdge | None = None  # if the search left a gap and may have been lucky: the case with that edge
    patched: Case | None = None  # that case, once it has been run and has failed; `answer` is then its fault

    @property
    def faults(self) -> tuple[Fault, ...]:
        return (self.answer, *self.conduct) if self.answer else self.conduct

    @property
    def earliest(self) -> Fault | None:
        """The first fault to happen. One that is at no expansion, such as a wrong answer, comes at the end."""
        return min(self.faults, key=lambda fault: fault.turn or math.inf, default=None)

    @property
    def is_odd(self) -> bool:
        """Whether the answer was given on an odd case. That is the patched case, if there is one."""
        return (self.patched or self.case).is_odd

    def fault_like(self, fault: Fault) -> Fault | None:
        return next((each for each in (*self.faults, *self.remarks) if each.sort == fault.sort), None)


def judge(case: Case, run: Run, rules: type[Conduct] = Conduct) -> Verdict:
    conduct = rules(case)
    forward, backward = retrace(case, run, conduct.follow)
    answer, faults = answer_fault(case, run, forward, backward), conduct.faults(forward, backward)
    needs_no_proof = case.takes_any_path and run.path is not None
    gap = None if needs_no_proof else find_gap(case.problem, case.style, forward, backward, case.optimum.length)
    shown = best_shown(forward, backward)
    # To crash where there is no path is a small slip, unless the search gave up before it could know that.
    may_be_lucky = not answer or (answer.kind in BREAKDOWNS and case.optimum.path is None)
    return Verdict(
        case,
        answer,
        tuple(faults),
        tuple(conduct.remarks(forward, backward)) if faults else (),
        len(run.expansions),
        met=shown < math.inf,
        proved=gap is None and shown == case.optimum.length,
        patch=patch_for(case, gap, forward, backward) if gap and may_be_lucky else None,
    )


def retrace(case: Case, run: Run, follow: Follow | None = None) -> tuple[RebuiltFront, RebuiltFront]:
    """Rebuilds the forward and backward fronts from the expansions, calling `follow` just before each expansion."""
    forward, backward = RebuiltFront(case.problem, case.style, True), RebuiltFront(case.problem, case.style, False)
    for turn, (state, is_forward, steps) in enumerate(run.expansions, 1):
        front, other = (forward, backward) if is_forward else (backward, forward)
        if follow:
            follow(turn, state, front, other)
        front.expand(state, steps)
    return forward, backward


def patch_for(case: Case, gap: Gap, forward: RebuiltFront, backward: RebuiltFront) -> WithEdge:
    to_source = route_to(gap.source, forward.root, forward.expanded)
    return WithEdge(case.recipe, to_source, route_to(gap.target, backward.root, backward.expanded))


def answer_fault(case: Case, run: Run, forward: RebuiltFront, backward: RebuiltFront) -> Fault | None:
    best = case.optimum.length
    if run.ending.kind != "returned":
        return Fault(run.ending.kind, run.ending.message, run.ending.line, run.ending.error)
    try:
        length = math.inf if run.path is None else path_length(case, run.path)
    except IllegalPath as error:
        return Fault("illegal", str(error))
    if length <= best or (run.path and case.takes_any_path):
        return None
    passed_over, chance = case.kind.describe_missed_path(case, run, forward, backward)
    ending = how_it_ended(case, run, forward, backward, passed_over)
    if run.path is None:
        return Fault("missed", f"search returned None. {ending}", chance=chance)
    if styles.counts_edges(case.style):
        rule = f'With style "{case.style}", only edges count.'
        comparison = f"Your path has {counted(length, 'edge')}; the best has {best}. {rule}"
    else:
        comparison = f"Your path costs {number(length)}; the best costs {number(best)}."
    return Fault("choice" if passed_over else "early", f"{comparison} {ending}", chance=chance)


def how_it_ended(case: Case, run: Run, forward: RebuiltFront, backward: RebuiltFront, passed_over: str) -> str:
    problem, stopped = case.problem, when_it_stopped(run)
    if problem.start == problem.goal:
        return "The start is the goal, so the best path is the one pair (None, start)."
    if case.takes_any_path:
        return f"{stopped}, {'though it had' if problem.goal in forward.lengths else 'before it had'} seen the goal."
    if passed_over:
        return passed_over
    for state, length in forward.lengths.items():
        if length + backward.lengths.get(state, math.inf) == case.optimum.length:
            return f"{stopped}. It had seen a best path, through {problem.describe(state)}, and did not return it."
    return f"{stopped}, before it had seen the whole of a best path." if run.expansions else f"{stopped}."


def when_it_stopped(run: Run) -> str:
    return f"It stopped after {counted(len(run.expansions), 'expansion')}"


def path_length(case: Case, path: Path) -> float:
    cost = replay(case.problem, path)
    return len(path) - 1 if styles.counts_edges(case.style) else cost


def replay(problem: Problem, path: Path) -> float:
    """Follow the path from the start, and return what it really costs."""
    name = problem.describe
    if path[0][1] != problem.start:
        raise IllegalPath(f"The path begins at {name(path[0][1])}, not at the start, {name(problem.start)}.")
    if path[0][0] is not None:
        raise IllegalPath("The path's first pair has an action. It must be (None, start).")
    cost: float = 0
    for at, ((_, here), (action, there)) in enumerate(pairwise(path), 1):
        costs = [step_cost for a, state, step_cost in problem.successors(here) if state == there and a == action]
        if not costs:
            joined = any(state == there for _, state, _ in problem.successors(here))
            why = "but its action does not" if joined else "and no edge does"
            raise IllegalPath(f"Pair {at} goes from {name(here)} to {name(there)}, {why}.")
        cost += min(costs)
    if path[-1][1] != problem.goal:
        raise IllegalPath(f"The path ends at {name(path[-1][1])}, not at the goal, {name(problem.goal)}.")
    return cost

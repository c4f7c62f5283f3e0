"""A fingerprint of each case, by which two processes can tell whether they have built the same ones.

As a script, it reads a pickled request and writes the fingerprints to ANSWER. The request is either a seed, for all the
cases of the kit that it runs in, or a list of styles and recipes. So it imports only what every kit has.
"""

import json
import pickle
import sys
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any

from midway.assignments import course_assignment
from midway.base.errors import InputError
from midway.base.files import digest
from midway.grading.suite import Suite, build_suite
from midway.judging.cases import Case
from midway.judging.optimum import Optimum, find_optimum
from midway.problems.family import Recipe
from solvers import Problem

ANSWER = "answer.json"


def label(style: str, case: Case | Recipe) -> str:
    """Names a case by its style and spec, as in "cost own-campus_5"."""
    return f"{style} {case.spec()}"


def fingerprints(suite: Suite) -> dict[str, str]:
    """Returns each case's fingerprint, by label. A category whose cases are not searches has one for them all."""
    found: dict[str, str] = {}
    for category, cases in suite.cases.items():
        if isinstance(cases, dict):
            found |= {label(category, case): case_fingerprint(case) for group in cases.values() for case in group}
        else:
            found[category] = digest(repr(cases).encode())
    return found


def case_fingerprint(case: Case) -> str:
    """Returns the fingerprint of one case.

    A built-in case can be large, so only the values of the states that the reference searches expand go into it.
    """
    if case.is_own:
        return own_fingerprint(case.problem, case.optimum)
    return str(hash((*case.optimum.ahead.values(), *case.optimum.behind.values())))  # numbers hash alike everywhere


def own_fingerprint(problem: Problem, optimum: Optimum) -> str:
    return digest(repr(list(shown(problem, optimum))).encode())


def shown(problem: Problem, optimum: Optimum) -> Iterator[object]:
    """Yields all that the reference searches see of the problem, in order."""
    names = Numbering()
    yield names[problem.start], names[problem.goal]
    for states, steps, estimate in (
        (optimum.ahead, problem.successors, problem.estimateToGoal),
        (optimum.behind, problem.predecessors, problem.estimateToStart),
    ):
        for state in states:
            yield [(names[action], names[other], cost, estimate(other)) for action, other, cost in steps(state)]
    yield list(map(spelling, names))


class Numbering(dict[Hashable, int]):
    """Numbers states and actions in the order in which they are first met, which works whatever their class."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


def spelling(value: object) -> Any:
    """Returns a form of the value without what may rightly differ between processes.

    That is the order within a frozenset, and an object's address.
    """
    if isinstance(value, tuple):
        return list(map(spelling, value))
    if isinstance(value, frozenset):
        return sorted(repr(spelling(each)) for each in value)
    return value if isinstance(value, str | int | float) else None


def requested(request: int | list[tuple[str, Recipe]]) -> dict[str, str]:
    if isinstance(request, int):
        return fingerprints(build_suite(course_assignment(), request))
    problems = ((style, recipe, recipe.problem()) for style, recipe in request)
    return {label(style, recipe): own_fingerprint(made, find_optimum(made, style)) for style, recipe, made in problems}


if __name__ == "__main__":
    try:
        answer: object = requested(pickle.load(sys.stdin.buffer))
    except InputError as error:
        answer = str(error)
    Path(ANSWER).write_text(json.dumps(answer), encoding="utf-8")

"""A fingerprint of each case, by which two processes can tell whether they have built the same ones.

As a script, `fingerprints.py SEED OUT` writes those of a kit. So it imports only what every kit has.
"""

import json
import sys
from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any

from midway.assignments import course_assignment
from midway.errors import InputError
from midway.files import digest
from midway.judging.cases import Case
from midway.judging.optimum import Optimum
from midway.suite import Suite, build_suite
from solvers import Problem


def fingerprints(suite: Suite) -> dict[str, str]:
    """By style and spec, as in "cost own-campus_5". A style whose cases are not searches has one for them all."""
    found: dict[str, str] = {}
    for style, cases in suite.cases.items():
        if isinstance(cases, dict):
            found |= {f"{style} {case.spec()}": case_fingerprint(case) for group in cases.values() for case in group}
        else:
            found[style] = digest(repr(cases).encode())
    return found


def case_fingerprint(case: Case) -> str:
    """A built-in case can be large, so the values of the states that its searches expand stand for all the rest."""
    if case.is_own:
        return own_fingerprint(case.problem, case.optimum)
    return str(hash((*case.optimum.ahead.values(), *case.optimum.behind.values())))  # numbers hash alike everywhere


def own_fingerprint(problem: Problem, optimum: Optimum) -> str:
    return digest(repr(list(shown(problem, optimum))).encode())


def shown(problem: Problem, optimum: Optimum) -> Iterator[object]:
    """All that the one-way searches are shown, in order."""
    names = Names()
    yield names[problem.start], names[problem.goal]
    for states, steps, estimate in (
        (optimum.ahead, problem.successors, problem.estimateToGoal),
        (optimum.behind, problem.predecessors, problem.estimateToStart),
    ):
        for state in states:
            yield [(names[action], names[other], cost, estimate(other)) for action, other, cost in steps(state)]
    yield list(map(spelling, names))


class Names(dict[Hashable, int]):
    """Numbers states and actions as they are first met, which suits those of any class."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


def spelling(value: object) -> Any:
    """Without what may rightly differ between processes: the order within a frozenset, and an object's address."""
    if isinstance(value, tuple):
        return list(map(spelling, value))
    if isinstance(value, frozenset):
        return sorted(repr(spelling(each)) for each in value)
    return value if isinstance(value, str | int | float) else None


def main(seed: int, out: Path) -> None:
    try:
        answer: object = fingerprints(build_suite(course_assignment(), seed))
    except InputError as error:
        answer = str(error)
    out.write_text(json.dumps(answer), encoding="utf-8")


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))

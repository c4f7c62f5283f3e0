"""Finds the failure that keeps a search from finishing a step in the order of work."""

from collections.abc import Mapping
from typing import TypeAlias

from midway.assignments.search_base.rulebook import Score
from midway.judging.failures import Failure, is_ordinary, smallest_like
from midway.judging.judge import Verdict
from midway.judging.style_run import StyleRun

StyleRuns: TypeAlias = Mapping[str, StyleRun]
Points: TypeAlias = Mapping[str, Mapping[str, float]]  # by style, then by item


def lost_item(score: Score, points: Points, ordinary_only: bool, style_runs: StyleRuns) -> Failure | None:
    """Returns the failure behind the first item that these styles lose, preferring one that is not just withheld."""
    failures = []
    for style, worth in points.items():
        verdicts = style_runs[style].verdicts
        outcomes = score(
            StyleRun([each for each in verdicts if is_ordinary(each.case) or not ordinary_only], []), worth
        )
        failures += [
            on_simplest_case(failure, verdicts) for key, (_, failure, _) in outcomes.items() if failure and worth[key]
        ]
    return min(failures, key=lambda failure: bool(failure.withheld), default=None)


def on_simplest_case(failure: Failure, verdicts: list[Verdict]) -> Failure:
    """Moves a failure to the simplest case with a like fault, even an odd case, which may be the only drawable one."""
    like = smallest_like(failure.fault, verdicts) or failure
    return failure._replace(case=like.case, fault=like.fault)

"""What keeps a search from a step of its order of work."""

from collections.abc import Mapping
from typing import TypeAlias

from midway.assignments.search_base.rulebook import Score
from midway.judging.failures import Failure, is_ordinary, smallest_like
from midway.judging.judge import Verdict
from midway.judging.style_run import StyleRun

StyleRuns: TypeAlias = Mapping[str, StyleRun]
Points: TypeAlias = Mapping[str, Mapping[str, float]]  # by style, then by item


def lost_item(score: Score, points: Points, ordinary_only: bool, style_runs: StyleRuns) -> Failure | None:
    """The failure behind the first item that these styles lose; if possible, one that its own cases lose."""
    failures = []
    for style, worth in points.items():
        verdicts = style_runs[style].verdicts
        outcomes = score(
            StyleRun([each for each in verdicts if is_ordinary(each.case) or not ordinary_only], []), worth
        )
        failures += [drawable(failure, verdicts) for key, (_, failure, _) in outcomes.items() if failure and worth[key]]
    return min(failures, key=lambda failure: bool(failure.withheld), default=None)


def drawable(failure: Failure, verdicts: list[Verdict]) -> Failure:
    """What went wrong on a map may be small enough to draw only on an odd case."""
    like = smallest_like(failure.fault, verdicts) or failure
    return failure._replace(case=like.case, fault=like.fault)

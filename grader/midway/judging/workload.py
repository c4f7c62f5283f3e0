"""Refuses a rubric whose cases a right file could not get through within that rubric's limits.

It counts the expansions that the handout's rules need, so the answer is the same on every machine.
"""

import math
from collections import Counter, defaultdict

from midway.base.errors import InputError
from midway.course.rubric import Rubric
from midway.judging.cases import Case
from midway.problems.family import Family

# The time and memory that a right file is allowed. Most of the time goes in the round trip to the referee.
SECONDS_PER_EXPANSION = 35e-6
SECONDS_PER_SEARCH = 100e-6
MB_PER_EXPANSION = 0.002  # of the submission's memory, in one search


class Workload:
    """Adds up the work that the cases need, and raises InputError once it passes a limit.

    `slowness` allows for a machine that many times slower; `max_states` is for one with little memory.
    """

    def __init__(self, rubric: Rubric, slowness: float = 1, max_states: float = math.inf) -> None:
        self._rubric = rubric
        self._slowness = slowness
        self._max_states = max_states
        self._seconds: dict[str, dict[tuple[str, ...], float]] = {style: defaultdict(float) for style in rubric.points}
        self._states: Counter[str] = Counter()

    def add(self, family: Family, case: Case, expansions: float) -> None:
        limits, seconds = self._rubric.limits, self._seconds[case.style]
        if family.group in ("random", "traps"):  # the others have time of their own
            seconds[family.settings] += (SECONDS_PER_SEARCH + expansions * SECONDS_PER_EXPANSION) * self._slowness
        self._states[case.style] += case.states
        if sum(seconds.values()) > limits["style_seconds"]:
            trouble = f"under {case.style}, a right file could need more than limits.style_seconds"
            raise self._refusal(f"{trouble} = {limits['style_seconds']:g}", max(seconds, key=seconds.__getitem__), True)
        if expansions * MB_PER_EXPANSION > limits["memory_mb"]:
            trouble = f"on {case.recipe}, a right file could need more than limits.memory_mb"
            raise self._refusal(f"{trouble} = {limits['memory_mb']:g}", family.settings, True)
        if self._states[case.style] > self._max_states:
            trouble = f"its cases have more than the {self._max_states:,} states that fit in Gradescope's memory"
            raise self._refusal(trouble, max(seconds, key=seconds.__getitem__), False)

    def _refusal(self, trouble: str, settings: tuple[str, ...], can_raise: bool) -> InputError:
        sizes = ", ".join(f"cases.{key} = {self._rubric.cases[key]}" for key in settings)
        remedy = "Raise that limit, or lower" if can_raise else "Lower"
        return InputError(f"the rubric asks too much: {trouble}. {remedy} one of: {sizes}")

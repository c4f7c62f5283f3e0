"""The late rule: what it takes off, and its wording. The handout, `midway class` and Gradescope all use it."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from midway.base.text import counted, number

MINUTES_A_DAY = 24 * 60
T = TypeVar("T")


class LateRule(NamedTuple):
    """The rubric's [late] table."""

    percent_per_day: float
    grace_minutes: int
    max_days: float  # infinite if there is no limit
    best_attempt: bool
    by_site: bool

    @property
    def has_penalty(self) -> bool:
        return bool(self.percent_per_day) or self.max_days < math.inf

    @property
    def deducts(self) -> bool:
        """Whether midway takes anything off, and so needs to know the days."""
        return self.has_penalty and not self.by_site

    def attempt_that_counts(self, attempts: Sequence[T], points: Callable[[T], float]) -> T:
        """Picks the latest attempt, or the best if the rule says so. They come latest first; the later wins a tie."""
        return max(attempts, key=points) if self.best_attempt else attempts[0]

    def days(self, minutes_late: int) -> int:
        """Returns the days late, rounded up: 0 within the grace period, and otherwise counted from the due time."""
        return 0 if minutes_late <= self.grace_minutes else math.ceil(minutes_late / MINUTES_A_DAY)

    def after_penalty(self, points: float, days: int) -> tuple[float, tuple[str, ...]]:
        """Returns the points left after the late penalty, and a sentence for the student if there is a penalty."""
        if not (days and self.deducts and points):
            return points, ()
        if days > self.max_days:
            penalty, rate = points, f"past the limit of {counted(self.max_days, 'day')}"
        elif self.percent_per_day:
            penalty = min(points, round(points * days * self.percent_per_day / 100, 2))
            rate = f"at {number(self.percent_per_day)}% a day"
        else:
            return points, ()
        return round(points - penalty, 6), (f"{counted(days, 'day')} late, {rate}, takes off {number(penalty)}.",)


def late_sentences(rule: LateRule, has_extra_credit: bool = False) -> list[str]:
    """Returns sentences that tell a student the whole late rule, or none if the rubric has no rule."""
    sentences = []
    if rule.percent_per_day:
        extra = ", extra credit included," if has_extra_credit else ""
        share = "" if rule.by_site else f" of the autograder's score{extra}"
        sentences.append(f"Late work loses {number(rule.percent_per_day)}%{share} for each day or part of a day.")
    if rule.grace_minutes:
        grace = counted(rule.grace_minutes, "minute")
        sentences.append(f"Work up to {grace} late is on time. After that, lateness is counted from the due time.")
    if rule.max_days < math.inf:
        work = f"Work more than {counted(rule.max_days, 'day')} late" if rule.max_days else "Late work"
        sentences.append(f"{work} gets no points{'' if rule.by_site else ' from the autograder'}.")
    if rule.best_attempt:
        penalty = " after its late penalty" if rule.deducts else ""
        sentences.append(f"Of all your hand-ins, the one with the best score{penalty} counts.")
    elif rule.deducts:
        sentences.append("Your latest hand-in counts, even if an earlier one would earn more.")
    if rule.deducts:
        sentences.append("If you send the same code again, the time at which you first sent it counts.")
    if rule.deducts and has_extra_credit:
        sentences.append("The lateness of an entry to the challenge is counted separately.")
    if rule.by_site:
        sentences.append("The course site takes the late penalty off, so your feedback shows the mark before it.")
    return sentences


def by_hand_sentence(rule: LateRule) -> str:
    """How partners and lateness bear on the points that are given by hand."""
    lateness = "the course site's late penalty may cut them" if rule.by_site else "lateness does not cut them"
    return f"Points given by hand are each student's own: partners do not share them, and {lateness}."

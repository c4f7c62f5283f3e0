"""The parts in which one search assignment differs from another: its cases, rules, scoring and advice."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from midway.grading.feedback.advice import Advice
from midway.grading.interface import ItemResult
from midway.judging.cases import Case, parse_case
from midway.judging.conduct import Conduct
from midway.judging.judge import Verdict
from midway.judging.kind import SearchKind
from midway.judging.style_run import StyleRun
from midway.problems.family import Family

Score: TypeAlias = Callable[[StyleRun, Mapping[str, float]], Mapping[str, ItemResult]]  # given one style's points


class Rulebook(NamedTuple):
    kind: SearchKind
    families: tuple[Family, ...]
    conduct: type[Conduct]
    effort: Callable[[Case], float]  # the most expansions that a right search needs
    score: Score
    conduct_items: tuple[str, ...]  # the keys of the items that go by the expansions, whatever is returned
    advice: Advice

    def case(self, style: str, spec: str) -> Case:
        return parse_case(self.kind, self.families, style, spec)


class StyleStakes(NamedTuple):
    """What one style can still earn, so that cases which cannot change it are skipped."""

    rulebook: Rulebook
    points: Mapping[str, float]

    def items_left(self, verdicts: list[Verdict]) -> set[str]:
        results = self.rulebook.score(StyleRun(verdicts, []), self.points)
        return {key for key, each in results.items() if self.points[key] and (each.is_small_slip or not each.failure)}

    def conduct_is_left(self, verdicts: list[Verdict]) -> bool:
        return not self.items_left(verdicts).isdisjoint(self.rulebook.conduct_items)

    def is_all_lost_and_drawn(self, verdicts: list[Verdict]) -> bool:
        """Whether more cases could change neither the score nor the chance of an example to draw."""
        results = self.rulebook.score(StyleRun(verdicts, []), self.points)
        return all(
            each.failure and each.failure.case.drawable and not each.is_small_slip
            for key, each in results.items()
            if self.points[key]
        )

"""The parts in which one search assignment differs from another: its cases, rules, scoring and advice."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from midway.grading.feedback.advice import Advice
from midway.grading.interface import ItemResult
from midway.judging.cases import Case, parse_case
from midway.judging.conduct import Conduct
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

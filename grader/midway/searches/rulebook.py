"""What one assignment on search has of its own."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from midway.assignment import ItemResult
from midway.families.family import Family
from midway.feedback.advice import Advice
from midway.judging.cases import Case, parse_case
from midway.judging.conduct import Conduct
from midway.judging.kind import SearchKind
from midway.judging.trial import Trial

Score: TypeAlias = Callable[[Trial, Mapping[str, float]], Mapping[str, ItemResult]]  # given one style's points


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

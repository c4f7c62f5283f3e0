"""An entry's result, as one record, and the points that a rubric gives for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import geometric_mean

from midway.course.rubric import Rubric
from midway.grading.feedback.record import Finding

# Each tier above "valid" is a share of one-way A*'s ratio on the same instances, so it holds under any seed.
TIERS = {
    "valid": ("a valid entry", float("inf")),
    "ahead": ("an entry ahead of A*", 0.9),  # by more than running it backward can give by chance
    "near": ("an entry near the model one", 0.72),
}


@dataclass
class Tally:
    """The sums over one family's instances."""

    expansions: int | None  # None if the entry did not answer them all
    floor: int
    astar: int


@dataclass
class Result:
    families: dict[str, Tally]
    finding: Finding | None = None  # why it is not valid
    replay: str = ""
    states: int = 0  # of the replay's case

    @property
    def valid(self) -> bool:
        return self.finding is None

    @property
    def ratio(self) -> float | None:
        return self._mean(tally.expansions or 0 for tally in self.families.values()) if self.valid else None

    @property
    def astar_ratio(self) -> float:
        return self._mean(tally.astar for tally in self.families.values())

    def _mean(self, counts: Iterable[int]) -> float:
        return geometric_mean(count / tally.floor for count, tally in zip(counts, self.families.values(), strict=True))

    def tiers(self) -> list[str]:
        ratio = self.ratio
        return [key for key, (_, share) in TIERS.items() if ratio is not None and ratio <= share * self.astar_ratio]

    def points(self, rubric: Rubric) -> float:
        return round(sum(rubric.challenge[key] for key in self.tiers()), 6)


def points_on_offer(rubric: Rubric) -> float:
    return round(sum(rubric.challenge.get(key, 0) for key in TIERS), 6)

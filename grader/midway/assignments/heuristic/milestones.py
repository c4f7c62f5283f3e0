"""The order of work: a sound estimate for each puzzle, and then a strong one."""

from collections.abc import Mapping
from functools import partial

from midway.assignments.heuristic.checking import Check
from midway.assignments.heuristic.scoring import EstimateFailure, score
from midway.course.rubric import Rubric
from midway.grading.interface import Milestone

SOUND = {
    "tiles": "Write a first `tiles`, such as the number of tiles that are out of place. The blank is no tile.",
    "errands": "Write a first `errands`, such as the number of stops that are left.",
}
STRONG = {
    "tiles": "Make `tiles` larger while it stays consistent, a tier at a time.",
    "errands": "Make `errands` larger while it stays consistent, a tier at a time.",
}


def milestones(rubric: Rubric) -> tuple[Milestone, ...]:
    sound, strong = [], []
    for function, points in rubric.points.items():
        tiers = [key for key, worth in points.items() if worth and key.startswith("tier")]
        if any(points.values()):
            obstacle = partial(first_lost, function, ["consistent" if tiers or points["consistent"] else "basics"])
            sound.append(Milestone(f"A sound estimate for {function}", SOUND[function], "A sound estimate", obstacle))
        if tiers:
            obstacle = partial(first_lost, function, tiers)
            strong.append(Milestone(f"A strong estimate for {function}", STRONG[function], "Saving search", obstacle))
    return (*sound, *strong)


def first_lost(function: str, keys: list[str], checks: Mapping[str, Check]) -> EstimateFailure | None:
    outcomes = score(checks[function])
    return next(filter(None, (outcomes[key][1] for key in keys)), None)

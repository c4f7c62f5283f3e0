"""The challenge's leaderboard, which names nobody."""

import hmac
from typing import NamedTuple

from midway.assignments.challenge.result import Result
from midway.instructor.classroom.grader import Grader
from midway.instructor.classroom.marks.final import Mark


class Place(NamedTuple):
    rank: int
    alias: str
    result: Result


def alias_of(mark: Mark, seed: int) -> str:
    """Returns a student's leaderboard alias. It is keyed by the secret seed, so nobody can work out a classmate's."""
    return "entry-" + hmac.digest(str(seed).encode(), ascii(mark.person.identity.key).encode(), "sha256").hex()[:8]


def places(marks: list[Mark], grader: Grader, seed: int) -> list[Place]:
    """Ranks the valid entries. Equal ratios share a rank and are ordered by alias, which reveals nothing."""
    results = {mark: grader.results.get(mark.assessed.extra.file) for mark in marks if mark.assessed.extra}
    entries = [(each.ratio, alias_of(mark, seed), each) for mark, each in results.items() if each and each.ratio]
    ranked: list[Place] = []
    for at, (ratio, alias, result) in enumerate(sorted(entries, key=lambda entry: entry[:2]), 1):
        is_tied = bool(ranked) and ranked[-1].result.ratio == ratio
        ranked.append(Place(ranked[-1].rank if is_tied else at, alias, result))
    return ranked


def leaderboard_rows(marks: list[Mark], grader: Grader, seed: int) -> list[list[str]]:
    """Returns the table, with a header and a row of one-way A* for comparison, or [] if no entry is valid."""
    ranked = places(marks, grader, seed)
    if not ranked:
        return []
    families = ranked[0].result.families

    def row(rank: str, name: str, ratio: float | None, counts: list[int | None]) -> list[str]:
        ratios = [ratio, *((count or 0) / tally.floor for count, tally in zip(counts, families.values(), strict=True))]
        return [rank, name, *(f"{each:.3f}" for each in ratios)]

    rows = [row(str(rank), alias, r.ratio, [t.expansions for t in r.families.values()]) for rank, alias, r in ranked]
    baseline = row("", "one-way A*", ranked[0].result.astar_ratio, [tally.astar for tally in families.values()])
    return [["rank", "entry", "ratio", *families], *rows, baseline]

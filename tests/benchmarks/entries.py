"""The challenge's test entries under several seeds."""

import statistics

from midway.assignments import load_assignment
from midway.assignments.challenge.contest import build_contest
from midway.assignments.challenge.entry import judge_entry
from support import ROOT, SOLUTION

SEEDS = range(1, 5)
ENTRIES = {
    "The handout's astar": SOLUTION,
    "One-way A*": ROOT / "tests/entries/astar.py",
    "MM": ROOT / "tests/entries/mm.py",
    "NBS": ROOT / "tests/entries/nbs.py",
    "BAE*": ROOT / "tests/entries/bae.py",
    "The model entry": ROOT / "solution/challenge.py",
}


def ratios():
    """Each family's ratio and the whole one, as means over the seeds; and the range of the share of A*'s."""
    results = {name: [] for name in ENTRIES}
    for seed in SEEDS:
        contest = build_contest(load_assignment(), seed)
        for name, path in ENTRIES.items():
            results[name].append(judge_entry(path.read_bytes(), contest, "kernel"))
    for name, found in results.items():
        row = {"Entry": name}
        for family in found[0].families:
            row[family] = (
                f"{statistics.mean(r.families[family].expansions / r.families[family].floor for r in found):.2f}"
            )
        shares = [result.ratio / result.astar_ratio for result in found]
        row["Ratio"] = f"{statistics.mean(result.ratio for result in found):.2f}"
        yield row | {"Share of A*'s, by seed": " ".join(f"{share:.2f}" for share in shares)}

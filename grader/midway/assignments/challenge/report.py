"""An entry's result as text, as JSON, and as part of Gradescope's results.json."""

from textwrap import indent
from typing import Any

from tabulate import tabulate

from midway.assignments.challenge.result import TIERS, Result, points_on_offer
from midway.assignments.challenge.wording import PAGE
from midway.base.text import number
from midway.course.rubric import Rubric
from midway.grading.feedback.report import finding_text


def report(result: Result, rubric: Rubric) -> str:
    rows: list[list[object]] = [
        [name, t.expansions, t.floor, t.expansions and t.expansions / t.floor, t.astar, t.astar / t.floor]
        for name, t in result.families.items()
    ]
    rows.append(["geometric mean", None, None, result.ratio, None, result.astar_ratio])
    headings = ["Family", "Expansions", "Floor", "Ratio", "One-way A*", "Its ratio"]
    parts = [tabulate(rows, headings, floatfmt=".3f", missingval="-")]
    if result.finding:
        text = finding_text(result.finding, result.replay, PAGE)
        parts.append(f"{result.finding.title}\n{indent(text, '  ')}")
    return "\n\n".join([*parts, summary(result, rubric)])


def summary(result: Result, rubric: Rubric) -> str:
    if result.ratio is None:
        words = "The entry is not valid, so it has no ratio."
    else:
        tier = TIERS[result.tiers()[-1]][0]
        words = f"Ratio: {result.ratio:.3f}, where one-way A* has {result.astar_ratio:.3f}. That is {tier}."
        if higher := [each for key, each in TIERS.items() if key not in result.tiers()]:
            tier, share = higher[0]
            words += f" Below {share * result.astar_ratio:.3f} it would be {tier}."
    if offer := points_on_offer(rubric):
        words += f" Extra credit: {number(result.points(rubric))} of {number(offer)}."
    return words


def result_json(result: Result, rubric: Rubric) -> dict[str, Any]:
    data: dict[str, Any] = {
        "valid": result.valid,
        "ratio": result.ratio,
        "families": {name: vars(tally) for name, tally in result.families.items()},
        "astar_ratio": result.astar_ratio,
        "points": result.points(rubric),
    }
    if result.finding:
        data |= {"reason": result.finding.title, "replay": result.replay, "states": result.states}
    return data


def add_to_gradescope(results: dict[str, Any], result: Result, rubric: Rubric) -> None:
    """Adds the challenge to Gradescope's results, as a test whose maximum is 0 so that its points are extra."""
    points = result.points(rubric) if results.get("tests") else 0  # as in a class, no assignment means no credit
    test = {
        "name": "The challenge (optional)",
        "score": points,
        "max_score": 0,
        "status": "passed" if result.valid else "failed",
        "output": report(result, rubric),
        "output_format": "text",
        "visibility": "visible",
    }
    results["tests"] = [*results.get("tests", []), test]
    results["score"] = round(results["score"] + points, 6)
    if result.ratio is not None:
        results["leaderboard"] = [{"name": "Ratio", "value": round(result.ratio, 4), "order": "asc"}]

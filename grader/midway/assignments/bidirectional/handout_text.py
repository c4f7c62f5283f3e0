"""The handout text that describes scoring.py. It mentions only the items that the rubric gives points for."""

from textwrap import fill

from midway.assignments.bidirectional.long import MARGIN
from midway.assignments.search_base.handout_text import WIDTH, limits_block, odd_cases
from midway.course.rubric import Rubric

SINGLE_FRONT = (
    "A search that overlaps, passes over a smaller value or goes on after the rules stop is **one-way**, and earns "
    "{earnings}, if on most public cases one front's expansions alone prove the answer, or if on the largest map one "
    "front makes under a tenth of the expansions before the fronts meet."
)
PROOF = (
    "{names} must hold on every case, and go by your expansions alone: it makes no difference whether the search then "
    "returns, crashes or hangs. On 19 in 20 public cases, the expansions must also prove an answer."
)


def handout_text(rubric: Rubric) -> dict[str, str]:
    graded = {key for points in rubric.points.values() for key, worth in points.items() if worth}
    opening = (
        f"Each item is all or nothing under each style{', odd cases apart' * ('traps' in graded)}. "
        "The **public** cases are maps and boards that are the same for everybody. The others are maps and boards "
        "from your instructor's secret seed, small **trap graphs** that bring out particular mistakes, and "
        f"**long cases**: {long_cases(rubric)}."
    )
    bullets = [fill(f"- {words}", WIDTH, subsequent_indent="  ") for words in item_sentences(rubric, graded)]
    conduct = [name for key, name in (("meets", "no overlap"), ("order", "the order")) if key in graded]
    closing = [PROOF.format(names=" and ".join(conduct).capitalize())] if conduct else []
    if graded != {"paths"}:
        closing.append(SINGLE_FRONT.format(earnings="only legal paths" if "paths" in graded else "nothing"))
    paragraphs = [fill(opening, WIDTH), "\n".join(bullets), fill(" ".join(closing), WIDTH)]
    return {"items": "\n\n".join(filter(None, paragraphs)), "limits": limits_block(rubric)}


def item_sentences(rubric: Rubric, graded: set[str]) -> list[str]:
    sentences = []
    if graded & {"paths", "random"}:
        sentences.append(f"**Maps and boards**: these are {maps_and_boards(rubric)}.")
    if "traps" in graded:
        sentences.append(f"**Trap graphs**: that item counts every case but the public ones. {odd_cases(rubric)}")
    if "meets" in graded:
        sentences.append("**No overlap**: no state is expanded by both fronts, or by a front that has not reached it.")
    if "order" in graded:
        sentences.append(
            "**The order**: you follow [Choosing the front](#choosing-the-front), pop without expanding only where the "
            "rules say so, and keep within the effort bound if there is a path."
        )
    return sentences


def maps_and_boards(rubric: Rubric) -> str:
    has_traps = [bool(points["traps"]) for points in rubric.points.values() if any(points.values())]
    if all(has_traps):
        return "the public ones"
    if any(has_traps):
        return "the public ones and, under a style with no points for trap graphs, the secret ones too"
    return "both the public and the secret ones"


def long_cases(rubric: Rubric) -> str:
    turns, routes = (rubric.cases[key] + MARGIN for key in ("long_turns", "long_candidates"))
    chain = f"a chain of {max(turns, rubric.cases['corridor_steps']):,} steps, too long for recursion"
    cases = [chain, f"roots with {turns:,} neighbours"]
    if any(worth for style in ("cost", "astar") for worth in rubric.points[style].values()):
        cases.append(f"{routes:,} poor candidates before the best")
    return "; ".join(cases)

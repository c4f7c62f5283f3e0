"""The class's index, and what its pages share. Each is self-contained."""

import statistics
from collections import Counter

from midway.classroom.grader import Grader
from midway.classroom.marks.final import Mark
from midway.classroom.reports.bulletin import Bulletin
from midway.classroom.reports.mistakes import common_mistakes
from midway.feedback.report import case_tally
from midway.rubric import Rubric
from midway.text import number
from midway.web.rendering import environment, rendered

BANDS = 10

PAGES = environment(__file__)
PAGES.filters.update(tally=case_tally)


def render(template: str, **values: object) -> bytes:
    return rendered(PAGES, template, **values)


def index_page(
    links: dict[Mark, str], rubric: Rubric, bulletin: Bulletin, grader: Grader, has_leaderboard: bool
) -> bytes:
    """`links` has the path of each student's feedback."""
    marks = list(links)
    scores = [mark.score for mark in marks if mark.score is not None]
    return render(
        "index.html",
        links=links,
        rubric=rubric,
        bulletin=bulletin,
        has_leaderboard=has_leaderboard,
        scores=scores,
        mean=statistics.mean(scores or [0]),
        median=statistics.median(scores or [0]),
        histogram=histogram(scores, rubric.total),
        mistakes=common_mistakes(marks, grader),
        late=sum(bool(mark.lateness.late) for mark in marks),
        looks=[(mark, reason) for mark in marks if (reason := reason_to_look(mark))],
    )


def histogram(scores: list[float], total: float) -> list[tuple[str, int]]:
    """Tenths of the total, with full marks on their own."""
    counts = Counter(min(BANDS, int(round(score / total * BANDS, 6))) for score in scores)
    labels = [f"{number(total * band / BANDS)}+" for band in range(BANDS)] + [number(total)]
    return [(label, counts[band]) for band, label in enumerate(labels)]


def reason_to_look(mark: Mark) -> str:
    """For a mark that raises no question."""
    work = mark.work
    if mark.score is None or work.auto is None or mark.ruling.score or mark.ruling.file:
        return ""
    zero = [f"scored 0: {', '.join(work.auto.mistakes)}"] if work.auto.score == 0 else []
    return "; ".join(zero + work.notes)

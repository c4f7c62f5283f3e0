"""Renders the class's index, and holds what the class's pages share. Each page is self-contained."""

import statistics
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from midway.base.text import number
from midway.course.rubric import Rubric
from midway.grading.feedback.report import case_tally
from midway.instructor.classroom.folder.store import Store
from midway.instructor.classroom.marks.changes import Result
from midway.instructor.classroom.marks.final import AWAITING, Mark
from midway.instructor.classroom.reports.mistakes import CommonMistake
from midway.instructor.classroom.reports.right_to_left import for_page
from midway.instructor.classroom.reports.summary import Summary
from midway.pictures.web.rendering import environment, rendered

BANDS = 10
FAILURE_PAGE = "failure-"  # how the names of the pages of midway explain begin

PAGES = environment(__file__)
PAGES.filters.update(tally=case_tally, sentence=for_page)


def render(template: str, **values: object) -> bytes:
    return rendered(PAGES, template, **values)


def index_page(
    links: dict[Mark, str], rubric: Rubric, summary: Summary, mistakes: list[CommonMistake], has_leaderboard: bool
) -> bytes:
    """Renders index.html. `links` has the path of each student's feedback page."""
    marks = list(links)
    scores = [mark.score for mark in marks if mark.score is not None]
    return render(
        "index.html",
        links=links,
        rubric=rubric,
        summary=summary,
        has_leaderboard=has_leaderboard,
        scores=scores,
        mean=statistics.mean(scores or [0]),
        median=statistics.median(scores or [0]),
        bands=histogram(scores, rubric.total),
        mistakes=mistakes,
        late=sum(bool(mark.lateness.late) for mark in marks),
        untimed=sum(mark.lateness.late is None for mark in marks if mark.person.submitters),
        awaiting=sum(mark.status == AWAITING for mark in marks),
        looks=[(mark, reason) for mark in marks if (reason := reason_to_look(mark))],
    )


def write_explained(store: Store, records: list[Result]) -> None:
    """Writes explained.html, which lists the pages that `midway explain` has made.

    The index links to it, and that command keeps it up to date.
    """
    pages = defaultdict(list)
    for name in store.ledger.written:
        if (path := PurePosixPath(name)).name.startswith(FAILURE_PAGE):
            pages[str(path.parent)].append(name)
    students = [(record.identity.label, pages[record.folder]) for record in records if record.folder in pages]
    store.write("explained.html", render("explained.html", students=students))


def histogram(scores: list[float], total: float) -> list[tuple[str, int]]:
    """Returns a label and a count of scores for each tenth of the total, and for full marks on their own."""
    counts = Counter(min(BANDS, int(round(score / total * BANDS, 6))) for score in scores)
    labels = [f"{number(total * band / BANDS)}+" for band in range(BANDS)] + [number(total)]
    return [(label, counts[band]) for band, label in enumerate(labels)]


def reason_to_look(mark: Mark) -> str:
    """Returns why a mark may deserve the instructor's look although it raises no question, or else ""."""
    work = mark.work
    if mark.earned is None or work.auto is None or mark.decided.score or mark.decided.file:
        return ""
    zero = [f"scored 0: {', '.join(work.auto.mistakes)}"] if work.auto.score == 0 else []
    return "; ".join(zero + work.notes)

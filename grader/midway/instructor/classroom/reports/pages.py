"""Renders the class's pages. Each is self-contained."""

from midway.grading.feedback.report import case_tally
from midway.instructor.classroom.reports.right_to_left import for_page
from midway.pictures.web.rendering import environment, rendered

FAILURE_PAGE = "failure-"  # how the names of the pages of midway explain begin

PAGES = environment(__file__)
PAGES.filters.update(tally=case_tally, sentence=for_page)
PAGES.globals.update(is_desk=False)


def render(template: str, **values: object) -> bytes:
    return rendered(PAGES, template, **values)

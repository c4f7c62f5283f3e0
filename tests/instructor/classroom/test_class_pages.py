"""What the class's pages show, and what they must not."""

import re

import pytest

from browsing import follow, wait_for_player
from classes import FULL, PART, ZERO
from support import midway, wrong

HEBREW, ARABIC, CHINESE = "שרה לוי", "ليلى حسن", "王小明"


@pytest.mark.parametrize(
    ("codes", "bands"),
    [
        ([PART], []),
        ([PART, FULL], []),
        ([ZERO, *[FULL] * 5], []),
        ([ZERO, PART, PART, *[FULL] * 4], [("3", "under 50"), ("4", "50")]),
    ],
)
def test_no_bar_of_the_lecture_is_one_students(course, codes, bands):
    course({f"s{at}.py": code for at, code in enumerate(codes)})
    assert re.findall(r"<b>(\d+)</b><div[^>]*></div>([\w +]+)", course.page("lecture.html")) == bands


def test_names_in_other_scripts(course):
    course({"ann.py": FULL})
    rows = course({f"{name}/bidirectional.py": PART for name in (HEBREW, ARABIC, CHINESE)})
    assert f"\u2068{HEBREW}\u2069: from no mark to 32; a new file." in course.changes()
    assert f"<bdi>{ARABIC}</bdi>: from no mark to 32" in course.page("index.html")
    assert rows[CHINESE]["folder"].startswith(f"students/{CHINESE}-")
    assert all(name in course.page(f"{row['folder']}/feedback.html") for name, row in rows.items())
    assert course() == rows and "not as midway wrote it" not in course.printed


def test_the_lecture_the_replays_and_the_order_in_a_browser(real_course, page):
    course = real_course
    rude = b"def search(solver):\n    print('Zebedee')\n    raise type('Zebedee', (Exception,), {})('Zebedee')\n"
    course({"Quill/bidirectional.py": wrong("first_touch").read_bytes(), "Zebedee/bidirectional.py": rude})
    lecture = course.page("lecture.html")
    assert "<svg" in lecture and not re.search("Quill|Zebedee|def search|students/|\\d students?", lecture)

    midway("explain", course.out, "Quill")
    page.goto((course.out / "index.html").as_uri())
    page.click("#by-score button")
    follow(page, page.get_by_role("link", name="Replays of failures"))
    follow(page, page.get_by_role("link", name="failure 1", exact=True))
    wait_for_player(page)
    assert re.search(r"Quill lost \d+ of 50 points", page.inner_text("body"))
    page.go_back()
    page.go_back()
    assert page.locator("#students .who").all_inner_texts() == ["Zebedee", "Quill"]

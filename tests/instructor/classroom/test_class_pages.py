"""What the class's pages show, and what they must not."""

import re

import pytest

from classes import FULL, PART, ZERO
from support import wrong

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


@pytest.mark.parametrize(
    ("code", "is_said"), [(wrong("no_path_crashes").read_bytes(), True), (PART, False)], ids=["no path", "other"]
)
def test_the_lecture_says_when_an_example_has_no_path(real_course, code, is_said):
    real_course({"ann.py": code})
    assert ("There is no path here. After" in real_course.page("lecture.html")) == is_said


def test_the_lecture_has_a_screen_for_each_mistake_that_can_be_drawn(real_course, page):
    rude = b"def search(solver):\n    print('Zebedee')\n    raise type('Zebedee', (Exception,), {})('Zebedee')\n"
    real_course({"Quill.py": wrong("takes_turns").read_bytes(), "Zebedee.py": rude, "Xu.py": b"import numpy"})
    assert not re.search("Quill|Zebedee|def search|students/|\\d students?|not load", real_course.page("lecture.html"))
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto((real_course.out / "lecture.html").as_uri())
    screens = page.locator(".mistake")
    assert screens.count() == 2
    for screen in screens.all():
        assert screen.locator("svg").is_visible() and screen.evaluate("each => each.scrollHeight") == 720
        assert screen.evaluate("each => parseFloat(getComputedStyle(each).fontSize)") >= 28
    text = page.locator(".mistake", has_text="smaller value was not").inner_text()
    assert re.search(r"The rule. Each turn, take the front.*What happened. Expansion \d+ took", text, re.S)

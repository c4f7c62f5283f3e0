"""The quiz on each student's own code, from the command to the ticks at the desk."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from browsing import follow
from classes import FULL, ZERO, Course
from desks import desk
from support import SUBMISSIONS, midway, wrong

MARKUP = "<img src=x onerror=alert(1)>"
NOTED = f'"""Secret docstring."""\nNOTE = "{MARKUP}"  # secret comment\n'.encode() + FULL
PADDING = "".join(f"PADDING_{at} = {at}\n" for at in range(120)).encode()
FILES = {
    "ann_1_901_bidirectional.py": NOTED,
    "bo_2_902_bidirectional.py": NOTED,
    "cy_3_903_bidirectional.py": wrong("last_meeting").read_bytes(),
    "di_4_904_bidirectional.py": b"import numpy_that_is_absent\n" + FULL,
    "ed_5_905_bidirectional.py": (SUBMISSIONS / "right" / "random_ties.py").read_bytes(),
    "flo_6_906_bidirectional.py": PADDING + FULL,
    "gus_7_907_bidirectional.py": ZERO,
    "hal_8_908_bidirectional.py": (SUBMISSIONS / "right" / "java_strategy_classes.py").read_bytes(),
}
GENERAL = {"4": "does not load", "5": "acts by chance", "6": "is too long for a sheet", "7": "has no work in it"}


def quiz(course, *options, out="quiz", **expected):
    return midway("quiz", "--class", course.out, "--out", course.folder / out, *options, **expected)


def key(course, out="quiz"):
    return {entry["id"]: entry for entry in json.loads((course.folder / out / "key.json").read_text())}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("asked"), is_real=True)
    course(FILES, *course.rubric("[by_hand]\nquiz = 6"))
    course.printed = quiz(course, "--seed", 1).stdout
    return course


@pytest.fixture
def course(asked, real_course):
    shutil.copytree(asked.folder, real_course.folder, dirs_exist_ok=True)
    return real_course


def test_everybody_has_five_questions_and_the_run_says_whose_are_general(asked):
    entries = key(asked)
    assert {id: entry["general"] for id, entry in entries.items() if entry["general"]} == {
        id: f"their file {why}" for id, why in GENERAL.items()
    }
    for id, why in GENERAL.items():
        assert re.search(rf"because their file {why}:\n  {entries[id]['name']}", asked.printed)
    assert "4 of 8 students have a sheet on their own code" in asked.printed
    assert [len(entry["questions"]) for entry in entries.values()] == [5] * 8
    assert all(each["text"] and each["answer"] for entry in entries.values() for each in entry["questions"])
    assert entries["1"]["questions"] != entries["2"]["questions"]


def test_a_sheet_has_the_code_as_text_and_no_comment_or_answer(asked, page):
    page.goto((asked.folder / "quiz" / "sheets.html").as_uri())
    sheet = page.locator("section").first
    lines = dict(
        sheet.locator(".lines div").evaluate_all("all => all.map(row => [...row.children].map(c => c.textContent))")
    )
    assert lines["2"] == f'NOTE = "{MARKUP}"' and page.locator("img").count() == 0
    assert all(NOTED.decode().split("\n")[int(at) - 1].startswith(text) for at, text in lines.items())
    words = page.inner_text("body")
    assert "ecret" not in words and "<code>" not in words and "`" not in words and "seed" not in page.content()
    assert key(asked)["1"]["questions"][0]["answer"] not in words
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2 * len(FILES)


@pytest.mark.parametrize("name", ["sheets.html", "key.html"])
def test_the_pages_fit_a_phone(asked, page, name):
    page.set_viewport_size({"width": 360, "height": 720})
    page.goto((asked.folder / "quiz" / name).as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.sweep
def test_the_same_seed_gives_the_same_sheets_in_a_new_folder(asked, real_course):
    real_course({name: FILES[name] for name in list(FILES)[1:3]})
    quiz(real_course, "--seed", 1)
    assert key(real_course) == {id: key(asked)[id] for id in "23"}
    quiz(real_course, "--seed", 2, out="other")
    assert key(real_course, "other")["2"]["questions"] != key(asked)["2"]["questions"]


@pytest.mark.sweep
def test_printed_sheets_stay_and_a_newcomer_comes_last(course):
    before, earlier = contents(course.folder / "quiz"), key(course)
    quiz(course)
    assert contents(course.folder / "quiz") == before
    assert "may have been printed" in quiz(course, "--seed", 2, status=2).stderr
    assert "may have been printed" in midway("quiz", "--count", 9, "--out", course.folder / "quiz", status=2).stderr
    assert contents(course.folder / "quiz") == before

    course({"abe_9_909_bidirectional.py": FULL, "di_4_910_bidirectional.py": FULL})
    printed = quiz(course).stdout
    assert "though another file counts now:\n  di" in printed and "at the end of the file:\n  abe" in printed
    assert list(key(course).values())[:-1] == list(earlier.values()) and list(key(course))[-1] == "9"

    course.write("quiz/key.json", "[]")
    assert "key.json is not as midway wrote it" in quiz(course, status=2).stderr


@pytest.mark.sweep
def test_a_student_who_is_only_in_the_gradebook_is_named_until_they_have_a_mark(real_course):
    real_course({"leeann_6_900_bidirectional.py": FULL}, *real_course.canvas())
    assert re.search("only in the gradebook.*\n  Chen, Bo.*\n  Díaz, Cy.*\n  Egan, Di", quiz(real_course).stdout)
    real_course.decide("4", "score", "0")
    quiz(real_course)
    assert key(real_course)["4"]["general"] == "no file of theirs was graded" and list(key(real_course)) == ["6", "4"]


def test_a_folder_that_is_no_class_is_refused(real_course):
    real_course.out.mkdir()
    assert "midway class" in quiz(real_course, status=2).stderr
    assert not (real_course.folder / "quiz").exists()


def test_ticks_at_the_desk_become_points_by_hand(course, page):
    def visit(name):
        page.goto(address + "class")
        follow(page, page.get_by_role("link", name=name, exact=True).first)

    def save():
        follow(page, page.get_by_role("button", name="Save", exact=True).first)

    ticks, points = page.locator("[name=tick]"), page.get_by_label("quiz", exact=True)
    with desk(course.out) as address:
        visit("ann")
        expect(page.locator(".quiz b")).to_have_text([each["answer"] for each in key(course)["1"]["questions"]])
        for at in (0, 2, 4):
            ticks.nth(at).check()
        expect(points).to_have_value("3.6")
        save()
        ticks.nth(0).uncheck()  # the same points, for another answer
        ticks.nth(1).check()
        save()
        visit("ann")
        assert [tick.is_checked() for tick in ticks.all()] == [False, True, True, False, True]
        follow(page, page.get_by_role("button", name="Undo quiz").first)
        assert [tick.is_checked() for tick in ticks.all()] == [True, False, True, False, True]

        points.fill("")
        save()
        follow(page, page.get_by_role("button", name="Undo quiz").first)
        assert [tick.is_checked() for tick in ticks.all()] == [True, False, True, False, True]

        visit("bo")
        ticks.nth(0).check()
        points.fill("2")
        save()
        visit("cy")
        save()

    quiz(course, "--seed", 2, out="make-up")
    with desk(course.out) as address:
        visit("cy")
        expect(page.locator(".quiz summary")).to_contain_text(["from make-up", "from quiz"])
        assert page.locator(".quiz[open]").count() == 0
        visit("ann")
        expect(page.locator(".quiz[open] summary")).to_contain_text(key(course)["1"]["sheet"])
    assert [course.rows()[id]["by_hand quiz"] for id in "123"] == ["3.6", "2", ""]
    assert course.rows()["1"]["score"] == "53.6"

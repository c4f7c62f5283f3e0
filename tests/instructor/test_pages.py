"""The class's pages as an instructor and a student use them; and every page on a phone, in the dark and on paper."""

import base64
import re
import shutil

import pytest
from playwright.sync_api import expect

from classes import FULL, Course
from midway.assignments import load_assignment
from midway.grading.feedback.results import results_json
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from support import demo, failed, midway, wrong

PERSIAN, CODER = "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645", "\U0001f469\u200d\U0001f4bb"
REPLAY = r"python demos/replay.py --style \w+ --case graph_S-"
READMES = {
    "1000001": f"{PERSIAN} {CODER}\rsecond line \u202e".encode(),
    "1000002": "Zoë".encode("cp1252"),
    "1000003": "Ann".encode("utf-16-le"),
    "1000004": b"word " * 50_000,
}
LATIN = b"# coding: latin-1\r# caf\xe9\r\n" + FULL
POLICY = (
    "Work in **pairs**. <img src=x onerror=alert(1)> [a](javascript:alert(1)) [b](notes.pdf) ![c](https://a.invalid/c)"
)
PAGES = ["out/index.html", "feedback.html", "player.html", "kit/HANDOUT.html", "quiz/sheets.html", "quiz/key.html"]
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
LEAST_LETTERING = """Math.min(99, ...[...document.querySelectorAll('svg text')].map(
    text => text.getAttribute('font-size') * text.getScreenCTM().a))"""
BRIGHTNESS = "parseInt(getComputedStyle(document.body).backgroundColor.slice(4))"


@pytest.fixture(scope="module")
def site(tmp_path_factory, released):
    """One of each page. feedback.html is a copy that stands alone."""
    course = Course(tmp_path_factory.mktemp("site"), is_real=True)
    people = {
        "zed_1000001": wrong("halves_swapped").read_bytes(),
        "élodie_LATE_1000002": wrong("last_meeting").read_bytes(),
        "øystein_1000003": wrong("last_meeting").read_bytes() + b"\n",
        "fay_1000004": LATIN,
    }
    files = {f"{who}_{at}1_bidirectional.py": code for at, (who, code) in enumerate(people.items(), 1)}
    files |= {f"{who}_{at}2_readme.txt": READMES[who[-7:]] for at, who in enumerate(people, 1)}
    course(files, *course.rubric(f"[course]\npolicy = '{POLICY}'"), "--seed", 1)
    shutil.copy(feedback(course.folder, "1000001"), course.folder)
    replay = [
        "--style",
        "astar",
        "--case",
        "graph_S-A-2_A-B-1_B-C-1_C-D-1_D-G-3",
        "--html",
        course.folder / "player.html",
    ]
    demo("replay.py", *replay)
    midway("quiz", "--count", 3, "--seed", 1, "--out", course.folder / "quiz")
    shutil.unpack_archive(released / "student.zip", course.folder / "kit")
    return course.folder


def feedback(site, id):
    return next(site.glob(f"out/students/*{id}*/feedback.html"))


def test_the_index_orders_students_and_shows_each_mistake(site, page):
    page.goto((site / "out/index.html").as_uri())
    names = page.locator("#students .who")
    expect(names).to_have_text(["élodie", "fay", "øystein", "zed"])
    page.get_by_role("button", name="Mark").click()
    expect(names).to_have_text(["zed", "élodie", "øystein", "fay"])
    page.keyboard.press("Enter")
    expect(names).to_have_text(["fay", "élodie", "øystein", "zed"])
    assert "1 handed in late" in page.inner_text("body")
    commonest = page.locator("#mistake-1")
    expect(commonest).to_contain_text("Made by élodie; øystein.")
    assert commonest.locator("svg").count() == 1 and re.search(REPLAY, commonest.inner_text())


def test_feedback_sent_alone(site, page):
    page.goto((site / "feedback.html").as_uri())
    links = page.locator("a").evaluate_all("links => links.map(link => link.getAttribute('href'))")
    assert all(link.startswith("https:") or page.locator(link).count() for link in links)
    assert page.inner_text(".course strong") == "pairs" and page.locator("img").count() == 0
    assert page.inner_text("#readme + pre") == f"{PERSIAN} {CODER}\nsecond line \\u202e"
    expect(page.locator("#readme + pre")).to_have_css("direction", "rtl")
    assert re.search(REPLAY, page.text_content("body"))
    assert "returned: G ✗" in page.text_content("svg") and "✗ pair 1" in page.text_content("svg")


@pytest.mark.parametrize("id", list(READMES)[1:])
def test_a_readme_that_cannot_be_shown_is_a_download(site, page, id):
    page.goto(feedback(site, id).as_uri())
    with page.expect_download() as download:
        page.get_by_role("link", name="Download readme").click()
    assert download.value.path().read_bytes() == READMES[id] and page.locator("#readme + pre").count() == 0


def test_code_is_shown_as_python_reads_it(site, page):
    page.goto(feedback(site, "1000004").as_uri())
    lines = page.locator(".code span").all_text_contents()
    assert lines[1] == "# café\n" and len(lines) == 2 + FULL.count(b"\n")


def test_gradescope_gets_each_failures_picture(quick, page):
    result = grade_source(wrong("last_meeting").read_bytes(), build_suite(load_assignment(quick[1]), 0), "kernel")
    failures = failed(results_json(result, with_pictures=True))
    assert len(failures) > 1
    for test, plain in zip(failures, failed(results_json(result)), strict=True):
        page.set_content(test["output"])
        assert test["output_format"] == "html" and page.inner_text("pre") == plain["output"]
        assert page.locator("img").first.evaluate("image => image.naturalWidth") > 0
        assert b"best path" in base64.b64decode(page.locator("img").first.get_attribute("src").partition(",")[2])


@pytest.mark.parametrize("name", PAGES)
def test_on_a_phone_in_the_dark_and_on_paper(site, page, name):
    page.set_viewport_size({"width": 360, "height": 720})
    page.emulate_media(color_scheme="dark")
    page.goto((site / name).as_uri())
    page.wait_for_function("() => document.title !== 'Search player'")
    assert page.evaluate(OVERFLOW) == 0 and page.evaluate(LEAST_LETTERING) >= 9.5 and page.evaluate(BRIGHTNESS) < 50
    page.emulate_media(media="print")
    assert page.evaluate(BRIGHTNESS) == 255


def test_ids_stay_whole_and_the_histogram_prints(site, page):
    page.set_viewport_size({"width": 360, "height": 720})
    page.goto((site / "out/index.html").as_uri())
    assert page.locator(".id bdi").first.bounding_box()["height"] < 25
    assert max(page.locator(".bar").evaluate_all("bars => bars.map(bar => bar.clientTop)")) == 120  # borders print


@pytest.mark.parametrize("name", PAGES)
def test_in_firefox(site, firefox, name):
    firefox.open(site / name, 360)
    firefox.wait_for("document.title !== 'Search player'")
    assert firefox.evaluate(OVERFLOW) == 0 and firefox.evaluate(LEAST_LETTERING) >= 9.5
    assert firefox.evaluate(BRIGHTNESS) < 50


def test_the_scripts_in_firefox(site, firefox):
    firefox.open(site / "out/index.html", 1200)
    assert firefox.text("#students").split("\n")[3].startswith("øystein")
    firefox.open(site / "player.html", 1200)
    firefox.wait_for("document.title !== 'Search player'")
    firefox.evaluate("document.querySelector('#speed').focus()")
    firefox.press("ArrowRight")
    assert firefox.text("#position").startswith("expansion 1 (")
    assert firefox.evaluate("document.querySelector('#speed').value") == "2"
    firefox.evaluate("document.querySelector('#meeting').focus()")
    firefox.press(" ")
    assert firefox.text("#meetings") == "meeting 1" and firefox.text("#play-label") == "Play"


def test_a_sheet_is_one_printed_page(site, page):
    page.goto((site / "quiz/sheets.html").as_uri())
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3

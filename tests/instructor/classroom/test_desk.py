"""Whole jobs at the desk, through the real command and a real browser."""

import csv
import io
import re
import shutil
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from browsing import follow, wait_for_player
from classes import CANVAS_EXPORT, FULL, PART, PENALTY, ZERO, Course, scores, table, zipped
from desks import desk
from support import midway, wrong

MARKUP = "<img src=x onerror=alert(1)>"
EXPORT = CANVAS_EXPORT + '"Fox, Ed",8,011,efox,A,,\n"Gray, Flo",9,012,fgray,A,,\n"Hill, Gus",10,013,ghill,A,,\n'
FILES = {
    "leeann_6_900_bidirectional.py": wrong("takes_turns").read_bytes(),
    "leeann_6_901_readme.txt": f"</pre>{MARKUP} With Di Egan.".encode(),
    "chenbo_LATE_4_902_bidirectional.py": FULL,
    "díazcy_5_903_bidirectional.py": PART,
    "díazcy_5_904_fixed.py": FULL,
    "foxed_8_905_bidirectional.py": f"import numpy  # </textarea>{MARKUP}\n".encode() + FULL,
    "grayflo_9_906_bidirectional.py": wrong("takes_turns").read_bytes(),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("graded"), is_real=True)
    course(FILES, *course.rubric(f"{PENALTY}[by_hand]\nstyle = 4"), *course.gradebook(EXPORT.format(*[""] * 4)))
    return course.folder


@pytest.fixture
def course(graded, real_course):
    shutil.copytree(graded, real_course.folder, dirs_exist_ok=True)
    return real_course


@pytest.fixture
def address(course):
    with desk(course.out) as address:
        yield address


def press(page, name, within=None):
    follow(page, (within or page).get_by_role("button", name=name).first)


def key(page, keys):
    with page.expect_navigation():
        page.keyboard.press(keys)


def go(page, name):
    follow(page, page.get_by_role("link", name=name, exact=True).first)


def student(page, address, name):
    page.goto(address + "class")
    go(page, name)


def drop(page, address, *paths):
    page.goto(address + "files")
    page.set_input_files("input[type=file]", paths)
    press(page, "Take in the files")
    expect(page.locator("h1")).to_have_text("Downloads and uploads")


def test_a_class_from_its_questions_to_its_upload(course, page):
    with desk(course.out) as address:
        page.goto(address)
        expect(page.locator(".rivals p")).to_have_text([re.compile("scores 32"), re.compile("scores 50")])
        press(page, "Grade this file", page.locator(".rivals > div").last)
        page.get_by_label("Days late for Chen").fill("two")
        press(page, "Save the days")
        expect(page.locator("#days .error")).to_contain_text("plain number")
        expect(page.get_by_label("Days late for Chen")).to_have_value("two")
        page.get_by_label("Days late for Chen").fill("2")
        press(page, "Save the days")
        press(page, "Give 0 to those")
        press(page, "They are partners")

        go(page, "Repair")
        go(page, "Fox, Ed")
        page.get_by_label("The copy").fill(FULL.decode() + "# mended")
        press(page, "Grade the copy")
        expect(page.locator(".score")).to_have_text("The copy scores 50 / 50")
        page.get_by_label("Points to take off").fill("3")
        press(page, "Accept the copy")

        go(page, "Mistakes")
        page.get_by_label("Gray, Flo").uncheck()
        page.get_by_label("A comment to add").first.fill("Compare the values.")
        page.get_by_label("Points to add").first.fill("1")
        press(page, "Add for those")

        go(page, "Questions")
        go(page, "Start marking")
        for _ in range(6):  # by keyboard alone: the field has the focus
            expect(page.get_by_label("Style")).to_be_focused()
            page.keyboard.type("4")
            key(page, "Control+Enter")
        expect(page.locator("h1")).to_have_text("Questions (0)")

        drop(page, address, course.write("fresh.csv", EXPORT.format("", "", "7", "")))
        expect(page.locator("#left")).to_contain_text("holds 7")
        expect(page.locator("#changes .who")).to_have_count(6)
        assert not (course.out / "gradebook.csv").exists()
        press(page, "Take the upload")
        with page.expect_download() as download:
            page.get_by_role("link", name="gradebook.csv").click()
        cells = {row[1]: row[-1] for row in table(download.value.path())[2:]}
        marks = {"6": 47, "4": 44, "7": 47, "8": 51, "9": 46, "10": 0}
        assert cells == {id: f"{round(mark * 50 / 54, 2):g}" for id, mark in marks.items()}
        drop(page, address, course.folder / "fresh.csv")
        expect(page.get_by_role("button", name="Take the upload")).to_have_count(0)
        expect(page.get_by_role("status")).to_contain_text("older than the last upload")
    assert scores(course.rows()) == {id: str(mark) for id, mark in marks.items()} | {"5": "54"}
    assert [id for id, row in course.rows().items() if row["comment"]] == ["7", "6"]


@pytest.mark.sweep
def test_a_students_page(address, page):
    student(page, address, "Lee, Ann")
    assert page.locator(".code .k").count() and MARKUP in page.inner_text("#readme + pre")
    page.get_by_text("Play this search").click()
    wait_for_player(page.frame_locator("iframe"))
    page.get_by_label("Style").fill("9")
    page.get_by_label("Comment, for").fill(f"{MARKUP}\nSecond line.")
    press(page, "Save")
    expect(page.locator(".row .error")).to_have_text("Style must be from 0 to 4, and is 9.")
    for points, score in (("3", "45 / 54"), ("1", "43 / 54")):
        page.get_by_label("style", exact=True).fill(points)
        key(page, "Enter")
        expect(page.locator(".score")).to_have_text(score)
    page.get_by_label("style", exact=True).press("Tab")
    expect(page.get_by_label("Comment, for")).to_be_focused()
    press(page, "Undo style")
    expect(page.locator(".score")).to_have_text("45 / 54")
    expect(page.locator("#history li")).to_have_count(4)
    key(page, "n")
    page.get_by_label("Add an earlier comment").select_option("Second line.")
    press(page, "Save", page.locator("#marking"))
    expect(page.get_by_label("Comment, for")).to_have_value("Second line.")
    page.get_by_label("Partner").fill("egan di")
    key(page, "Enter")
    expect(page.locator("#marking")).to_contain_text("Shares a hand-in with Egan, Di.")
    assert page.locator("img").count() == 0

    go(page, "The class")
    for heading, first in (("Autograder", "Fox, Ed"), ("Style", "Lee, Ann")):
        page.get_by_role("button", name=heading).click()
        expect(page.locator("#students .who").first).to_have_text(first)


@pytest.mark.sweep
def test_leaving_a_page_asks_first_if_typing_would_be_lost(address, browser):
    page = browser.new_page()
    student(page, address, "Lee, Ann")
    page.get_by_label("Comment, for").click()
    page.keyboard.type("Half a thought")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="The class").click(no_wait_after=True)
    page.locator("h1").click()
    key(page, "p")
    expect(page.locator("h1")).to_contain_text("Gray, Flo")
    student(page, address, "Lee, Ann")
    expect(page.get_by_label("Comment, for")).to_have_value("Half a thought")
    page.close()


def repair(page, address, name, deduction):
    student(page, address, name)
    go(page, "Repair a copy")
    page.get_by_label("The copy").fill(FULL.decode())
    press(page, "Grade the copy")
    page.get_by_label("Points to take off").fill(deduction)
    press(page, "Accept the copy")


@pytest.mark.sweep
def test_a_repairs_deduction_comes_and_goes_with_the_repair(course, address, page):
    midway("decide", course.out, "efox", "add", 1, "--as", "Uma")
    midway("decide", course.out, "efox", "partner", "degan", "--as", "Uma")
    steps, gave, added = page.locator("#steps li"), "The autograder gave {} of 50.", "The instructor added 1."
    repair(page, address, "Fox, Ed", "5")
    expect(steps).to_have_text([gave.format(50), "The repair takes off 5.", added])
    press(page, "Undo file")
    expect(steps).to_have_text([gave.format(0), added])
    for deduction in ("3", "2"):
        repair(page, address, "Fox, Ed", deduction)
        expect(steps).to_have_text([gave.format(50), f"The repair takes off {deduction}.", added])
    press(page, "Undo file")
    expect(steps).to_have_text([gave.format(50), "The repair takes off 3.", added])
    student(page, address, "Egan, Di")
    expect(steps.last).to_have_text("The repair takes off 3.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save their feedback").click()
    told = download.value.path().read_text("utf-8")
    assert "The repair takes off 3." in told and '<pre id="repair">-import numpy  # &lt;/textarea' in told


@pytest.mark.sweep
def test_a_repair_stays_with_the_file_that_it_began_from(course, address, page):
    repair(page, address, "Fox, Ed", "1")
    course({"foxed_LATE_8_970_bidirectional.py": b"import scipy\n" + FULL})
    course.decide("efox", "late_days", 4)
    student(page, address, "Fox, Ed")
    go(page, "Repair a copy")
    expect(page.locator("#subject")).to_have_text("This copy of bidirectional.py is as late as hand-in 1.")
    page.get_by_label("Points to take off").fill("500")
    key(page, "Enter")
    expect(page.locator(".row .error")).to_contain_text("from 0 to 50")
    page.get_by_label("Points to take off").fill("2")
    key(page, "Enter")
    expect(page.locator("#steps li")).to_have_text(["The autograder gave 50 of 50.", "The repair takes off 2."])

    follow(page, page.get_by_role("link", name="bidirectional.py").last)
    go(page, "Repair a copy")
    expect(page.get_by_label("The copy")).to_have_value(re.compile("^import scipy"))
    page.get_by_label("The copy").fill(FULL.decode())
    press(page, "Grade the copy")
    page.get_by_label("Points to take off").fill("2")
    press(page, "Accept the copy")
    expect(page.locator("#steps")).to_contain_text("4 days late")
    press(page, "Undo file")
    expect(page.locator("#steps li")).to_have_count(2)


@pytest.mark.sweep
def test_two_markers_repairs_stand_side_by_side(course, address, page, tmp_path_factory):
    copy = Course(shutil.copytree(course.folder, tmp_path_factory.mktemp("copy") / "c"), is_real=True)
    copy.decide("efox", "file", copy.write("mended.py", PART.decode() + "# Uma's"), marker="Uma")
    repair(page, address, "Fox, Ed", "1")
    drop(page, address, copy.out / "decisions/Uma.jsonl")
    student(page, address, "Fox, Ed")
    expect(page.locator(".rivals p")).to_have_text([re.compile("scores 32"), re.compile("scores 50")])
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    press(page, "As Tam has it")
    expect(page.locator("#steps")).to_contain_text("The repair takes off 1.")


@pytest.mark.sweep
def test_a_copy_that_is_pasted_from_a_later_archive_is_as_late_as_the_archive(course, address, page):
    repair(page, address, "Fox, Ed", "1")
    course({"foxed_LATE_8_970_hw.tar.gz": b"packed"})
    student(page, address, "Fox, Ed")
    expect(page.get_by_role("button", name="Keep the file that counts now")).to_be_visible()
    go(page, "Repair or paste a copy")
    expect(page.locator("#subject")).to_have_text("This copy is as late as hand-in 2.")
    page.get_by_label("The copy").fill(FULL.decode() + "# unpacked")
    press(page, "Grade the copy")
    press(page, "Accept the copy")
    page.get_by_label("Days late, hand-in 2").fill("2")
    key(page, "Enter")
    expect(page.locator("#steps li").last).to_have_text("2 days late, at 10% a day, takes off 10.")
    expect(page.locator("#questions > li")).to_have_count(0)


@pytest.mark.sweep
def test_partners_with_the_same_broken_file_have_one_repair(course, address, page):
    course({"hillgus_10_960_bidirectional.py": FILES["foxed_8_905_bidirectional.py"]})
    course.decide("ghill", "partner", "efox")
    repair(page, address, "Fox, Ed", "10")
    page.goto(address + "repair")
    expect(page.locator("h3")).to_have_count(0)
    student(page, address, "Hill, Gus")
    go(page, "bidirectional.py")
    go(page, "Repair a copy")
    expect(page.get_by_label("Points to take off")).to_have_value("10")


@pytest.mark.sweep
@pytest.mark.parametrize(("other", "questions"), [(0, 0), (1, 1)])
def test_two_markers_points_agree_only_if_they_are_for_one_mistake(course, page, tmp_path_factory, other, questions):
    course({"hillgus_10_960_bidirectional.py": ZERO})
    copy = shutil.copytree(course.out, tmp_path_factory.mktemp("copy") / "out")
    for folder, marker, at in ((copy, "Uma", other), (course.out, "Tam", 0)):
        with desk(folder, marker) as address:
            page.goto(address + "mistakes")
            form = page.locator("form", has_text="Hill, Gus").nth(at)
            form.get_by_label("Points to add").fill("2")
            press(page, "Add for those", form)
    shutil.copy(copy / "decisions/Uma.jsonl", course.out / "decisions")
    course()
    assert len([each for each in course.questions() if "Hill, Gus" in each and "disagree" in each]) == questions


def test_the_partner_of_a_student_in_question_is_not_among_those_with_nothing(course, address, page):
    course.decide("degan", "partner", "bchen")
    page.goto(address)
    press(page, "Give 0 to those")
    student(page, address, "Egan, Di")
    expect(page.locator(".score")).to_have_text("No mark yet: days late unknown")
    expect(page.locator("#questions > li")).to_have_text([re.compile("^Chen, Bo")])


@pytest.mark.sweep
def test_a_dropped_name_and_a_comment_can_be_undone(address, page):
    student(page, address, "Fox, Ed")
    page.get_by_label("Style").fill("2")
    page.get_by_label("Comment, for").fill("Mended.")
    key(page, "Control+Enter")
    student(page, address, "Fox, Ed")
    press(page, "Undo comment")
    expect(page.get_by_label("Comment, for")).to_have_value("")
    page.get_by_label("Whose hand-ins these are").fill("nobody")
    key(page, "Enter")
    page.goto(address)
    press(page, "Undo", page.locator("#dropped"))
    student(page, address, "Fox, Ed")
    expect(page.locator("#steps")).to_contain_text("Style adds 2")


@pytest.mark.sweep
def test_only_decisions_on_another_total_can_stand_together(course, address, page):
    course.adjust("6,40", "efox,1", "degan,0")
    course({"hillgus_10_960_bidirectional.py": FULL})
    course({"egandi_7_950_bidirectional.py": FULL}, *course.rubric(f"{PENALTY}[by_hand]\nstyle = 10"))
    page.goto(address)
    press(page, "Let them all stand")
    expect(page.locator("#questions > li", has_text="was decided")).to_have_text([re.compile("Egan, Di .* score 0")])


@pytest.mark.sweep
def test_two_tabs_and_the_commands_at_the_same_time_lose_nothing(course, address, page, browser):
    other = browser.new_page()
    for tab, points in ((page, "1"), (other, "2")):
        student(tab, address, "Lee, Ann")
        tab.get_by_label("Style").fill(points)
    other.get_by_label("Private note").fill("Ask her")
    press(page, "Save")
    press(other, "Save")
    expect(other.locator(".row .error")).to_contain_text("style 1 (Tam) stands now")
    press(other, "Save")
    expect(other.locator(".score")).to_have_text("44 / 54")
    other.close()

    midway("decide", course.out, 6, "add", 2, "--as", "Uma")
    course({"egandi_7_950_bidirectional.py": FULL})
    page.get_by_label("Comment, for").fill("Good.")
    press(page, "Save")
    expect(page.locator(".score")).to_have_text("46 / 54")
    expect(page.get_by_label("Private note")).to_have_value("Ask her")
    student(page, address, "Egan, Di")
    assert (course()["6"]["score"], course.rows()["6"]["comment"]) == ("46", "Good.")


def test_a_download_a_sheet_and_a_log_are_dropped(course, address, page, tmp_path_factory):
    copy = Course(shutil.copytree(course.folder, tmp_path_factory.mktemp("copy") / "c"), is_real=True)
    copy.decide("fgray", "style", 2, marker="Uma")
    page.goto(address + "files")
    with page.expect_download() as download:
        page.get_by_role("link", name="markers.csv").click()
    # A spreadsheet sorts the rows, and saves them with semicolons and decimal commas.
    header, *rows = table(download.value.path())
    sheet = io.StringIO()
    filled = [[*row[:2], "3,5" if row[0] == "6" else "", *row[3:]] for row in reversed(rows)]
    csv.writer(sheet, delimiter=";").writerows([header, *filled])
    (course.folder / "late.zip").write_bytes(zipped({"hillgus_10_960_bidirectional.py": FULL + b"# Gus"}))
    drop(
        page,
        address,
        course.write("vi.csv", sheet.getvalue()),
        copy.out / "decisions/Uma.jsonl",
        course.folder / "late.zip",
    )
    expect(page.get_by_role("status")).to_contain_text("vi.csv: 1 new decision")
    go(page, "The class")
    expect(page.locator("#students .mark:not(:empty)")).to_have_text(["44", "45.5"])
    expect(page.locator("#students")).to_contain_text("Hill, Gus")

    drop(page, address, course.write("other.csv", "Student,ID,HW 3 (1)\nAnn Lee,6,"))
    expect(page.get_by_role("alert")).to_contain_text("other.csv has no one column")
    page.get_by_label("Column").fill("HW 3")
    press(page, "Take in the files")
    expect(page.get_by_text("would change 1 cell")).to_be_visible()


def test_nobody_else_can_read_or_post(course, address):
    def status(url, data=None, **headers):
        try:
            return urllib.request.urlopen(urllib.request.Request(url, data, headers)).status
        except urllib.error.HTTPError as error:
            assert b"Ann" not in error.read()
            return error.code

    host = address.rsplit("/", 2)[0]
    assert host.startswith("http://127.0.0.1:") and status(address) == status(address, b"", Origin=host) == 200
    assert [status(host + path) for path in ("/", "/class", "/0/class")] == [404] * 3
    assert status(address + "files/class.json") == status(address + "files/saved/../class.json") == 404
    assert status(address, Host="example.test") == status(address, b"", Origin="http://example.test") == 403
    assert status(address, b"", **{"Sec-Fetch-Site": "same-site"}) == 403
    assert "class.json" in midway("desk", course.folder, "--as", "Tam", status=2).stderr


@pytest.mark.sweep
@pytest.mark.parametrize("width", [360, 1280])
def test_no_page_is_wider_than_the_window(address, page, width):
    page.set_viewport_size({"width": width, "height": 720})
    student(page, address, "Fox, Ed")
    for url in (
        page.url,
        page.url + "/repair",
        *(address + name for name in ("", "class", "mistakes", "repair", "files")),
    ):
        assert page.goto(url).ok and page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == width, url

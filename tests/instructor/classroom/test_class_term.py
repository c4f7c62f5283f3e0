"""Whole journeys through the real commands, with the real grader and a real browser."""

import ast
import re
import subprocess

import pytest

from browsing import follow, wait_for_player
from classes import ADJUSTMENTS, FULL, PART, ZERO, scores
from sandbox.test_sandbox import wait_for
from support import MIDWAY, midway, wrong

LATE_RULES = (
    '[course]\nname = "AI 101"\ndue = "2026-10-05 23:59"\npolicy = "Ask early."\n[late]\npercent_per_day = 10\n'
)


@pytest.fixture
def course(real_course):
    return real_course


def test_a_canvas_term(course, page):
    files = {
        "leeann_6_900_bidirectional.py": PART,
        "leeann_6_901_readme.txt": b"Ann Lee. My partner was Di Egan.",
        "chenbo_LATE_4_902_bidirectional.py": FULL,
    }
    rows = course(files, *course.rubric(LATE_RULES), *course.canvas("", "", "EX"))
    assert scores(rows) == {"6": "32", "4": "days late unknown"} and rows["4"]["auto"] == "50"
    assert (rows["6"]["student"], rows["6"]["mistakes"]) == ("Lee, Ann", "An exception")
    assert "The readme of Lee, Ann (6) names Egan, Di (7)" in course.printed
    assert (course.out / "adjustments.csv").read_text("utf-8-sig") == ADJUSTMENTS
    page.goto((course.out / "index.html").as_uri())
    assert page.locator("h2").first.inner_text() == "Open questions"
    assert page.inner_text(".answer code") == f"midway decide {course.out} 4 late_days DAYS --hand-in 1 --as NAME"

    # The instructor decides. The download and the rubric have been tidied away.
    course.adjust('Ann Lee,,+3,,degan,,"Good readme.\nimport os"', "bchen,,-0.5,2")
    for name in ("download.zip", "rubric.toml"):
        (course.folder / name).unlink()
    course.decide("degan", "add", 3)
    assert [change.partition(";")[0] for change in course.changes()] == [
        "Chen, Bo (4): from no mark to 39.5",
        "Egan, Di (7): from no mark to 35",
        "Lee, Ann (6): from 32 to 35",
    ]
    rows = course.rows()
    assert course.upload() == {"6": "35", "4": "39.5", "7": "35"} and "0 files to grade" in course.printed
    assert "2 days late, at 10% a day, takes off 10. The instructor took off 0.5." in rows["4"]["how"]
    feedback = course.feedback()
    assert list(feedback) == ["chenbo_LATE_4_902_bidirectional.py", "leeann_6_900_bidirectional.py"]
    returned = feedback["leeann_6_900_bidirectional.py"]
    assert returned.startswith(PART) and ast.dump(ast.parse(returned)) == ast.dump(ast.parse(PART))
    assert all(text in returned for text in (b"Final mark: 35/50", b"Good readme.", b"AI 101", b"NotImplementedError"))
    assert "Not in feedback.zip" in course.printed

    # The marks are uploaded, Bo is regraded in Canvas, and Ann hands in again.
    again = {"leeann_6_950_bidirectional-1.py": FULL, "díazcy_5_951_bidirectional.py": ZERO}
    rows = course(again, *course.canvas("35.00", "44.00", "EX", "35.00"))
    assert scores(rows) == {"6": "53", "4": "39.5", "5": "0", "7": "53"} and course.upload() == {}
    assert [question.split(" (")[0] for question in course.questions()] == [
        "Egan, Di",
        "Lee, Ann",
        "Chen, Bo",
        "Díaz, Cy",
    ]
    assert course.changes()[1:] == [
        "Egan, Di (7): from 35 to 53; a new file.",
        "Lee, Ann (6): from 35 to 53; a new file.",
    ]
    course(None, *course.rubric(LATE_RULES.replace("= 10", "= 20")))
    assert course.changes() == ["Chen, Bo (4): from 39.5 to 29.5; the rubric."] and "0 files to grade" in course.printed


WORKSHEET = """Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Ann Lee,ann@example.edu,Submitted for grading - 2 days 3 hours late,,100.00,-,
Participant 12,Bo_B Chen,bo@example.edu,"Submitted for grading - Extension granted until: 9 October 2026",,100.00,-,
Participant 13,Cy Diaz,cy@example.edu,No submission - Assignment is overdue by: 5 days,,100.00,-,
Participant 14,Di Egan,di@example.edu,Submitted for grading - 4 mins 2 secs late,,100.00,-,See me.
"""


@pytest.mark.sweep
def test_a_moodle_term(course, page):
    files = {
        "Ann Lee_11_assignsubmission_file/bidirectional.py": FULL,
        "Bo B Chen_12_assignsubmission_file/bidirectional.py": PART,
        "Di Egan_14_assignsubmission_file/bidirectional.py": PART,
    }
    rows = course(files, *course.rubric(LATE_RULES), *course.gradebook(WORKSHEET))
    assert scores(rows) == {"11": "35", "12": "32", "14": "28.8"}
    assert [row["late_days"] for row in rows.values()] == ["3", "0", "1"]

    repaired = course.write("out/repaired/di.py", FULL.decode())
    course.adjust("ann,,5,0,,,<b>Well</b> done", "13,,,,bo@example.edu", "Di Egan,,,,,repaired/di.py")
    assert scores(course()) == {"11": "55", "12": "32", "13": "32", "14": "45"}
    assert course.column("Grade") == ["100", "64", "64", "90"] and "skips a grade above the maximum" in course.printed
    comments = course.column("Feedback comments")
    assert comments[0].startswith("Final mark: 55/50.") and "&lt;b&gt;Well" in comments[0] and comments[3] == "See me."
    feedback = course.feedback()
    assert [name.removesuffix("_assignsubmission_file_/feedback.html") for name in feedback] == [
        "Ann Lee_11", "Bo B Chen_12", "Cy Diaz_13", "Di Egan_14",
    ]  # fmt: skip
    assert not any(str(repaired.parent).encode() in each for each in feedback.values())
    page.set_content(feedback["Ann Lee_11_assignsubmission_file_/feedback.html"].decode())
    for text in ("55 / 50", "The instructor added 5.", "<b>Well</b> done", "AI 101", "due 2026-10-05", "Ask early."):
        assert text in page.inner_text("body")

    # A worksheet downloaded after the upload holds midway's own marks and comments, and those are replaced.
    uploaded = (course.out / "gradebook.csv").read_text("utf-8")
    course.adjust("ann,20,5,0", "Di Egan,,,,,none")
    course(None, *course.gradebook(uploaded))
    assert course.column("Grade") == ["40", "57.6"]
    assert "set the mark to 20" in course.column("Feedback comments")[0]


def test_a_dispute(course, page):
    marker = course.folder / "escaped"
    escape = f"try:\n    open({str(marker)!r}, 'w').close()\nexcept OSError:\n    pass\n".encode()
    files = {"Ann Lee/bidirectional.py": wrong("first_touch").read_bytes() + escape, "Bo Lee/notes.pdf": b""}
    auto = float(course(files, *course.rubric("[points.bfs]\npaths = 14"))["Ann Lee"]["auto"])
    course.adjust("Ann Lee,,2,,,,Nearly.")
    assert "A sheet or a log has changed" in midway("explain", course.out, "Bo Lee").stdout
    course()
    course.download.unlink()
    printed = midway("explain", course.out, "lee, ann").stdout
    assert f"Score: {auto:g}/60" in printed and f"Final mark: {auto + 2:g}/60" in printed and "Nearly." in printed
    assert re.search(r"20\d\d-\d\d-\d\d \d\d:\d\d  adjustments.csv: add 2\n", printed)
    pages = sorted(course.out.glob("students/*/failure-*.html"))
    assert (
        len(pages) == len(re.findall(r" \(\w+\): ", printed)) > 1
        and all(str(path) in printed for path in pages)
        and not marker.exists()
    )
    page.goto(pages[0].as_uri())
    wait_for_player(page)
    page.keyboard.press("End")
    assert "FAILED" in page.inner_text("body")
    assert "unknown" in midway("explain", course.out, "Cy", status=2).stderr
    assert "class.json" in midway("explain", course.folder, "Cy", status=2).stderr

    course(files)
    assert all(path.exists() for path in pages)
    course({"Ann Lee/bidirectional.py": FULL})
    assert not any(path.exists() for path in pages)


@pytest.mark.sweep
def test_a_killed_run_continues_without_its_download(course, quick):
    course.hand_in({f"s{n}.py": FULL + b"#" * n for n in range(6)})
    command = [*MIDWAY, "class", course.download, "--out", course.out, "--jobs", "1", *quick]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as grader:
        wait_for(lambda: list(course.out.glob("saved/*.json")))
        grader.kill()
    assert list(scores(course()).values()) == ["50"] * 6 and " 0 graded before" not in course.printed


def test_the_pages_in_a_browser_and_text_that_stays_text(course, page):
    markup = "<img src=x onerror=alert(1)>"
    rude = f"def search(solver):\n    print({markup!r})\n    raise ValueError({markup!r})\n".encode()
    rows = course({
        f"=1+1 {markup}/bidirectional.py": rude,
        f"=1+1 {markup}/readme": f"</pre>{markup}".encode(),
        "ann/bidirectional.py": wrong("first_touch").read_bytes(),
        f"=bo\x1b[2J{markup}/notes.txt": b"",
    })  # fmt: skip
    assert f"'=1+1 {markup}" in rows and "\x1b" not in course.printed and " ':=bo\\x1b" in course.printed
    page.goto((course.out / "index.html").as_uri())
    assert "no file" in page.inner_text("#questions") and page.locator("img").count() == 0
    follow(page, page.locator("#students").get_by_role("link", name="=1+1"))
    assert page.inner_text("body").count(markup) >= 6 and page.locator("img").count() == 0
    page.go_back()
    follow(page, page.locator("#students").get_by_role("link", name="ann"))
    assert page.locator("svg").first.is_visible() and "demos/replay.py" in page.inner_text("body")

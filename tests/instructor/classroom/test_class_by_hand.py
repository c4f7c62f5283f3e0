"""Points that markers give."""

import pytest

from classes import ENTRY, FULL, PART, PENALTY, scores, table

BY_HAND = "[points.bfs]\npaths = 44\n[by_hand]\nreadme = 4\nquiz = 6\n"  # and 90 from the autograder
FILES = {"leeann_6_900_bidirectional.py": FULL, "chenbo_4_902_bidirectional.py": PART}
WAITING = "awaiting points by hand"
STAND = "to let it stand"


def mark(course, *rows, marker="tam"):
    course.write(f"out/adjustments-{marker}.csv", "\n".join(["student,readme,quiz", *rows]))


def test_the_markers_sheet_becomes_an_adjustments_file(course):
    export = course.gradebook("Student,ID,Bidirectional search (12)\nPoints Possible,,100\nAnn Lee,6,\nBo Chen,4,")
    assert scores(course(FILES, *course.rubric(BY_HAND), *export)) == {"6": WAITING, "4": WAITING}
    assert course.upload() == {} and "2 students: readme for 2, quiz for 2" in course.question()
    assert table(course.out / "markers.csv")[0] == ["student", "name", "readme", "quiz", "comment", "folder"]
    course.edit("markers.csv", "Ann Lee,,", "Ann Lee,4,6")
    course.edit("markers.csv", "Bo Chen,,", "Bo Chen,0,")
    assert scores(course())["6"] == WAITING and "markers.csv has been edited" in course.questions()[0]
    (course.out / "markers.csv").rename(course.out / "adjustments-tam.csv")
    rows = course()
    assert course.changes()[0].startswith("Ann Lee (6): from no mark to 100; the decision ")
    assert scores(rows) == {"6": "100", "4": WAITING} and course.upload() == {"6": "100"}
    assert "1 student: quiz for 1" in course.question() and "left to give for 1" in course.page("index.html")
    assert [rows["4"][f"by_hand {item}"] for item in ("readme", "quiz")] == ["0", ""]
    assert "not marked yet / 6" in course.page(f"{rows['4']['folder']}/feedback.html")


def test_they_are_neither_shared_nor_cut_and_the_rest_adds_to_them(course):
    mark(course, "6,4,6", "4,1,0", "degan,2,3")
    course.adjust("6,,2,1,4", "6,,,,degan")
    rubric = course.rubric(f"{PENALTY}[challenge]\nvalid = 10\n{BY_HAND}")
    rows = course(FILES | {"leeann_6_901_challenge.py": ENTRY}, *rubric, *course.canvas())
    assert scores(rows) == {"6": "102", "4": "91", "7": "95"} and not course.questions()


def test_a_score_is_the_whole_mark_and_is_not_shared(course):
    mark(course, "6,4,", "4,1,2")
    course.adjust("6,90,,,4")
    assert scores(course(FILES, *course.rubric(BY_HAND))) == {"6": "90", "4": "93"} and not course.questions()
    assert "readme 4 (adjustments-tam.csv) is unused" in course.printed


def test_points_without_a_hand_in_are_a_question(course):
    mark(course, "6,4,6", "4,4,6", "degan,0,5")
    assert scores(course(FILES, *course.rubric(BY_HAND), *course.canvas()))["7"] == "no file"
    assert scores(course.answer("to set the mark", POINTS=5))["7"] == "5" and not course.questions()


@pytest.mark.parametrize(("cell", "cause"), [("4.5", "from 0 to 4"), ("-1", "negative"), ("absent", "plain number")])
def test_a_value_that_cannot_be_meant_stops_the_run(course, cell, cause):
    mark(course, f"6,{cell},6")
    message = course.refused(FILES, *course.rubric(BY_HAND))
    assert "adjustments-tam.csv, line 2: readme" in message and cause in message


def test_two_markers_who_differ(course):
    mark(course, "6,4,6", "4,1,6")
    mark(course, "6,4.0,", "4,2,", marker="uma")
    assert scores(course(FILES, *course.rubric(BY_HAND))) == {"6": "100", "4": "markers disagree"}
    assert "readme 1 (adjustments-tam.csv) and readme 2 (adjustments-uma.csv) disagree" in course.questions()[0]
    assert scores(course.answer("as adjustments-uma.csv has it"))["4"] == "80" and not course.questions()
    mark(course, "6,3,6", "4,1,6")
    assert scores(course()) == {"6": "99", "4": "80"} and not course.questions()


def test_another_worth_or_other_work_is_a_question_and_runs_no_code(course):
    mark(course, "6,3,6")
    course({"leeann_6_900_bidirectional.py": FULL}, *course.rubric(BY_HAND))
    rows = course(None, *course.rubric(BY_HAND.replace("= 4\nquiz = 6", "= 8\nquiz = 6\n[late]\nmax_days = 1")))
    assert scores(rows) == {"6": "99"} and "decided out of 4" in course.question()
    assert "0 files to grade" in course.printed
    assert scores(course.answer(f"{STAND} as written")) == {"6": "99"} and not course.questions()
    assert scores(course({"leeann_6_950_a.py": PART})) == {"6": "81"} and "latest hand-in" in course.questions()[1]


def test_points_past_an_items_new_worth_give_no_mark(course):
    mark(course, "6,4,6")
    course({"leeann_6_900_bidirectional.py": FULL}, *course.rubric(BY_HAND))
    assert scores(course(None, *course.rubric(BY_HAND.replace("quiz = 6", "quiz = 2")))) == {"6": WAITING}
    assert STAND not in course.printed and "decided out of 6" in course.questions()[0]
    assert scores(course.answer("to change it", POINTS=2)) == {"6": "96"} and not course.questions()


def test_a_sheet_under_another_name_is_a_question(course):
    names = ["Copy of adjustments-tam.csv", "markers (1).csv", "markers-tam.xlsx"]
    for name in [*names, "~$adjustments.xlsx", ".~lock.adjustments.csv#"]:
        course.write(f"out/{name}", "student,quiz\n6,6")
    course(FILES, *course.rubric(BY_HAND))
    course()
    assert [each.partition(" is not read")[0] for each in course.questions() if "not read" in each] == names


def test_a_sheet_that_was_sorted_in_part_stops_the_run(course):
    course.write("out/adjustments-tam.csv", "student,name,quiz\n6,Bo Chen,1\n4,Bobby,6")
    message = course.refused(FILES, *course.rubric(BY_HAND), *course.canvas())
    assert "line 2: student is Lee, Ann (6), but name is Chen, Bo (4)" in message and "line 3" not in message

"""The output folder loses nothing, and no mark in it changes silently."""

import json

import pytest
from filelock import FileLock

from classes import FULL, PART, ZERO, scores
from support import ROOT, SOLUTION, midway

COLUMN = "Bidirectional search (12)"
FORMAT_1 = ROOT / "tests/format_1"
FILES = {"leeann_6_900_bidirectional.py": FULL, "chenbo_4_902_bidirectional.py": PART}


def test_a_second_run_is_refused_while_the_folder_is_locked(course):
    course({"ann.py": ZERO})
    course.hand_in({"ann.py": FULL})
    with FileLock(course.out / "saved/lock"):
        assert "another run" in course.refused()
        assert "another run" in midway("explain", course.out, "ann", status=2).stderr
    assert scores(course({"ann.py": ZERO})) == {"ann": "0"}


def test_files_that_midway_did_not_write_are_kept(course):
    mine = ["index.html", "feedback.zip", "canvas.csv", "gradebook.csv"]
    for name in mine:
        course.write(f"out/{name}", "mine")
    course(FILES, *course.canvas())
    for path in course.out.glob("students/chen*/*"):
        mine.append(path.relative_to(course.out))
        path.write_bytes(b"mine")
    assert scores(course()) == {"6": "50", "4": "32"} and "this run's is feedback.new.html" in course.printed
    assert {(course.out / name).read_bytes() for name in mine} == {b"mine"}
    assert course.column(COLUMN, "gradebook.new.csv") == ["50", "32", "", ""]
    (course.out / "gradebook.csv").unlink()
    course()
    assert course.column(COLUMN) == ["50", "32", "", ""] and not (course.out / "gradebook.new.csv").exists()


def test_a_mark_typed_into_gradebook_csv_is_kept_and_the_rest_stay_current(course):
    course(FILES, *course.canvas("", "", "N/A"))
    course.edit("gradebook.csv", "8.00,32", "8,41")
    for add in (-1, -2):
        course.adjust(f"6,,{add}")
        course(None, *course.canvas("", "", "N/A"))
        assert course.column(COLUMN) == [str(50 + add), "41", "N/A", ""] and "Bo (4): 41 is kept" in course.printed
    course.edit("gradebook.csv", ",41", ",")
    course()
    assert course.column(COLUMN) == ["48", "32", "N/A", ""]
    course.edit("gradebook.csv", "9.00", "10")
    course()
    assert course.column("Quiz (11)")[0] == "10" and "this run's is gradebook.new.csv" in course.printed


def test_a_mark_that_is_withdrawn_leaves_every_upload(course):
    course(FILES)
    course({"leeann_6_903_bidirectional.py": FULL, "leeann_6_904_b.py": PART}, *course.canvas("50", "32"))
    assert course.changes() == ["Lee, Ann (6): from 50 to no mark; a new file."]
    assert course.column(COLUMN) == ["", "32", "", ""] and course.column("ID", "canvas.csv") == ["4"]
    assert list(course.feedback()) == ["chenbo_4_902_bidirectional.py"]


def test_earlier_work_counts_until_later_work_replaces_it(course):
    course(FILES, *course.canvas())
    assert scores(course({"leeann_6_910_readme.txt": b"Sorry."})) == {"6": "50", "4": "32"}
    course({"bchen/bidirectional.py": FULL})
    assert course.changes() == ["Chen, Bo (bchen): from 32 to 50; a new file."]
    course(FILES)
    assert course.column(COLUMN) == ["50", "50", "", ""]


def test_a_folder_that_format_1_wrote(course):
    course.start_from(FORMAT_1 / "marks")
    course.edit("grades.csv", ",42,", ",45,")
    course.edit("gradebook.csv", "cdiaz,A,", "cdiaz,A,EX")
    course.hand_in({"team_7_103_905_bidirectional.py": FULL, "chenbo_LATE_4_950_bidirectional.py": FULL})
    assert "--rubric" in course.refused()
    course(None, "--rubric", FORMAT_1 / "marks.toml")
    assert scores(course.rows("grades.new.csv")) == {"6": "60", "4": "60", "103": "60", "5": "no file"}
    assert course.changes() == ["Chen, Bo (4): from 42 to 60; a new file, midway's version."]
    assert "Chen, Bo (4) has 45 in the edited grades.csv" in course.printed
    assert course.column(COLUMN) == ["60", "60", "EX", "", "60"]
    assert json.loads((course.out / "class.json").read_text())["seed"] == 7
    assert len(list(course.out.glob("students/*/feedback*.html"))) == 4  # none is doubled


def test_a_folder_in_which_format_1_gave_teams_marks_to_the_wrong_students(course):
    course.start_from(FORMAT_1 / "teams")
    course(
        {f"Team {team}_assignsubmission_file/bidirectional.py": file for team, file in (("A_2", FULL), ("B_3", ZERO))},
        *course.rubric(),
    )
    assert course.column("Grade") == ["50", "0", "50"]
    assert course.changes() == [
        "Ann Lee (1): from no mark to 50; midway's version.",
        "Bo Chen (2): from 50 to 0; midway's version.",
        "Cy Diaz (3): from 0 to 50; midway's version.",
    ]


def test_a_folder_of_format_1_under_other_points(course):
    course.start_from(FORMAT_1 / "marks")
    course(FILES, *course.rubric(), "--seed", 8)
    assert "Lee, Ann (6): from 60 to 50; the rubric, the seed, midway's version." in course.changes()


def test_the_other_files_of_format_1_open_whole(course):
    course.start_from(FORMAT_1)
    assert scores(course({"ann.py": SOLUTION.read_bytes()}, "--rubric", FORMAT_1 / "rubric.toml")) == {"ann": "50"}
    assert json.loads((course.out / "class.json").read_text())["seed"] == 7


@pytest.mark.parametrize(("state", "cause"), [('{"format": 2}', "damaged"), ('{"format": 3}', "later midway")])
def test_a_class_json_that_cannot_be_read_is_left_alone(course, state, cause):
    course.hand_in(FILES)
    path = course.write("out/class.json", state)
    assert cause in course.refused() and path.read_text() == state

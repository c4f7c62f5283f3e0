"""The output folder loses nothing, and no mark in it changes silently."""

import itertools
import json
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from classes import COLUMN, FULL, PART, ZERO, Course, scores
from support import ROOT

FORMAT_1, FORMAT_2 = ROOT / "tests/format_1", ROOT / "tests/format_2"
FILES = {"leeann_6_900_bidirectional.py": FULL, "chenbo_4_902_bidirectional.py": PART}


def seed_of(course):
    return json.loads((course.out / "class.json").read_text())["seed"]


def test_a_second_run_is_refused_while_the_folder_is_locked(course):
    assert "give a download" in course.refused()
    course({"ann.py": ZERO})
    with FileLock(course.out / "saved/lock"):
        assert "another run" in course.refused({"ann.py": FULL})
    assert scores(course()) == {"ann": "0"}


def test_what_is_graded_again(course):
    course(FILES)
    seed = seed_of(course)
    course(FILES | {"leeann_6_950_bidirectional.py": FULL + b"\n"})
    assert "1 file to grade" in course.printed and seed_of(course) == seed
    assert scores(course(None, *course.rubric("[points.cost]\npaths = 13.5"))) == {"6": "60.5", "4": "32"}
    assert "0 files to grade" in course.printed and course.changes() == ["leeann (6): from 50 to 60.5; the rubric."]
    assert "13.5 / 13.5" in next(course.out.glob("students/lee*/feedback.html")).read_text()
    for arguments in (course.rubric("[points.cost]\npaths = 0"), ["--seed", 1]):
        course(None, *arguments)
        assert "2 files to grade" in course.printed


def test_a_confined_run_reuses_no_unconfined_grade(course):
    counts = []
    for arguments in (["--unconfined"], ["--unconfined"], [], ["--unconfined"], ["--sandbox", "wasm"]):
        course(FILES, *arguments)
        counts.append(course.printed.split()[2])
    assert counts == ["2", "0", "2", "0", "0"]


def test_a_fault_of_the_graders_is_no_mark(course):
    assert scores(course({"ann.py": FULL + b"# FAULT", "bo.py": PART})) == {"ann": "grader fault", "bo": "32"}
    assert course.status == 3 and "run this again" in course.question()


def test_a_copy_of_the_courses_folder_reads_its_own_files(course, tmp_path_factory):
    course(FILES, *course.canvas())
    assert "own upload" in course.refused(None, "--gradebook", course.out / "gradebook.csv")
    copy = Course(Path(shutil.copytree(course.folder, tmp_path_factory.mktemp("copy") / "course")))
    copy.rubric("[points.bfs]\npaths = 14")
    assert scores(copy())["6"] == "60" and f"Read the rubric {copy.folder / 'rubric.toml'}." in copy.printed
    for name in ("rubric.toml", "export.csv"):
        (copy.folder / name).unlink()
    assert copy()["6"]["student"] == "Lee, Ann" and "own copy of the rubric" in copy.printed


def test_files_that_midway_did_not_write_are_kept_and_count_for_nothing(course):
    mine = ["index.html", "feedback.zip", "canvas.csv"]
    for name in mine:
        course.write(f"out/{name}", "mine")
    course(FILES, *course.canvas())
    for path in course.out.glob("students/chen*/*"):
        mine.append(path.relative_to(course.out))
        path.write_bytes(b"mine")
    course.edit("gradebook.csv", ",32", ",41")
    assert scores(course()) == {"6": "50", "4": "32"} and "gradebook.csv was edited" in course.printed
    course.with_an_upload()
    assert "give it gradebook.new.csv" in course.printed
    assert {(course.out / name).read_bytes() for name in mine} == {b"mine"}
    assert course.column(COLUMN) == ["50", "41"] and course.column(COLUMN, "gradebook.new.csv") == ["50", "32"]
    (course.out / "gradebook.csv").unlink()
    course()
    assert course.column(COLUMN) == ["50", "32"] and not (course.out / "gradebook.new.csv").exists()


@pytest.mark.parametrize("start", ["fresh", "format 2"])
def test_a_run_that_is_killed_before_any_one_write_loses_nothing(course, tmp_path_factory, monkeypatch, start):
    if start == "fresh":
        course.adjust("4,40")
        course(FILES, *course.canvas(), "--seed", 1)
    else:
        shutil.copytree(FORMAT_2 / "canvas", course.folder, dirs_exist_ok=True)
    later, rename = {"chenbo_4_990_bidirectional-1.py": FULL + b"#", "leeann_6_991_a.py": PART}, Path.replace

    def outcome(writes):
        copy, left = (
            Course(Path(shutil.copytree(course.folder, tmp_path_factory.mktemp("c") / "c"))),
            iter(range(writes)),
        )

        def dying(path, target):
            if next(left, None) is None:
                raise KeyboardInterrupt
            return rename(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            try:
                copy(later)
                was_killed = False
            except KeyboardInterrupt:
                was_killed = True
                patch.undo()
                copy(later)
        names = sorted(str(path.relative_to(copy.out)) for path in copy.out.rglob("*") if "saved" not in path.parts)
        return was_killed, (copy.rows(), copy.questions(), copy.changes(), names)

    _, whole = outcome(10**6)
    for writes in itertools.count():
        was_killed, result = outcome(writes)
        assert result == whole
        if not was_killed:
            break
    assert writes > 8 and whole[1] and whole[2]


def test_a_canvas_folder_of_format_2(course):
    """Bo's 41 was typed and then noted by a run; Di's EX was typed after the last; Cy's 45 came in the export."""
    shutil.copytree(FORMAT_2 / "canvas", course.folder, dirs_exist_ok=True)
    edited = (course.out / "gradebook.csv").read_bytes()
    rows = course()
    assert scores(rows) == {"4": "41", "5": "50", "7": "48", "6": "48"} and seed_of(course) == 7
    assert course.changes() == ["Chen, Bo (4): from 40 to 41; the decision score 41 (gradebook.csv), midway's version."]
    assert course.column(COLUMN, "gradebook.new.csv") == ["48", "41"]
    assert "holds 45" in course.questions()[0] and "in spite of gradebook keep EX" in course.questions()[1]
    assert (course.out / "gradebook.csv").read_bytes() == edited
    assert len(list(course.out.glob("students/*/feedback*.html"))) == 4  # none is doubled
    course.adjust("6,,,,,leeann_6_900_bidirectional.py")
    assert course()["6"]["auto"] == "32"


def test_a_moodle_folder_of_format_2_that_opens_with_a_new_download(course):
    """Ann has handed in twice. Bo has a score of 40, and 77 of 100 was typed over it."""
    shutil.copytree(FORMAT_2 / "moodle", course.folder, dirs_exist_ok=True)
    ann, bo = (f"{who}_assignsubmission_file/bidirectional.py" for who in ("Ann Lee_1", "Bo Chen_2"))
    first = min((course.out / "saved/files").iterdir(), key=lambda path: b"NotImplemented" not in path.read_bytes())
    assert scores(course({ann: first.read_bytes(), bo: PART})) == {"1": "45", "2": "38.5"} and seed_of(course) == 8
    assert "gone back" in course.questions()[0] and "score 38.5" in course.questions()[1]
    course.answer("for the later one")
    course.answer("to let it stand")
    assert course.column("Grade", "gradebook.new.csv") == ["90", "77"]


def test_a_typed_mark_does_not_spread_to_a_partner(course):
    shutil.copytree(FORMAT_2 / "canvas", course.folder, dirs_exist_ok=True)
    course.edit("gradebook.csv", "9.00,48", "9.00,20")
    assert scores(course()) == {"4": "41", "5": "50", "7": "48", "6": "20"}


def test_only_the_typed_words_of_a_comment_are_moved(course):
    shutil.copytree(FORMAT_2 / "moodle", course.folder, dirs_exist_ok=True)
    course.edit("gradebook.csv", "80 of 100.", "80 of 100. See me.")
    assert course()["2"]["comment"] == "See me."


def test_a_folder_that_format_2_matched_by_a_like_name_stays_that_students(course):
    shutil.copytree(FORMAT_2 / "folders", course.folder, dirs_exist_ok=True)
    assert scores(course()) == course.upload() == {"6": "35"}
    assert not course.questions() and not course.changes()


def test_a_folder_of_format_1(course):
    course.start_from(FORMAT_1 / "marks")
    course.edit("grades.csv", ",42,", ",45,")
    course.edit("gradebook.csv", "cdiaz,A,", "cdiaz,A,EX")
    course.edit("gradebook.csv", "alee,A,60", "alee,A,55")
    assert "--rubric" in course.refused()
    course(None, "--rubric", FORMAT_1 / "marks.toml")
    assert scores(course.rows("grades.new.csv")) == {"6": "55", "4": "42", "7": "60", "5": "no file"}
    misread = next(course.out.glob("students/team*/bidirectional.py")).read_bytes()
    course({"team_7_103_905_bidirectional.py": misread, "chenbo_LATE_4_950_bidirectional.py": FULL})
    assert scores(course.rows("grades.new.csv")) == {"6": "55", "4": "60", "103": "60", "5": "no file"}
    assert seed_of(course) == 7 and "Egan, Di (7) has no mark now" in course.questions()[-1]
    assert len(list(course.out.glob("students/*/feedback*.html"))) == 4  # none is doubled


def test_a_folder_in_which_format_1_gave_teams_marks_to_the_wrong_students(course):
    course.start_from(FORMAT_1 / "teams")
    course(None, *course.rubric())
    assert list(scores(course.rows()).values()) == ["50", "0", "50"] and not course.questions()
    assert "from 50 to 0" in course.printed and "from 0 to 50" in course.printed


def test_a_folder_of_format_1_with_only_its_seed(course):
    course.start_from(FORMAT_1)
    assert scores(course({"ann.py": FULL}, "--rubric", FORMAT_1 / "rubric.toml")) == {"ann": "50"}
    assert seed_of(course) == 7


@pytest.mark.parametrize(
    ("state", "cause"),
    [('{"format": 2}', "damaged"), ('{"format": 3, "seed": []}', "damaged"), ('{"format": 5}', "later midway")],
)
def test_a_class_json_that_cannot_be_read_is_left_alone(course, state, cause):
    course.write("out/class.json", state)
    assert cause in course.refused(FILES)


def test_a_folder_of_format_3_opens_with_its_hand_ins_and_decisions(real_course):
    shutil.copytree(ROOT / "tests/format_3", real_course.folder, dirs_exist_ok=True)
    before = json.loads((real_course.out / "class.json").read_text())
    assert scores(real_course()) == {"4": "33.6", "6": "51"} and not real_course.changes()
    after = json.loads((real_course.out / "class.json").read_text())
    assert (after["seed"], after["handins"]) == (7, before["handins"]) and real_course.rows()["4"][
        "comment"
    ] == "See me"


def test_no_mark_of_format_3_moves_where_a_rule_has_changed(course):
    """It has summed adds, partners with adds and a score, a scaled score, days and a file by hash, and a repair."""
    shutil.copytree(ROOT / "tests/format_3_rules", course.folder, dirs_exist_ok=True)
    before = course.rows()
    for _ in range(2):
        rows = course()
        assert scores(rows) == scores(before) and not course.changes()
        assert [row["comment"] for row in rows.values()] == [row["comment"] for row in before.values()]
    assert "This keeps the mark" in course.page("decisions/an_earlier_midway.jsonl")
    assert not (course.out / "canvas.csv").exists() and "decided out of 50" in course.question()

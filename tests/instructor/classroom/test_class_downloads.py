"""Downloads come in any order, none undoes what another brought, and each mark is for the right file."""

import json
import os
import shutil

import pytest

from classes import ENTRY, FULL, PART, PENALTY, THE_DAYS, ZERO, scores, zipped
from midway.assignments import load_assignment
from midway.instructor.handins.choice import NoChoice, choose_unaided
from midway.instructor.handins.listing import folder_files
from support import MIDWAY, ROOT, SOLUTION, run

UNCLEAR = "no clear choice of file"
ANN = "Ann Lee_1_assignsubmission_file/bidirectional.py"
BO = "Bo Chen_2_assignsubmission_file/bidirectional.py"
LATE = "Submitted for grading - 1 day 2 hours late"


def worksheet(course, status="Submitted for grading", day=5, year=2026):
    return course.gradebook(
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
        f'Participant 1,Ann Lee,{status},,50,"{day} October {year}, 9:26 PM"\n'
    )


def notebook(source):
    return json.dumps({"cells": [{"cell_type": "code", "source": source.decode()}]}).encode()


def test_which_file_is_graded(course):
    shortcut = (ROOT / "demos/shortcuts/first_touch.py").read_bytes()
    rows = course({
        "a_1_10_bidirectional.py": PART, "a_1_11_bidirectional_fixed.py": FULL,
        "b_2_20_bidirectional.py": FULL, "b_2_21_bidirectional2.py": PART,
        "c_3_30_bidirectional.py": FULL, "c_3_31_bidirectional (1).py": ZERO,
        "d_4_40_bidirectional.py": FULL, "d_4_41_bidirectional-1.py": PART,
        "e_5_50_bidirectional.py": ZERO, "e_5_51_work.ipynb": notebook(FULL),
        "f_6_60_Bidirectional.PY": FULL, "f_6_61_backup.py": FULL + b"# the same score", "f_6_62_plot.py": b"x = 1",
        "g_7_70_bidirectional.py": ZERO, "g_7_71_mine.py": FULL, "g_7_72_challenge-1.py": PART,
        "h_8_80_kit.zip": zipped({"starter/bidirectional.py": FULL, "demos/shortcuts/first_touch.py": shortcut}),
        "i_9_90_bidirectional.py": ZERO, "i_9_91_work.rar": b"Rar!",
    })  # fmt: skip
    assert list(scores(rows).values()) == [UNCLEAR, UNCLEAR, "50", "32", UNCLEAR, "50", "50", "50", UNCLEAR]
    assert "bidirectional.py (scores 32), bidirectional_fixed.py (scores 50)" in course.questions()[0]
    assert scores(course.answer("to grade this file"))["1"] == "32"
    course.decide(1, "file", "a_1_11_bidirectional_fixed.py")
    course.adjust("2,,,,,Bidirectional.py", "5,,,,,work.ipynb")
    assert list(map(scores(course()).get, "125")) == ["50"] * 3 and "0 files to grade" in course.printed
    course(None, *course.canvas())
    assert "The autograder's report" in json.loads(course.feedback()["e_5_51_work.ipynb"])["cells"][0]["source"]


def test_with_no_instructor_to_ask_the_file_of_the_right_name_is_graded(course):
    course.hand_in({"bidirectional.py": PART, "fixed.py": FULL, "a.ipynb": b"{}"}, as_zip=False)
    choice = choose_unaided(folder_files(course.download), load_assignment())
    assert choice.source == PART and "and not fixed.py, a.ipynb" in choice.notes[0]
    (course.download / "bidirectional.py").rename(course.download / "other.py")
    with pytest.raises(NoChoice, match="these differ"):
        choose_unaided(folder_files(course.download), load_assignment())


def test_folders_links_and_strays(course, tmp_path):
    (tmp_path / "download/empty").mkdir(parents=True)
    (tmp_path / "download/linker").mkdir()
    (tmp_path / "download/linker/bidirectional.py").symlink_to(SOLUTION)
    files = {"ann/starter/bidirectional.py": FULL, "ann/.git/bidirectional.py": PART, "notes.yml": b""}
    assert scores(course(files, as_zip=False)) == {"ann": "50", "empty": "no file", "linker": "refused"}
    assert "ignored: notes.yml" in course.printed and len(course.questions()) == 2


def test_an_unreadable_folder_is_refused(course):
    course.hand_in({"ann/notes.pdf": b"", "bo/bidirectional.py": FULL}, as_zip=False)
    (course.download / "bo").chmod(0)
    plain_user = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    if plain_user and (not shutil.which("setpriv") or run(*plain_user, "true", status=None).returncode):
        pytest.skip("root can read any folder")
    run(*plain_user, *MIDWAY, "class", course.download, "--out", course.out, *course.rubric())
    assert scores(course.rows()) == {"ann": "no file", "bo": "refused"}
    assert "Permission denied" in course.rows()["bo"]["note"]


def test_archives_past_the_limits_cost_only_their_owner(course, tmp_path):
    nested = zipped({"bidirectional.py": FULL})
    for _ in range(3):
        nested = zipped({"in.zip": nested})
    bomb = bytearray(zipped({"bidirectional.py": FULL}))
    size_at = bomb.index(b"PK\x01\x02") + 24
    bomb[size_at : size_at + 4] = (2**31).to_bytes(4, "little")
    rows = course({
        "deep/a.zip": nested,
        "bomb/a.zip": bytes(bomb),
        "big/bidirectional.py": b"#" * 2_000_000,
        "broken/a.zip": b"PK",
        "slip/a.zip": zipped({"../../../../bidirectional.py": FULL}),
    })  # fmt: skip
    assert scores(rows) == dict.fromkeys(["deep", "bomb", "big", "broken"], "refused") | {"slip": "50"}
    for id, words in {"deep": "nesting limit", "bomb": "unpacks to more", "big": "limit of 1 MB"}.items():
        assert words in rows[id]["note"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["download.zip", "out", "rubric.toml"]


def test_blackboards_attempts_and_receipts(course):
    rows = course({
        "HW_3_a_lee_attempt_2026-10-05-23-00-00_bidirectional-5.py": PART,
        "HW_3_a_lee_attempt_2026-10-07-00-01-00_bidirectional.py": FULL,
        "HW_3_a_lee_attempt_2026-10-07-00-01-00.txt": b"Name: Ann Lee (a_lee)\r\n",
        "HW_3_byu_attempt_2026-10-01-09-00-00.txt": b"",
    }, *course.rubric(PENALTY))  # fmt: skip
    assert scores(rows) == {"a_lee": "40", "byu": "no file"} and rows["a_lee"]["student"] == "Ann Lee"


def test_a_later_stub_or_archive_does_not_replace_work(course):
    course({"leeann_6_900_bidirectional.py": FULL, "chenbo_4_901_bidirectional.py": PART}, *course.canvas())
    rows = course({"leeann_6_970_bidirectional-1.py": ZERO, "chenbo_4_971_hw.tar.gz": b"x", "egandi_7_972_a.7z": b""})
    assert scores(rows) == {"6": "50", "4": "32", "7": "no file"} and course.changes() == []
    assert "nothing that can be graded (hw.tar.gz)" in rows["4"]["note"]
    assert "nothing that can be graded (hw.tar.gz)" in course.questions()[0] and course.upload() == {"6": "50"}
    assert b"It is your other file bidirectional.py" in course.feedback()["leeann_6_970_bidirectional-1.py"]
    course.adjust("6,,,,,bidirectional-1.py")
    assert scores(course())["6"] == "0"


@pytest.mark.parametrize(
    "names",
    [
        ("leeann_6_900_bidirectional.py", "leeann_6_950_mine.py"),
        [f"6-99 - Ann Lee - Oct {day}, 2026 900 AM - bidirectional.py" for day in (1, 5)],
    ],
)
def test_an_older_download_does_not_undo_a_newer(course, names):
    older, newer = names
    course({newer: FULL})
    assert scores(course({older: PART})) == {"6": "50"} and "has older files" in course.printed
    course.adjust(f'6,,,,,"{older}"')
    assert scores(course({newer: FULL})) == {"6": "32"}


def test_undated_files_that_come_again(course):
    course({ANN: PART})
    course({ANN: FULL})
    assert scores(course({ANN: PART})) == {"1": "50"} and "adds nothing" in course.printed and not course.questions()
    assert scores(course({ANN: PART, BO: FULL})) == {"1": "50", "2": "50"} and "gone back" in course.question()
    assert course.section("New names")[0].startswith("Bo Chen (2) is new")
    assert scores(course.answer("for the later one"))["1"] == "50" and not course.questions()


def test_worksheets_that_date_the_last_download_earlier_raise_a_question(course):
    header = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n"
    for day, code in ((6, FULL), (5, PART)):
        row = f'Participant 1,Ann Lee,Submitted for grading,,50.00,"{day} October 2026, 9:26 PM",-'
        course({ANN: code}, *course.gradebook(header + row))
    assert "dates another of their hand-ins later" in course.question()
    assert scores(course.answer("for that later one")) == {"1": "50"} and not course.questions()


def test_attempts_in_no_known_order_are_rivals(course):
    rows = course({f"6-99 - Ann Lee - {day} déc. 2024 0915 - a.py": code for day, code in ((7, FULL), (6, PART))})
    assert scores(rows) == {"6": UNCLEAR}


def test_a_later_download_of_one_students_folder(course):
    course({"ann/bidirectional.py": PART, "bo/bidirectional.py": PART})
    assert scores(course({"ann/code/bidirectional.py": FULL, "ann/report.pdf": b""})) == {"ann": "50", "bo": "32"}
    assert course.changes() == ["ann: from 32 to 50; a new file."]


def test_a_folder_beside_the_students_that_may_hold_more_of_them(course):
    files = {f"{folder}/bidirectional.py": FULL for folder in ("ann", "tuesday/cy", "tuesday/di")}
    assert scores(course(files)) == {"ann": "50", "tuesday": UNCLEAR} and "--level" in course.question()
    course.adjust("tuesday,,,,,,,nobody")
    assert scores(course(files, "--level", 2)) == {"ann": "50", "cy": "50", "di": "50"} and not course.questions()


def test_a_settled_mark_stays_while_a_later_hand_in_is_in_question(course):
    course({"leeann_6_900_bidirectional.py": PART}, *course.rubric(PENALTY), *course.canvas())
    rows = course({"leeann_LATE_6_910_bidirectional-1.py": PART, "leeann_LATE_6_911_readme.txt": b"Sorry."})
    assert (rows["6"]["score"], rows["6"]["late"], rows["6"]["readme"], course.questions()) == ("32", "no", "yes", [])
    course({"leeann_LATE_6_920_bidirectional-2.py": FULL})
    assert course.upload() == {} and "keeps a hand-in that earns 32" in course.question()
    assert scores(course.answer(THE_DAYS, DAYS=1.5)) == {"6": "40"} and not course.questions()


def test_an_entry_is_late_by_its_own_time(course):
    course(
        {"HW_ann_attempt_2026-10-01-08-00-00_bidirectional.py": FULL},
        *course.rubric(f"{PENALTY}[challenge]\nvalid = 5"),
    )
    row = course({"HW_ann_attempt_2026-11-20-08-00-00_challenge.py": ENTRY})["ann"]
    assert (row["score"], row["late"], row["late_days"]) == ("50", "yes", "46")
    course.adjust("ann,,,2")
    assert scores(course()) == {"ann": "54"}


def test_a_worksheet_dates_only_the_hand_in_that_it_came_with(course):
    course({ANN: PART}, *course.rubric(PENALTY), *worksheet(course))
    assert scores(course(None, *worksheet(course, LATE, 7))) == {"1": "32"} and "later hand-in" in course.question()
    assert scores(course({ANN: FULL}, *worksheet(course))) == {"1": "32"} and "fresh worksheet" in course.question()
    assert scores(course(None, *worksheet(course, LATE, 7))) == {"1": "40"} and not course.questions()
    assert scores(course(None, *worksheet(course))) == {"1": "40"}
    course(None, *worksheet(course, "Submitted for grading - Extension granted until: 9 October 2026", 7))
    assert course.changes() == ["Ann Lee (1): from 40 to 50; the gradebook, or a new try at grading."]


@pytest.mark.parametrize(("year", "is_asked"), [(2020, False), (2999, True)])
def test_a_worksheet_can_tell_of_a_hand_in_since_a_download_that_came_alone(course, year, is_asked):
    course({ANN: PART})
    course(None, *worksheet(course, year=year))
    assert ["later hand-in" in question for question in course.questions()] == [True] * is_asked
    assert scores(course({ANN: FULL}, *worksheet(course, day=6, year=year))) == {"1": "50"} and not course.questions()


def test_the_offered_command_makes_an_unpacked_copy_as_late_as_its_archive(course):
    course({ANN: PART}, *course.rubric(PENALTY), *worksheet(course))
    course({ANN.replace("bidirectional.py", "hw.tar.gz"): b"packed"}, *worksheet(course, LATE, 7))
    unpacked = course.write("unpacked.py", FULL.decode())
    assert scores(course.answer("to grade a repaired or unpacked copy", PATH=unpacked)) == {"1": "40"}
    assert not course.questions() and "the earlier file counts" not in course.printed
    assert scores(course.decide(1, "late_days", 1, "--hand-in", 2)) == {"1": "45"}
    assert scores(course.decide(1, "file", "none")) == {"1": "32"}


def test_namesakes_in_sections_and_a_change_of_section(course):
    course({"sec1/jkim/bidirectional.py": PART, "sec1/al/bidirectional.py": FULL})
    assert scores(course({"sec2/jkim/bidirectional.py": FULL})) == {"al": "50", "sec1 jkim": "32", "sec2 jkim": "50"}
    assert course.changes() == ["sec2 jkim: from no mark to 50; a new file."] and course.section("New names")
    course.adjust("sec2 jkim,,,,,,,sec1 jkim")
    assert scores(course()) == {"al": "50", "sec1 jkim": "50"}
    assert course.changes()[0] == "sec1 jkim: from 32 to 50; the decision same_as sec1 jkim (adjustments.csv)."
    course({"jkim/bidirectional.py": ZERO})
    assert "could be sec1 jkim or sec2 jkim" in course.question()


def test_same_as_for_a_login_and_a_stray_folder(course):
    files = {"hw-annie99/bidirectional.py": FULL, "bchen/bidirectional.py": PART, "old/bidirectional.py": FULL}
    course(files, *course.canvas())
    assert course.upload() == {"4": "32"} and len(course.questions()) == 2
    course.answer("to say whose it is", STUDENT="alee")
    assert scores(course.answer("to drop it")) == {"6": "50", "bchen": "32"} and not course.questions()
    assert course.upload() == {"6": "50", "4": "32"} and "old handed in is dropped" in course.printed
    course({"hw-annie99/bidirectional.py": PART})
    assert course.upload() == {"6": "32", "4": "32"}


def test_two_folders_that_fit_one_row_are_not_merged(course):
    course({"Ann Lee/bidirectional.py": FULL, "lee_ann/bidirectional.py": PART}, *course.canvas())
    assert course.upload() == {} and len(course.questions()) == 2
    course.adjust("Ann Lee,,,,,,,6", "lee_ann,,,,,,,6")
    assert scores(course()) == {"6": UNCLEAR}
    course.adjust("Ann Lee,,,,,,,6", "lee_ann,,,,,,,nobody")
    assert scores(course()) == {"6": "50"}


def test_an_anonymous_download_gives_no_upload_until_it_has_names(course):
    course({"anon_4_900_bidirectional.py": FULL, "anon_xY3z_901_bidirectional.py": PART})
    course(None, *course.canvas())
    assert course.upload() == {} and "Turn off anonymous grading" in course.printed
    rows = course({"leeann_6_900_bidirectional.py": FULL, "chenbo_4_901_bidirectional.py": PART})
    assert course.changes() == course.questions() == [] and scores(rows) == course.upload() == {"6": "50", "4": "32"}


def test_the_assignments_own_file_is_nobodys_name(course):
    assert "a folder or a file with their name" in course.refused({"bidirectional.py": FULL, "readme.txt": b""})


@pytest.mark.parametrize(
    ("answer", "score"), [("to grade this file", "50"), ("to keep the file that counts now", "32")]
)
def test_a_resubmission_as_a_text_file_is_a_question(course, answer, score):
    course({"leeann_6_900_bidirectional.py": PART})
    assert scores(course({"leeann_6_950_bidirectional.txt": FULL})) == {"6": "32"} and course.question()
    assert scores(course.answer(answer)) == {"6": score} and not course.questions()


def test_a_worksheet_that_tells_of_a_later_hand_in_holds_the_mark_without_a_late_rule_too(course):
    course({ANN: PART}, *worksheet(course))
    course(None, *worksheet(course, day=7))
    assert course.column("Grade") == [] and "later hand-in" in course.question()
    course.answer("to keep the file that counts now")
    assert course.column("Grade") == ["32"] and not course.questions()


def test_moodle_is_offered_by_site(course):
    course({ANN: FULL}, *course.rubric(PENALTY), *worksheet(course, LATE))
    assert "Moodle can take off a late penalty of its own" in course.printed and "by_site" in course.printed


def test_two_names_under_one_brightspace_number_are_two_students(course):
    ann, bo = (
        f"397001-255700{at} - {name} - Oct 1, 2026 900 AM - a.py" for at, name in enumerate(["Ann Lee", "Bo Chen"])
    )
    course({ann: FULL})
    for files in ({bo: PART}, {ann: FULL, bo: PART}, {bo: PART + b"#"}):
        assert {row["student"]: row["score"] for row in course(files).values()} == {"Ann Lee": "50", "Bo Chen": "32"}


def test_readmes_that_cannot_be_read_are_listed(course):
    readmes = {"a": "With Zoë".encode("utf-16"), "b": "With Zoë".encode("cp1252"), "c": b"Alone"}
    course({f"{name}/readme.txt": text for name, text in readmes.items()})
    assert "not read" in course.section("Partners")[0] and course.section("Partners")[0].endswith(": a; b.")

"""The adjustments files, the late rule and partners."""

import re

import pytest

from classes import ADJUSTMENTS, ENTRY, FULL, PART, PENALTY, THE_DAYS, scores, zipped
from support import SOLUTION

FILES = {"leeann_6_900_bidirectional.py": FULL, "chenbo_4_902_bidirectional.py": PART}
STAND = "to let it stand"


def test_a_score_is_questioned_with_what_the_late_file_earns(course):
    course(FILES, *course.rubric(PENALTY))
    course.adjust("4,35")
    course()
    course({"chenbo_LATE_4_950_bidirectional.py": FULL})
    assert "The autograder gives 50" in course.question()
    row = course.answer(STAND)["4"]
    assert (row["score"], row["auto"]) == ("35", "50") and "awaits" not in row["note"] and not course.questions()


def test_days_are_questioned_when_the_same_code_turns_out_to_have_been_on_time(course):
    course({"chenbo_LATE_4_950_bidirectional.py": FULL}, *course.rubric(PENALTY), *course.canvas())
    course.adjust("4,,,2", "6,,,0")
    assert scores(course())["4"] == "40" and not course.questions()  # Ann's extension comes before her work
    course({"chenbo_4_902_bidirectional.py": FULL})
    assert "come to say on time" in course.question()
    row = course.answer("to withdraw it")["4"]
    assert row["score"] == "50" and "extension" not in row["how"] and not course.questions()


def test_a_group_that_comes_again_under_another_id_is_a_question(course):
    course({"owls_6_900_bidirectional.py": FULL}, *course.canvas())
    course.adjust("6,,,,4")
    course({"owls_4_950_bidirectional.py": PART})
    assert "has the name of owls (6)" in course.question()
    assert scores(course.answer("if they are one group")) == {"6": "32", "4": "32"} and not course.questions()


def test_a_decision_under_an_anonymous_id_follows_the_file(course):
    course({"LATE_anon_def34_901_bidirectional.py": FULL}, *course.rubric(PENALTY))
    course.answer(THE_DAYS, DAYS=1)
    assert scores(course({"leeann_LATE_6_901_bidirectional.py": FULL})) == {"6": "45"} and not course.questions()


def test_a_later_archive_that_replaces_nothing_is_listed(course):
    course({"ann/bidirectional.py": PART})
    assert (
        scores(course({"ann/work.tar.gz": b"x"})) == {"ann": "32"} and "(work.tar.gz), so the earlier" in course.printed
    )


def test_each_mistake_in_the_adjustments_is_refused_with_its_line(course):
    course(FILES | {"leeann_8_903_bidirectional.py": FULL})
    mistakes = {
        "Zed,1": "unknown",
        "Ann Lee,1": "ambiguous",
        "4,45/50": "plain number",
        "4,nan": "plain number",
        "4,,,-1": "negative",
        "4,,,,4": "own partner",
        "4,,,,Zed": "unknown",
        "4,,,,,,,,,45": "like 'keep 45'",
        ",3": "student cell is empty",
        "6,,2": "line 2 gives leeann (6) another add",
    }
    course.adjust('6,,1,,,,"two\nlines"', *mistakes)
    *errors, _ = course.refused().splitlines()
    for line, (error, cause) in enumerate(zip(errors, mistakes.values(), strict=True), 4):
        assert f"adjustments.csv, line {line}: " in error and cause in error
    for text, cause in {
        "student,scores\n4,1": "Did you mean score?",
        "4,1": "no column titled student",
        "student,comment\n4,Good, mostly": "line 2: ' mostly' is under no column",
        ADJUSTMENTS + '4,,,,,,"Good\n6,1': "line 2: a quote is never closed",
        "student,file\n4,missing.py": "one of the student's: bidirectional.py (hand-in 1)",
        "student,score\n4,1\nchenbo,2": "another score",
        "student,same_as\n4,Zed": "unknown",
        'student,score,add\n"4,,2",,': "line 2: '4,,2' is all in one cell",
    }.items():
        course.write("out/adjustments.csv", text)
        assert cause in course.refused()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffAI 101;;;\r\n;;;\r\nAdd;Student ;Late days;Notes\r\n\u22121,5;6,0;;ill\r\n;;;\r\n+2;8;0;\r\n",
        "sep=\t\nSTUDENT\tADD\nLEE, ANN\t-1.50\n\n Bo  Chen \t'+2\n",
        "alee,-1.5\n" + "4,,ok\n" * 30 + "student,add,note\nbchen,2\n",
    ],
)
def test_adjustments_as_a_spreadsheet_saves_and_sorts_them(course, text):
    course.write("out/adjustments.csv", text)
    assert scores(course(FILES, *course.canvas())) == {"6": "48.5", "4": "34"}


def test_each_marker_has_a_file_and_no_student_is_told_its_name(course):
    course.adjust("4,,,,,,Long lines.")
    course.write("out/Adjustments-Suspected-Copying.CSV", "student,add,note\n4,-0.5,Like Ann's")
    course.write("out/adjustments.xlsx", "")
    course.write("out/regrades.csv", "Student;Score\n4;50")
    row = course(FILES, *course.canvas())["4"]
    assert row["score"] == "31.5" and row["how"].endswith("The instructor took off 0.5.")
    assert [each.split()[0] for each in course.questions()] == ["adjustments.xlsx", "regrades.csv"]
    course.decide(4, "note", "Ask Uma")
    told = course.page(f"{row['folder']}/feedback.html") + course.feedback()["chenbo_4_902_bidirectional.py"].decode()
    assert "Long lines." in told and not re.search(r"Suspected|adjustments|Like Ann|Uma|\bTam\b", told)


def test_how_the_columns_combine(course):
    files = {f"{name}/bidirectional.py": FULL for name in "abcfg"} | {"d/bidirectional.py": PART, "e/x.pdf": b""}
    course.adjust("a,12,5,3", "b,,-9,20", "c,,-4,1,d", "e,,,,d", "f,10,,,g")
    rows = course(files, *course.rubric("[late]\npercent_per_day = 12.5"))
    assert scores(rows) == {"a": "12", "b": "0", "c": "39.75", "d": "43.75", "e": "43.75", "f": "10", "g": "50"}
    assert [row["auto"] for row in rows.values()] == ["50", "50", "50", "32", "", "50", "50"]
    assert "add 5 (adjustments.csv) is unused" in course.printed and not course.questions()


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["4,,2,,degan", "degan,,2"], ["34", "34"]),
        (["4,,,,degan", "degan,,-10"], ["32", "22"]),
        (["4,,-3,,degan"], ["29", "32"]),
        (["4,0,,,degan"], ["0", "32"]),
    ],
)
def test_points_for_a_partner_who_handed_in_nothing(course, lines, expected):
    course.adjust(*lines)
    assert list(map(scores(course(FILES, *course.canvas())).get, "47")) == expected


def test_one_partner_hands_in_the_entry_and_the_other_the_work(course):
    course.adjust("ann,,,,bo")
    rows = course({"ann/challenge.py": ENTRY, "bo/bidirectional.py": PART}, *course.rubric("[challenge]\nvalid = 3"))
    assert scores(rows) == {"ann": "35", "bo": "35"} and not course.questions()


def test_late_days_do_not_land_on_a_later_hand_in(course):
    course.adjust("6,,,2")
    course({"leeann_LATE_6_900_bidirectional.py": PART}, *course.rubric(PENALTY))
    for files in ({"leeann_LATE_6_950_bidirectional-1.py": FULL}, None):
        assert scores(course(files)) == {"6": "25.6"} and "for hand-in 2" in course.question()
    assert scores(course.answer(THE_DAYS, DAYS=2)) == {"6": "40"} and not course.questions()
    assert scores(course({"leeann_LATE_6_960_bidirectional-2.py": FULL + b"#"})) == {"6": "40"}
    assert scores(course.answer(THE_DAYS, DAYS=5)) == {"6": "25"} and not course.questions()


def test_the_days_of_the_work_do_not_pass_to_a_later_entry(course):
    course.adjust("6,,1,2")
    course({"leeann_LATE_6_900_bidirectional.py": FULL}, *course.rubric(f"{PENALTY}[challenge]\nvalid = 5"))
    assert scores(course({"leeann_LATE_6_950_challenge.py": ENTRY})) == {"6": "41"} and len(course.questions()) == 2
    assert scores(course.answer(STAND)) == {"6": "41"} and "no credit for the challenge yet" in course.question()
    assert scores(course.answer(THE_DAYS, DAYS=2)) == {"6": "45"} and not course.questions()


def test_an_extension_may_come_before_the_work(course):
    course.adjust("5,,,0")
    course(FILES, *course.rubric(PENALTY), *course.canvas())
    assert scores(course({"díazcy_LATE_5_950_bidirectional.py": FULL}))["5"] == "50" and not course.questions()


def test_a_repaired_copy_is_as_late_as_what_it_repairs(course):
    course.write("out/repaired/ann.py", FULL.decode())
    course.adjust("ann,,,,,repaired/ann.py")
    course({"HW_ann_attempt_2026-10-01-08-00-00_bidirectional.py": PART}, *course.rubric(PENALTY))
    assert scores(course({"HW_ann_attempt_2026-10-08-08-00-00_bidirectional.py": FULL + b"#"})) == {"ann": "50"}
    assert "file repair-" in course.question()
    assert course.answer(STAND)["ann"]["late"] == "no" and not course.questions()
    assert scores(course.decide("ann", "file", "none")) == {"ann": "35"}


def test_a_score_stays_as_written_when_the_total_changes(course):
    course.adjust("6,40")
    course(FILES, *course.canvas())
    (course.out / "adjustments.csv").unlink()
    for arguments in (course.rubric("[points.bfs]\npaths = 14"), []):
        assert scores(course(None, *arguments))["6"] == "40" and "decided out of 50" in course.question()
        course.adjust("6,40")
    assert "6" not in course.upload()
    assert (
        scores(course.answer(f"{STAND} as written"))["6"] == "40"
        and not course.questions()
        and course.upload()["6"] == "33.33"
    )


def test_a_score_and_then_a_new_hand_in(course):
    course.adjust("4,40")
    course(FILES)
    for files in ({"chenbo_4_950_bidirectional-1.py": FULL}, None):
        assert scores(course(files))["4"] == "40" and "The autograder gives 50" in course.question()
    assert scores(course.answer("to change it", POINTS=44))["4"] == "44" and not course.questions()


def test_a_replaced_file_can_still_be_chosen(course):
    course({"ann/bidirectional.py": FULL})
    course({"ann/bidirectional.py": PART})
    assert scores(course.decide("ann", "file", "bidirectional.py", "--hand-in", 1)) == {"ann": "50"}
    assert scores(course({"ann/bidirectional.py": PART + b"#"})) == {"ann": "50"} and "latest" in course.question()
    assert scores(course.answer(STAND)) == {"ann": "50"} and not course.questions()


def test_a_bare_file_name_is_not_taken_from_the_current_folder(course, monkeypatch):
    course({"leeann_6_900_mine.py": PART})
    course.adjust("6,,,,,bidirectional.py")
    monkeypatch.chdir(SOLUTION.parent)
    assert "line 2: bidirectional.py is not" in course.refused()


@pytest.mark.parametrize(
    ("rubric", "named"),
    [('[course]\ndue = "05/10/2026"', "course.due"), ("[late]\npercent_per_day = 101", "late.percent_per_day")],
)
def test_bad_course_rules(course, rubric, named):
    assert named in course.refused(FILES, *course.rubric(rubric)) and not course.out.exists()


def test_readmes_that_name_a_classmate(course):
    document = zipped({"word/document.xml": "<w:p><w:t>Partner: Di E</w:t><w:t>gan</w:t></w:p>"})
    course({
        "Ann Lee/bidirectional.py": FULL, "Ann Lee/readme": b"Ann Lee, and CHEN, Bo. I will add more.",
        "Bo Chen/bidirectional.py": PART, "Bo Chen/readme.md": b"I worked with Ann.",
        "Cy Diaz/bidirectional.py": FULL, "Cy Diaz/README.docx": document,
        "Di Egan/bidirectional.py": FULL, "Will Fox/bidirectional.py": FULL,
    })  # fmt: skip
    assert [line.partition(" If ")[0] for line in course.section("Partners")] == [
        "The readme of Ann Lee names Bo Chen. Their marks differ: 50 and 32.",
        "The readme of Cy Diaz names Di Egan.",
    ]


def test_a_score_is_questioned_when_the_partners_work_changes(course):
    course.adjust("degan,40,,,4")
    course(FILES, *course.canvas())
    assert scores(course({"chenbo_4_950_a.py": FULL}))["7"] == "40" and "a partner's latest" in course.question()
    assert scores(course.answer("to change it", POINTS=45))["7"] == "45" and not course.questions()
    course({"chenbo_4_960_a.py": FULL + b"#"})
    assert "score 45" in course.question()

"""Each site's gradebook is read strictly, and no upload can do harm."""

import os
import time

import pytest

from classes import CANVAS_EXPORT, COLUMN, FULL, PART, PENALTY, ZERO, scores, table, unzipped, zipped

FILES = {"leeann_6_900_bidirectional.py": FULL, "chenbo_4_902_bidirectional.py": PART}
IN_MOODLE = {f"{who}_assignsubmission_file/bidirectional.py": PART for who in ("Ann Lee_11", "Bo Chen_12")}
GERMAN = (
    "ID,Vollständiger Name,Matrikelnummer,Status,Bewertung,{},Bewertung kann geändert werden,Zuletzt geändert (Abgabe),"
    "Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
    'Teilnehmer/in11,Ann Lee,12,Zur Bewertung abgegeben - 5 Stunden zu spät,,"{}",Ja,"6. Oktober 2026, 04:59",-,\n'
    'Teilnehmer/in12,Bo Chen,11,Zur Bewertung abgegeben,,"{}",Nein,"5. Oktober 2026, 10:37",-,\n'
)
TEAMS = """Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade
Participant 1,Ann Lee,ann@example.edu,Submitted,Team A,,50.00
Participant 2,Bo Chen,bo@example.edu,Submitted,Team B,,50.00
Participant 3,Cy Diaz,cy@example.edu,Submitted,Team A,,50.00
Participant 4,Di Egan,di@example.edu,Submitted,Default group,,50.00
Participant 5,Ed Fox,ed@example.edu,Submitted,Cats & Dogs,,50.00
Participant 6,Flo Gray,flo@example.edu,No submission,Owls,,50.00
"""
BLACKBOARD = """"Last Name","First Name","Username","Q [Total Pts: 9 Score] |60","Bidirectional search [Total Pts: {}"
"Ito","Zoë","zito","3","Needs Grading(40.00)"
"Lee","Ann","alee1","4",""
"Lee","Ann","alee2","5","70.00"
"Yu","Al","ayu","6",""
"""


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"Username,Bidirectional Search [Total Pts: 100 Letter] |61\nalee01,", "Change the column to Score"),
        (b"Username,Bidirectional Search [Total Pts: 100 Percentage] |61\nalee01,", "Change the column to Score"),
        (
            b"HW 3,Points\n\nDisplay ID,ID,Last Name,First Name,grade\nalee,alee,Lee,Ann,",
            "no gradebook that midway knows",
        ),
        (b"First name,Last name,ID number,Assignment: HW (Real)\nAnn,Lee,1,-", "Download grading worksheet"),
        (b"Username,Bidirectional Search Scheme Symbol,End-of-Line Indicator\n#al01,,#", "in points: none"),
        (b"Name,SID,Total Score,Max Points,Submission ID,View Count\nAnn Lee,A01,50.0,50.0,31,0", "Gradescope"),
        (GERMAN.format("Skala", *["schlecht  gut"] * 2).encode(), "scale"),
        (b"Name,Mark,Out of\nAnn Lee,,50", "neither"),
        (b'Student,ID,Bidirectional search (1)\nPoints Possible,,"1,000"\nAnn Lee,6,', "'1,000'"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_by_name(course, content, named):
    (course.folder / "book.csv").write_bytes(content)
    assert named in course.refused(FILES, "--gradebook", course.folder / "book.csv") and not course.out.exists()


@pytest.mark.parametrize(
    ("titles", "points", "cells", "ours"),
    [
        ("Quiz (1),BIDIRECTIONAL SEARCH (2)", "50,100", ",", "BIDIRECTIONAL SEARCH (2)"),
        ("HW 3: Bidirectional search (1),HW 4 (2)", "50,60", ",", None),
        ("HW 3 (1),Final Score", "50,(read only)", ",", None),
        ("HW3 (1),Quiz 3: Bidirectional Search (2)", "100,50", ",", None),
        ("Programming Assignment 2 (1),Bidirectional Search Quiz (2)", "50,10", ",", None),
        ("Programming Assignment 2 (1),Bidirectional Search Quiz (2)", "50,50", ",", None),
        ("HW 3 (1),HW 4 (2)", "50,50", ",0", None),
        ("Bidirectional Search (1),Bidirectional Search (2)", "50,50", ",", None),
    ],
)
def test_which_canvas_column_is_ours(course, titles, points, cells, ours):
    export = course.gradebook(f"Student,ID,{titles}\nPoints Possible,,{points}\nAnn Lee,6,{cells}")
    if ours is None:
        assert "--column" in course.refused(FILES, *export)
        ours = titles.split(",")[0]
        export += ["--column", ours]
    course(FILES, *export)
    course(None, *course.export_again())
    assert table(course.out / "gradebook.csv")[0] == ["Student", "ID", ours]


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252")])
def test_a_canvas_upload_has_only_our_column_and_no_empty_cell(course, delimiter, encoding):
    def saved(*lines):
        return "".join(line.replace("|", delimiter) + "\r\n" for line in lines).encode(encoding)

    (course.folder / "book.csv").write_bytes(saved(
        "AI 101", "", f"LastName|FirstName|ID|Quiz (8)|{COLUMN}|Final Score", "||||Manual Posting|",
        'Mögliche Punkte|||9|"1,000.00"|(read only)', "Lee|Ann|6|3||1", "Ruiz|José|4|3||1",
        "Fox|Ed|9|3|12|1", "Yu|Al|3|||",
    ))  # fmt: skip
    course(FILES | {"yual_3_903_a.pdf": b""}, "--gradebook", course.folder / "book.csv")
    maximum = '"1,000.00"' if delimiter == "," else "1,000.00"
    assert (course.out / "gradebook.csv").read_bytes() == saved(
        f"LastName|FirstName|ID|{COLUMN}", f"Mögliche Punkte|||{maximum}", "Lee|Ann|6|1000", "Ruiz|José|4|640"
    )


def test_no_upload_without_a_fresh_export(course):
    def uploads():
        return [path.name for path in sorted(course.out.iterdir()) if path.name in ("feedback.zip", "gradebook.csv")]

    course(FILES)
    assert uploads() == [] and not (course.out / "canvas.csv").exists() and "Export the gradebook" in course.printed
    stale = course.canvas()
    course(None, *stale)
    assert uploads() == ["feedback.zip", "gradebook.csv"]
    course.decide(4, "add", 1)
    assert uploads() == [] and "Export the gradebook again" in course.printed and not course.questions()
    for arguments in ([], stale):
        course(None, *arguments)
        assert uploads() == [] and "Export the gradebook again" in course.printed and not course.questions()
    course(None, *course.canvas("45", "32"))
    assert course.upload() == {"4": "33"} and "holds 45" in course.question()


def test_an_export_from_the_future_serves_once(course):
    export = course.canvas()
    os.utime(export[1], (time.time() + 3600,) * 2)
    for expected in ({"6": "50", "4": "32"}, {}):
        course(FILES, *export)
        assert course.upload() == expected
    course(None, *course.canvas())
    assert course.upload() == {"6": "50", "4": "32"}


def test_a_return_to_an_earlier_mark_of_midways_is_a_regrade(course):
    course({"leeann_6_900_bidirectional.py": ZERO}, *course.canvas())
    course({"leeann_6_950_bidirectional.py": FULL}, *course.canvas("0"))
    assert course.upload() == {"6": "50"}
    course(None, *course.canvas("0"))
    assert course.upload() == {} and "holds 0, and midway has 50" in course.question()


def test_feedback_never_contradicts_a_cell_that_is_kept(course):
    rows = course(FILES, *course.canvas("0"))
    for _ in range(2):
        assert list(course.feedback()) == ["chenbo_4_902_bidirectional.py"]
        page = course.page(f"{rows['6']['folder']}/feedback.html")
        assert "Your mark is in the gradebook" in page and "50 / 50" not in page
        course.decide(6, "gradebook", "keep 0")


def test_a_cell_that_canvas_filled_is_a_question_that_can_be_overruled(course):
    course.adjust("4,,,,degan")
    course(FILES, *course.canvas())
    before = (course.out / "grades.csv").read_bytes()
    for export in (course.canvas("45", "32", "EX", "0"), []):
        course(None, *export)
        assert course.upload() == {} and len(course.questions()) == 2 and "entered" not in course.printed
    assert (course.out / "grades.csv").read_bytes() == before
    course.answer("to leave the cell")
    course.answer("to enter 50")
    assert course.upload() == {"6": "50"} and "from 45 to 50" in course.printed and not course.questions()
    course(None, *course.canvas("40", "32", "EX", "0"))
    assert "holds 40" in course.question()


def test_keep_holds_for_a_mark_of_midways_own_too(course):
    course(FILES, *course.canvas())
    course({"chenbo_4_950_bidirectional.py": FULL}, *course.canvas("50.00", "32.00"))
    assert course.upload()["4"] == "50"
    course.adjust("4,,,,,,,,,keep 32")
    course()
    assert "4" not in course.upload() and not course.questions()


def test_an_export_that_is_older_than_the_last_gives_no_upload(course):
    older = course.write("older.csv", CANVAS_EXPORT.format("", "", "", ""))
    course({"leeann_6_900_bidirectional.py": FULL}, *course.canvas("45"))
    course(None, "--gradebook", older)
    assert course.upload() == {} and "Export the gradebook again" in course.printed


def test_a_mark_that_is_withdrawn_is_not_erased(course):
    course(FILES, *course.canvas())
    course.adjust("6,,,,,,,nobody")
    course(None, *course.canvas("50", "32"))
    assert course.upload() == {} and "still holds 50" in course.question()
    assert list(course.feedback()) == ["chenbo_4_902_bidirectional.py"]


def test_a_canvas_groups_feedback_holds_nothing_personal(course):
    course.adjust("6,,-2,,5,,You were absent.", "4,,,,,,Well argued.")
    files = {"owls_6_900_kit.zip": zipped({"bidirectional.py": FULL}), "chenbo_4_902_bidirectional.py": PART}
    course(files, *course.canvas())
    returned = course.feedback()
    text = unzipped(returned["owls_6_900_kit.zip"])["bidirectional.py"].removeprefix(FULL)
    assert b"Score: 50/50" in text and not any(word in text for word in (b"absent", b"48", b"Ann", b"took off"))
    assert b"Well argued." in returned["chenbo_4_902_bidirectional.py"]


def test_feedback_does_not_go_back_to_the_user_who_sent_anothers_work(course):
    course.adjust("6,,,,,,,5")
    course(FILES, *course.canvas())
    assert course.upload() == {"4": "32", "5": "50"} and list(course.feedback()) == ["chenbo_4_902_bidirectional.py"]


def test_a_german_worksheet_with_a_locked_row(course):
    course(IN_MOODLE, *course.rubric(PENALTY), *course.gradebook(GERMAN.format("Bestwertung", "100,00", "100,00")))
    assert course.column("Bewertung") == ["57,6"] and "Bo Chen (12): the gradebook's row is locked" in course.question()
    assert course.column("Feedback als Kommentar")[0].startswith("Final mark: 28.8/50.")
    steps = course.section("To upload")
    assert "before anybody" in steps[0] and "gradebook.csv" in steps[1] and "feedback.zip" in steps[2]


def test_a_worksheet_with_split_names(course):
    header = "Identifier,First name,Last name,Username,Status,Grade (Search),Maximum grade,Grade can be changed\n"
    rows = course(IN_MOODLE, *course.gradebook(f"{header}Participant 11,Ann,Lee,alee,Submitted,,100.00,Yes"))
    assert rows["11"]["student"] == "Ann Lee" and course.column("Grade (Search)") == ["64"]
    assert "Bo Chen (12) fits nobody" in course.question()


@pytest.mark.parametrize("header", ["Group", "Ryhmä"])
def test_a_moodle_teams_mark_goes_to_its_members_and_no_zip_is_written(course, header):
    teams = {"Team A_2": FULL, "Team B_3": ZERO, "Default group": PART, "Cats  Dogs_1": PART, "Wombats_6": FULL}
    course({f"{team}_assignsubmission_file/bidirectional.py": code for team, code in teams.items()})
    assert not (course.out / "feedback.zip").exists()
    sheet = TEAMS.replace("Group,", f"{header},")
    course(None, *course.gradebook(sheet))
    assert course.column("Grade") == ["50", "0", "50", "32", "32"] and course.changes() == []
    assert "Wombats (6) fits nobody" in course.question() and "grade of 0, so check those of: Bo" in course.printed
    assert not (course.out / "feedback.zip").exists() and "wrong group" in course.printed
    course.adjust("team a,,-1", "Wombats,,,,,,,flo")
    course()
    assert course.column("Grade") == ["49", "0", "49", "32", "32", "50"]
    course.adjust("team a,,-1", "Cy Diaz,,-5", "Wombats,,,,,,,flo")
    assert scores(course())["3"] == "45"
    course(None, *course.gradebook(sheet.replace("Submitted,Cats & Dogs", "Submitted,Team B")))
    assert "Ed Fox (5): from 32 to 0; a change of whose work counts." in course.changes()


def test_moodle_folders_for_each_member_under_blind_marking_or_of_another_name(course):
    names = ["Team A-Ann Lee_1", "Participant_2", "Cy Moss_3"]
    rows = course({f"{name}_assignsubmission_file_/a.py": FULL for name in names}, *course.gradebook(TEAMS))
    assert course.column("Grade")[:3] == ["50", "50"] and "that of Cy Diaz" in course.question()
    assert scores(rows)["3"] == "50"
    course.answer("to say whose it is", STUDENT="Cy Diaz")
    assert course.column("Grade")[:3] == ["50"] * 3


def test_an_essay_full_of_semicolons_does_not_change_the_separator(course):
    sheet = f"Identifier,Full name,Grade,Maximum grade,Online text\nParticipant 11,Ann Lee,,50,{'a&nbsp;' * 40}"
    course(IN_MOODLE, *course.gradebook(sheet))
    assert course.column("Grade") == ["32"]


@pytest.mark.parametrize(
    ("delimiter", "encoding", "worth"),
    [(",", "utf-8-sig", "100 Score] |61"), ("\t", "utf-16", "up to 100 Score] |61")],
)
def test_blackboards_gradebook(course, delimiter, encoding, worth):
    (course.folder / "book.xls").write_bytes(BLACKBOARD.format(worth).replace(",", delimiter).encode(encoding))
    codes = {"zito": FULL, "alee1": PART, "alee2": FULL, "ayu9": FULL}
    files = {f"HW_{login}_attempt_2026-10-01-08-00-00_a.py": code for login, code in codes.items()}
    files["HW_ayu9_attempt_2026-10-01-08-00-00.txt"] = b"Name: Al Yu (ayu9)"
    course(files, "--gradebook", course.folder / "book.xls")
    assert table(course.out / "gradebook.csv") == [
        ["Last Name", "First Name", "Username", f"Bidirectional search [Total Pts: {worth}"],
        ["Ito", "Zoë", "zito", "100"],
        ["Lee", "Ann", "alee1", "64"],
    ]
    assert "(ayu9) is not in the gradebook" in course.questions()[0] and "holds 70.00" in course.questions()[1]


def test_brightspaces_gradebook(course):
    ours = "Bidirectional Search Points Grade <Numeric MaxPoints:20 Weight:5>"
    export = course.gradebook(
        f"OrgDefinedId,Username,Last Name,First Name,Q Points Grade <Numeric MaxPoints:9>,{ours},"
        "End-of-Line Indicator\n"
        "#0071,#alee,Lee,Ann,3,,#\n#0072,#alee2,Lee,Ann,3,,#\n#5,#bchen,Chen,Bo,3,,#\n#6,#ayu,Yu,Al,3,,#"
    )
    names = {"5-99 - 0072 - Ann Lee": FULL, "6-99 - Bo Chen": PART, "7-99 - Ann Lee": FULL}
    course({f"{name} - Oct 1, 2026 900 AM - a.py": code for name, code in names.items()}, *export)
    assert table(course.out / "gradebook.csv") == [
        ["OrgDefinedId", "Username", "Last Name", "First Name", ours, "End-of-Line Indicator"],
        ["#0072", "#alee2", "Lee", "Ann", "20", "#"],
        ["#5", "#bchen", "Chen", "Bo", "12.8", "#"],
    ]
    assert "Ann Lee (7) could be" in course.question()


def test_clones_go_by_their_logins(course):
    clones = {"hw-3-alee": FULL, "hw-3-BChen": PART, "hw-3-x-cdiaz": FULL, "old-degan": FULL}
    files = {f"{name}/bidirectional.py": code for name, code in clones.items()}
    course(files, *course.canvas())
    assert course.upload() == {} and "--site clones" in course.questions()[0]
    course(files, "--site", "clones")
    assert course.upload() == {"6": "50", "4": "32"} and len(course.questions()) == 2
    course({"hw-3-degan/bidirectional.py": PART})
    assert course.upload()["7"] == "32"


def test_folders_that_begin_alike_are_not_taken_for_clones(course):
    export = course.gradebook("Student,ID,SIS Login ID,Bidirectional search (12)\nJon Yu,7,john,")
    course({"smith-john/bidirectional.py": FULL, "smith-jane/bidirectional.py": PART}, *export)
    assert course.upload() == {} and len(course.questions()) == 2


def cell_of_ann(course, text):
    return course.gradebook(f"Student,ID,Bidirectional search (12)\nAnn Lee,6,{text}")


def test_a_replace_serves_once(course):
    course({"leeann_6_900_bidirectional.py": FULL}, *cell_of_ann(course, 0))
    course.answer("to enter 50")
    course()
    assert course.upload() == {"6": "50"}
    course(None, *cell_of_ann(course, 50))
    course(None, *cell_of_ann(course, 0))
    assert course.upload() == {} and "holds 0" in course.question()
    course.answer("to enter 50")
    assert course.upload() == {"6": "50"} and not course.questions()


@pytest.mark.parametrize(("answer", "upload"), [("to enter 50", {"6": "50"}), ("to leave the cell", {})])
def test_a_keep_is_for_the_mark_that_it_was_decided_against(course, answer, upload):
    course({"leeann_LATE_6_900_bidirectional.py": PART}, *cell_of_ann(course, 28))
    assert "by_site" in course.question()
    course.answer("to leave the cell")
    course({"leeann_LATE_6_910_bidirectional.py": FULL})
    assert course.upload() == {} and "holds 28, and midway has 50" in course.question()
    course.answer(answer)
    assert course.upload() == upload and not course.questions()


def test_two_clones_of_one_student_do_not_bring_back_replaced_code(course):
    course({"hw-alee/bidirectional.py": PART, "hw-bchen/bidirectional.py": PART}, *course.canvas(), "--site", "GitHub")
    course({"hw-alee/bidirectional.py": FULL, "hw-annie/bidirectional.py": PART + b"#"})
    course.adjust("annie,,,,,,,alee")
    assert "no clear choice of file" in scores(course()).values() and "6" not in course.upload()


def test_a_name_that_the_gradebooks_encoding_hides(course):
    (course.folder / "book.csv").write_bytes("Student,ID,Bidirectional search (12)\nCy Díaz,5,".encode("cp1252"))
    course({"Cy Díaz/bidirectional.py": FULL}, "--gradebook", course.folder / "book.csv")
    assert "CSV UTF-8" in course.question()
    assert [row["student"] for row in course.answer("to say whose it is", STUDENT=5).values()] == ["Cy Díaz"]


def test_no_comment_in_moodle_gives_another_mark_than_its_cell(course):
    header = "Identifier,Full name,Grade,Maximum grade,Feedback comments\n"
    course(IN_MOODLE, *course.gradebook(f"{header}Participant 11,Ann Lee,,50,\nParticipant 12,Bo Chen,,50,"))
    ann, bo = course.column("Feedback comments")
    course.adjust("11,,,,,,,,,keep 20", "12,,1")
    course(
        None,
        *course.gradebook(f'{header}Participant 11,Ann Lee,20,50,"{ann}"\nParticipant 12,Bo Chen,32,50,"{bo} See me."'),
    )
    assert course.column("Grade") == ["20"] and course.column("Feedback comments") == [
        "Your mark is the grade that is shown here."
    ]
    assert "Bo Chen (12): somebody added to midway's comment" in course.question()


@pytest.mark.parametrize(("cells", "is_warned"), [(("", ""), True), (("50", ""), False)])
def test_an_export_that_lacks_a_whole_upload_may_be_old_and_one_cleared_cell_is_just_filled(course, cells, is_warned):
    course({"leeann_6_900_bidirectional.py": FULL, "chenbo_4_902_bidirectional.py": PART}, *course.canvas())
    course(None, *course.canvas(*cells))
    assert ("copy of an old export" in course.printed) == is_warned and course.upload()["4"] == "32"

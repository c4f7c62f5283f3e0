"""Decisions are records: no copy, older file or other marker's folder can double one or lose one."""

import shutil
import subprocess
from pathlib import Path

import pytest

from classes import CANVAS_EXPORT, FULL, PART, PENALTY, THE_DAYS, Course, scores
from midway.base.errors import InputError
from support import MIDWAY

FILES = {"leeann_6_900_bidirectional.py": FULL, "chenbo_4_902_bidirectional.py": PART}


@pytest.fixture
def copy(course, tmp_path_factory):
    """Another marker's copy of a folder that has been graded."""
    course(FILES, *course.canvas())
    return Course(Path(shutil.copytree(course.folder, tmp_path_factory.mktemp("copy") / "course")))


def send(copy, course, name, to=None):
    (course.out / "decisions").mkdir(exist_ok=True)
    shutil.copy(copy.out / "decisions" / name, course.out / "decisions" / (to or name))
    return scores(course())


def test_to_change_or_withdraw_a_decision_only_adds_to_the_log(course):
    course(FILES)
    log = ""
    for value, score in (("-2,5", "29.5"), (3, "35"), ("None", "32"), (3, "35")):
        assert scores(course.decide(4, "add", f" {value}"))["4"] == score
        assert course.page("decisions/Tam.jsonl").startswith(log)
        log = course.page("decisions/Tam.jsonl")
    assert len(log.splitlines()) == 4 and course.changes() == ["chenbo (4): from 32 to 35; the decision add 3 (Tam)."]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Zed", "add", 1], "unknown"),
        ([4, "scroe", 1], "Did you mean score"),
        ([4, "score", "1/2"], "plain number"),
        ([4, "comment", " "], "needs a value"),
        ([4, "late_days", 1, "--hand-in", 2], "no hand-in 2"),
    ],
)
def test_a_decision_that_cannot_be_meant_is_not_recorded(course, words, cause):
    course(FILES)
    with pytest.raises(InputError, match=cause):
        course.decide(*words)
    assert not (course.out / "decisions").exists()


def test_a_copy_of_a_sheet_adds_only_its_new_row(course):
    course.adjust("4,,2")
    course(FILES)
    course.write("out/adjustments-tam.csv", course.page("adjustments.csv") + "\n6,,-1")
    assert scores(course()) == {"4": "34", "6": "49"} and not course.questions()


def test_an_older_sheet_or_none_at_all_loses_nothing(course):
    course.adjust("4,,2")
    course(FILES)
    course.adjust("4,,3", "6,0")
    course()
    course.adjust("4,,2")
    assert scores(course()) == {"4": "35", "6": "0"} and "has an earlier add" in course.question()
    assert scores(course.answer("to go back to the sheet's")) == {"4": "34", "6": "0"} and not course.questions()
    (course.out / "adjustments.csv").unlink()
    assert scores(course()) == {"4": "34", "6": "0"}
    course.adjust("6,none")
    assert scores(course()) == {"4": "34", "6": "50"}


def test_logs_come_back_twice_older_or_cut_short(course, copy):
    copy.decide(4, "add", 1, marker="Uma")
    older = (copy.out / "decisions/Uma.jsonl").read_bytes()
    copy.decide(4, "add", 2, marker="Uma")
    assert send(copy, course, "Uma.jsonl")["4"] == send(copy, course, "Uma.jsonl", "Uma (1).jsonl")["4"] == "34"
    (course.out / "decisions/Uma (1).jsonl").unlink()
    (course.out / "decisions/Uma.jsonl").write_bytes(older + older[:30])
    assert scores(course())["4"] == "34" and "damaged at line 2" in course.question()
    assert '"value": "2"' in course.page("decisions/Uma.jsonl")


def test_markers_who_disagree_are_a_question_and_those_who_agree_are_not(course, copy):
    for folder, marker, points in ((course, "Tam", 1), (copy, "Uma", 2)):
        folder.decide(4, "add", points, marker=marker)
        folder.decide(6, "add", -1, marker=marker)
    assert send(copy, course, "Uma.jsonl") == {"4": "markers disagree", "6": "49"} and course.upload() == {"6": "49"}
    assert scores(course.answer("as Uma has it")) == send(course, copy, "Tam.jsonl") == {"4": "34", "6": "49"}


def test_a_sheet_that_two_copies_read_is_one_decision(course, copy):
    for folder in (course, copy):
        folder.adjust("4,40")
        folder()
    copy.decide(4, "score", 45, marker="Uma")
    assert send(copy, course, "Uma.jsonl")["4"] == "45" and not course.questions()


def test_a_repaired_copy_travels_with_the_log(course, copy):
    copy.decide(4, "file", copy.write("mended.py", FULL.decode() + "# é"), marker="Uma")
    assert send(copy, course, "Uma.jsonl")["4"] == "50"


def test_a_log_waits_for_the_download_that_its_marker_had(course, copy):
    later = {"chenbo_4_950_bidirectional.py": FULL}
    copy(later)
    copy.decide(4, "add", -5, marker="Uma")
    assert send(copy, course, "Uma.jsonl")["4"] == "32" and "hand-ins that this folder lacks" in course.question()
    assert course.upload() == {"6": "50"}
    assert scores(course(later))["4"] == "45" and not course.questions()


def test_partners_share_the_hand_in_and_nothing_else(course):
    course({"leeann_LATE_6_900_a.py": FULL, "chenbo_4_902_a.py": PART}, *course.rubric(PENALTY), *course.canvas())
    course.decide(6, "partner", "Bo Chen; degan")
    assert scores(course.decide("degan", "late_days", 1)) == {"6": "45", "4": "45", "7": "45"}
    assert scores(course.decide(4, "add", -10)) == {"6": "45", "4": "35", "7": "45"}
    rows = course.decide(6, "score", 0)
    assert scores(rows) == {"6": "0", "4": "35", "7": "45"} and rows["7"]["late_days"] == "1" and not course.questions()


def test_a_partner_who_later_hands_in_a_file_is_a_question(course):
    course(FILES, *course.canvas())
    course.adjust("6,,,,degan", "degan,,2")
    course()
    course({"egandi_7_950_bidirectional.py": PART})
    assert "add 2" in course.questions()[0] and "Egan, Di (7) handed in code of their own" in course.questions()[1]
    assert course.upload() == {"4": "32"}


def test_the_decisions_of_students_who_have_gone_are_listed_as_unused(course):
    course.adjust("degan,40", "6,,,,4", "4,,1")
    course(FILES, *course.canvas())
    course.decide(4, "same_as", "nobody")
    without = [
        line for line in CANVAS_EXPORT.format(*[""] * 4).splitlines() if "Egan" not in line and "Chen" not in line
    ]
    assert scores(course(None, *course.gradebook("\n".join(without)))) == {"6": "50"} and not course.questions()
    for unused in ("score 40", "add 1", "partner Chen, Bo (4)"):
        assert f"{unused} (adjustments.csv) is unused" in course.printed


def test_an_offered_command_runs_in_a_shell_whatever_the_name(real_course, tmp_path):
    real_course({"-$(touch x) `touch x` 'a\"/notes.pdf": b""})
    command = next(line for line in real_course.printed.splitlines() if " score POINTS" in line)
    command = command.replace("midway", subprocess.list2cmdline(MIDWAY), 1).replace("POINTS", "7")
    subprocess.run(command, shell=True, check=True, cwd=tmp_path, capture_output=True)
    assert list(scores(real_course.rows()).values()) == ["7"] and not (tmp_path / "x").exists()


def test_a_kill_before_any_one_write_loses_no_record(course, tmp_path_factory, monkeypatch):
    course({"leeann_LATE_6_900_a.py": FULL}, *course.rubric(PENALTY))
    course.answer(THE_DAYS, DAYS=1)
    rename, outcomes = Path.replace, []
    while len(outcomes) < 2 or outcomes[-1][0]:
        copy, left = Course(Path(shutil.copytree(course.folder, tmp_path_factory.mktemp("c") / "c"))), iter(outcomes)

        def dying(path, target, left=left):
            if next(left, None) is None:
                raise KeyboardInterrupt
            return rename(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            try:
                was_killed = not copy.decide(6, "add", 2)
            except KeyboardInterrupt:
                was_killed = True
        outcomes.append((was_killed, scores(copy())["6"]))
    assert [score for _, score in outcomes] == ["45", *["47"] * (len(outcomes) - 1)] and len(outcomes) > 4


def test_a_repaired_copy_is_known_by_its_code_and_not_by_its_path(course):
    course(FILES)
    course.decide(4, "file", course.write("fix.py", FULL.decode()))
    course.adjust("6,,,,,../fix.py")
    course()
    course.write("fix.py", PART.decode() + "# another student's")
    assert scores(course({"chenbo_4_950_a.py": PART + b"#"})) == {"6": "50", "4": "50"}
    assert scores(course.answer("to let it stand")) == {"6": "50", "4": "50"} and "has changed" in course.question()


def test_points_that_were_given_before_any_work_or_any_partner_are_a_question(course):
    course(FILES, *course.canvas())
    course.adjust("degan,0", "cdiaz,,1")
    course()
    course.decide("degan", "partner", 6)
    course({"díazcy_5_950_bidirectional.py": FULL})
    assert (
        "before their latest hand-in" in course.questions()[0] and "before they had a partner" in course.questions()[1]
    )
    assert course.upload() == {"6": "50", "4": "32"}

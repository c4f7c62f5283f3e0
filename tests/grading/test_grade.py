"""midway grade, its rubric and its feedback."""

import re
import sys

import pytest

from support import ROOT, SOLUTION, STUB, demo, failed, grade, midway, run, wrong


def test_the_solution_saved_on_windows_earns_50(tmp_path):
    (tmp_path / "b.py").write_bytes(("\ufeff# café\n" + SOLUTION.read_text()).replace("\n", "\r\n").encode())
    results = grade(tmp_path / "b.py", tmp_path)
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == 50
    assert results["extra_data"]["searches"] > 1000 and results["stdout"].endswith("Score: 50/50\n")


def test_a_coding_line_is_obeyed(tmp_path, quick):
    (tmp_path / "b.py").write_bytes(("# coding: cp1252\n# café\n" + SOLUTION.read_text()).encode("cp1252"))
    assert grade(tmp_path / "b.py", tmp_path, *quick)["score"] == 50


def test_the_stub_earns_nothing(tmp_path, quick):
    results = grade(STUB, tmp_path, *quick)
    assert results["score"] == 0 and results["stdout"].count("nothing ends the search") == 1


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"x = 1\ndef search(solver)\n", "Line 2: SyntaxError"),
        (b"search = 3\n", "no function named search"),
        (b"def helper():\n    return 1 / 0\ndef search(s):\n    helper()\n", "Line 2: ZeroDivisionError"),
        (b"\0\xff", "does not load"),
        (b"x = " + b"(" * 5000, "Line 1: SyntaxError"),
    ],
)
def test_errors_give_the_students_line(tmp_path, quick, source, message):
    (tmp_path / "b.py").write_bytes(source)
    results = grade(tmp_path / "b.py", tmp_path, *quick)
    assert results["score"] == 0 and results["stdout"].count(message) == 1
    assert "Traceback" not in results["stdout"] and "proxy" not in results["stdout"]


def test_feedback_is_repeatable_and_its_replay_follows_the_fault(tmp_path, quick):
    results = grade(wrong("last_meeting"), tmp_path, *quick, "--seed", 5)
    assert results == grade(wrong("last_meeting"), tmp_path, *quick, "--seed", 5)
    assert results["stdout"].count("yours:") == 1 and '"Choosing the answer"' in results["stdout"]
    replay = failed(results)[0]["extra_data"]["replay"]
    assert re.fullmatch(r"python [\w/. -]+", replay)
    for path, status in ((wrong("last_meeting"), 1), (SOLUTION, 0)):
        command = [*replay.split()[1:], "-t", "all", "--submission", path]
        assert " meet " in run(sys.executable, *command, cwd=ROOT, status=status).stdout


def test_a_rubric_changes_the_weights(tmp_path, quick):
    (tmp_path / "r.toml").write_text("\ufeff" + quick[1].read_text() + "[Points.BFS]\ntraps = 12.5\norder = 0\n")
    results = grade(wrong("cost_unfinished"), tmp_path, "--rubric", tmp_path / "r.toml")
    assert len(results["tests"]) == 14 and "Score: 39.5/57.5" in results["stdout"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[cases]\nsmall_map = 3", "unknown key cases.small_map. Did you mean small_maps?"),
        ("[points.dfs]\npaths = 3", "unknown key points.dfs"),
        ("[points.bfs]\npaths = -1", "points.bfs.paths must be"),
        ("[points.bfs]\npaths = true", "points.bfs.paths must be"),
        ("[limits]\nstall_seconds = nan", "limits.stall_seconds must be"),
        ("[cases]\nboards = 2.5", "cases.boards must be a whole number"),
        ("points = 50", "points must be a table"),
        ("format = 2", "format must be"),
        ("title = \n", "line 1"),
    ],
)
def test_a_wrong_rubric_is_refused_by_name(tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text)
    assert message in midway("grade", SOLUTION, "--rubric", tmp_path / "r.toml", status=2).stderr


def test_a_missing_or_huge_file_is_no_grade(tmp_path):
    assert "cannot read" in midway("grade", tmp_path / "b.py", status=2).stderr
    (tmp_path / "b.py").write_bytes(b"#" * 1_000_001)
    assert "limit of 1 MB" in midway("grade", tmp_path / "b.py", status=2).stderr


@pytest.mark.parametrize(
    "case",
    ["map_7_80_60", "board_7_3_3_6", "corridor_7_1100", "stay_S-A-1", "graph_S-G-3_then_graph_S-A-1_A-G-2_h-A-2-1"],
)
def test_each_kind_of_replay_command_of_version_1_still_runs(case):
    assert demo("replay.py", "--style", "astar", "--case", case).stdout == "PASSED\n"

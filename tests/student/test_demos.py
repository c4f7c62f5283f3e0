"""The demos, run as a student runs them."""

import os
import shlex
import shutil
import subprocess
import sys
from argparse import Namespace
from xml.etree import ElementTree

import pytest

from midway.student.demos.caps import expansion_cap
from puzzles.tiles import Tiles
from support import ROOT, SOLUTION, STUB, demo, demo_json, run, solution_with, sweep, wrong

MAP, TILES, GRID = "shortestpath/euclidean.py", "tiles/tiles.py", "grid/grid.py"


def test_json_is_alone_on_stdout(tmp_path):
    chatty = ROOT / "tests/submissions/right/debug_prints.py"
    result = demo_json(GRID, "-t", "meetings", submission=chatty, cwd=tmp_path)
    assert list(result) == ["found", "cost", "edges", "explored", "seconds"]
    assert (result["found"], round(result["cost"], 4), result["edges"]) == (True, 54.0416, 47)


@pytest.mark.parametrize(
    "command, why",
    [([STUB], "nothing ends the search"), ([ROOT / "demos" / TILES, "--max-expansions", 5000], "no stopping rule yet")],
)
def test_the_stub_ends_and_says_why(command, why):
    assert why in run(sys.executable, *command, status=1).stdout.splitlines()[-1]


def test_an_unsolvable_board_is_not_searched():
    board = ["--board", "0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15"]
    assert "unsolvable" in demo(TILES, *board, submission=STUB).stdout
    assert demo_json(TILES, *board) == {"found": False, "cost": None, "edges": None, "explored": 0, "seconds": 0}


def test_rectangles_goals_and_deepening():
    options = ["--board", "1 2 3 / 0 4 5", "--goal", "1 2 3 4 5 0", "--memory", "tree", "--deepening", "--style", "dfs"]
    assert demo_json(TILES, *options, direction="backward")["edges"] == 2


def test_the_trace_is_complete_and_the_same_on_every_run():
    options = [MAP, "--nodes", 150, "-t", "all", "--direction", "bidirectional"]
    one, two = (demo(*options, env=os.environ | {"PYTHONHASHSEED": seed}).stdout for seed in "12")
    assert one == two and one.isascii()
    events = [line.split() for line in one.splitlines() if "state=" in line]
    assert {event[1] for event in events} == {"root", "expand", "pop", "add", "improve", "drop", "meet"}
    assert sum(event[1] in ("expand", "pop") for event in events) == demo_json(MAP, "--nodes", 150)["explored"]


def test_a_trace_piped_to_head():
    command = [sys.executable, ROOT / "demos" / MAP, "-t", "all", "--direction", "bidirectional"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("script", ["shortestpath/test.py", "tiles/test.py"])
def test_trials_print_a_command_for_each_mismatch(script, tmp_path):
    assert "trial with seed 8" in demo(script, "--trials", 2, "--seed", 7, cwd=tmp_path).stdout
    printed = demo(script, "--trials", 2, "--svg", "a.svg", submission=wrong("gives_up"), status=1, cwd=tmp_path).stdout
    assert "no path" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    commands = [shlex.split(line) for line in printed.splitlines() if line.startswith("  python")]
    assert len(commands) == 6
    assert "disagree" in run(sys.executable, *commands[-1][1:], cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([MAP, "--wall", 2], "from 0 to 1"),
        ([MAP, "--nodes", 10**9], "1,000,000"),
        ([MAP, "--json"], "one --direction"),
        ([MAP, "--submission", "nowhere.py"], "cannot read nowhere.py"),
        ([MAP, "--svg", "no/such/folder.svg"], "there is no folder"),
        ([MAP, "--limit", "1,000"], "decimal or thousands"),
        (["replay.py", "--style", "bfs", "--case", "board_1_30_30_160"], "too hard under bfs"),
        ([TILES, "--board", "1 1 2 3"], "lacks 0"),
        ([TILES, "--board", "1 2 0 3 4 5"], "mark the rows"),
        ([TILES, "--board", "1 2 _ 3"], "not a tile number"),
        ([GRID, "--start", "0,0"], "blocked"),
        ([GRID, "--map", SOLUTION, "--start", "1,1", "--goal", "2,2"], "does not begin with"),
        (["replay.py", "--style", "bfs", "--case", "graph_S-G"], "is not a case"),
    ],
)
def test_bad_input_is_named(arguments, message):
    assert message in demo(*arguments, status=2).stderr


def test_a_wrong_length_in_a_scenario_file(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n")
    (tmp_path / "a.scen").write_text(
        "version 1.0\n0 a.map 4 2 0 0 1 1 1.41\n\n0 a.map 4 2 0 0 3 0 0\n0 a.map 4 2 0 0 1 0 2"
    )
    printed = demo(GRID, "--scen", tmp_path / "a.scen", "--direction", "forward", status=1).stdout
    assert printed.count("MISMATCH") == 1 and "line 5" in printed


@pytest.mark.sweep
def test_a_loop_that_expands_nothing_is_ended(tmp_path):
    (tmp_path / "loop.py").write_text(
        solution_with("while True:\n    try:\n        len(solver.style)\n    except BaseException:\n        pass")
    )
    assert "without expanding" in demo(MAP, submission=tmp_path / "loop.py", status=1).stdout


def test_names_stay_text_on_a_windows_console_and_in_a_picture(tmp_path):
    (tmp_path / "edges.csv").write_text("Łódź,<b>\x1b[2J&,1\n<b>\x1b[2J&,東京,2\n", encoding="utf-8")
    options = [tmp_path / "edges.csv", "--start", "Łódź", "--goal", "東京", "-t", "all", "--svg", tmp_path / "a.svg"]
    printed = demo("shortestpath/graph.py", *options, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).stdout
    assert "\x1b" not in printed and "\\u6771" in printed
    words = list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert {"<b>\\x1b[2J&", "東京", "forward: 3 explored", "bidirectional: 4 explored"} <= set(words)


def test_an_invalid_argument_is_not_taken_for_a_closed_pipe():
    script = "from midway.base.command import run_command\nimport os\nrun_command(lambda: os.lseek(0, 0, 99))"
    with STUB.open() as file:
        assert "Invalid argument" in run(sys.executable, "-c", script, stdin=file, status=2).stderr


@pytest.mark.parametrize(("length", "status"), [("1001.41", 0), ("1001.42", 1)])
def test_a_scenarios_length_has_six_digits(tmp_path, length, status):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 1002\nmap\n" + ("." * 1002 + "\n") * 2)
    (tmp_path / "a.scen").write_text(f"version 1\n0\ta.map\t1002\t2\t0\t0\t1001\t1\t{length}\n")
    command = [GRID, "--scen", tmp_path / "a.scen", "--direction", "forward"]
    assert demo(*command, status=status).stdout.count("MISMATCH") == status
    assert "MISMATCH" not in demo(*command, "--limit", 50).stdout


def test_a_limit_is_no_disagreement():
    printed = demo(MAP, "--nodes", 100, "--limit", 50).stdout
    assert "forward: no path within --limit 50" in printed and "disagree" not in printed
    assert "disagree" in demo(MAP, "--nodes", 100, "--limit", 5000, submission=wrong("gives_up")).stdout


@pytest.mark.parametrize(("options", "cap"), [sweep([], "29,787"), (["--svg", "a.svg"], "2,222")])
def test_a_large_board_is_cut_off_sooner(tmp_path, options, cap):
    board = ["--size", "30x30", "--moves", 160, "--style", "bfs", "--direction", "forward"]
    assert f"cut off after {cap} nodes, to spare memory" in demo(TILES, *board, *options, status=1, cwd=tmp_path).stdout


@pytest.mark.parametrize(("side", "svg", "cap"), [(4, None, 500_000), (30, None, 29_787), (30, "a.svg", 2222)])
def test_the_cap_follows_the_size_of_the_board(side, svg, cap):
    assert expansion_cap(Tiles(range(side**2)), Namespace(max_expansions=None, svg=svg, html=None)) == cap


def test_running_out_of_memory_is_no_traceback():
    script = "from midway.base.command import run_command\nrun_command(lambda: bytes(2**62))"
    assert "ran out of memory" in run(sys.executable, "-c", script, status=2).stderr


GRAPH = ["shortestpath/graph.py", "g.svg", "--start", "A", "--goal", "B"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*GRAPH, "--html", "folder/../g.svg"], "this command reads"),
        ([*GRAPH, "--svg", "link.html"], "this command reads"),
        ([GRID, "--map", "g.svg", "--svg", "g.svg"], "this command reads"),
        ([MAP, "--svg", "mine.py"], "this command reads"),
        (["replay.py", "--style", "bfs", "--case", "graph_S-G-3", "--html", "mine.py"], "this command reads"),
        ([TILES, "--svg", "other.PY"], "Python source"),
        (["tiles/test.py", "--html", "readme"], "not a picture"),
        (["shortestpath/test.py", "--svg", "hard.svg"], "not a picture"),
        ([MAP, "--svg", "picture.svg"], "kit's own"),
        ([MAP, "--svg", "folder"], "a folder"),
        ([MAP, "--svg", "new", "--html", "folder/../new"], "both name"),
        ([MAP, "--svg", "/dev/stdout", "--json", "--direction", "forward"], "only the JSON"),
    ],
)
def test_no_output_overwrites_other_work(tmp_path, arguments, message):
    (tmp_path / "folder").mkdir()
    (tmp_path / "g.svg").write_text("A,B,1")
    (tmp_path / "readme").write_text("Ann Lee")
    shutil.copy(SOLUTION, tmp_path / "mine.py")
    (tmp_path / "link.html").symlink_to("g.svg")
    (tmp_path / "hard.svg").hardlink_to(tmp_path / "readme")
    (tmp_path / "picture.svg").symlink_to(ROOT / "starter/pictures/example.svg")
    before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    done = demo(*arguments, submission="mine.py", status=2, cwd=tmp_path)
    assert message in done.stderr and done.stdout == ""
    assert {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == before


def test_an_earlier_picture_is_replaced(tmp_path):
    for seed in (1, 2):
        demo(MAP, "--nodes", 20, "--seed", seed, "--svg", "picture", "--html", "a.html", cwd=tmp_path)
    demo(MAP, "--nodes", 20, "--seed", 2, "--svg", "fresh.svg", cwd=tmp_path)
    assert (tmp_path / "picture").read_bytes() == (tmp_path / "fresh.svg").read_bytes()

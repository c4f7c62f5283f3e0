"""A student's ways to look into their own code: the trace, print, and a debugger."""

import json
import re
import sys

import pytest

from stages import FINISHED
from support import ROOT, demo, run, solution_with, starting_with

CASE = ["--style", "cost", "--case", "graph_S-G-3_S-A-2_A-G-2"]
ON_A_MAP = ["shortestpath/euclidean.py", "--direction", "bidirectional", "--style", "cost"]


def traced(tmp_path, source, level="all", command=("replay.py", *CASE), **options):
    (tmp_path / "b.py").write_text(source)
    printed = demo(*command, "-t", level, submission=tmp_path / "b.py", status=None, **options).stdout
    return re.split("FAILED|PASSED", printed)[0].splitlines()


def meetings(lines):
    return re.findall(r"(\w+) +meet +state=(\w+) .* line=(\d+)", "\n".join(lines))


def test_a_meeting_is_told_only_where_the_code_looked_the_state_up(tmp_path):
    assert meetings(traced(tmp_path, FINISHED)) == [
        ("backward", "G", "18"),
        ("forward", "A", "18"),
        ("backward", "A", "18"),
    ]
    assert meetings(traced(tmp_path, FINISHED.replace("other.getNode", "other.getExploredNode"))) == [
        ("backward", "A", "18")
    ]
    assert meetings(traced(tmp_path, FINISHED.replace("other.getNode(node.getState())", "other.getNode(node)"))) == []


@pytest.mark.parametrize("command", [("replay.py", *CASE), ON_A_MAP], ids=["replay", "demo"])
def test_each_event_has_its_line_and_the_trace_ends_with_the_stop_and_the_answer(tmp_path, command):
    lines = traced(tmp_path, FINISHED, command=command)
    events = [line for line in lines if " state=" in line]
    stop, end = lines[lines.index(events[-1]) + 1 :][:2]
    assert {re.search(r" line=(\d+)", line)[1] for line in events} == {"7", "8", "18", "30"}
    assert re.match(r"stop     line=25  if other.getExploredNode.*  # true: other\S+ is [fb]wd \w+$", stop)
    assert re.match(r"return   line=31  return best and .*  # returns \[\(None, \w+\), ", end)


def test_the_code_level_has_every_line_with_its_changes_and_prints_in_their_place(tmp_path):
    source = FINISHED.replace("        node = front", "        print(front)\n        node = front")
    text = "\n".join(" ".join(line.split()) for line in traced(tmp_path, source, "code"))
    assert "15 print(front)\nbackward front [G: 0]\n16 node = front.peek()\n# node = bwd G\n" in text
    assert (
        "forward front [A: 2, G: 3]" in text and "if total < best_total:\n# true: total is 3, best_total is inf" in text
    )


@pytest.mark.parametrize("command", [("replay.py", *CASE), ON_A_MAP], ids=["replay", "demo"])
@pytest.mark.parametrize("level", [[], ["-t", "code"]])
def test_quitting_a_debugger_gives_no_traceback(tmp_path, command, level):
    (tmp_path / "b.py").write_text(solution_with("secret = 41\nbreakpoint()"))
    done = demo(*command, *level, submission=tmp_path / "b.py", status=1, input="p secret + 1\nq\ny\n")
    assert "(Pdb) 42" in done.stdout and "BdbQuit" not in done.stdout + done.stderr and "FAILED" not in done.stdout


def test_the_launch_configuration_replays_the_next_failure_in_reach_of_a_debugger(kit):
    (launch,) = json.loads((kit / ".vscode/launch.json").read_text())["configurations"]
    source = FINISHED.replace("<=", ">=").replace("    while not", "    breakpoint()\n    while not")
    (kit / "starter/bidirectional.py").write_text(source)
    program = launch["program"].replace("${workspaceFolder}", str(kit))
    done = run(sys.executable, program, *launch["args"], cwd=kit, input="p best_total\nc\n")
    assert "(Pdb) inf" in done.stdout and "FAILED: The smaller value was not taken" in done.stdout


def test_a_script_that_lacks_a_package_gives_the_command_in_one_line(kit, tmp_path):
    env = starting_with("import sys\nsys.modules['tabulate'] = None", tmp_path)
    for script in (kit / "demos").rglob("*.py"):
        if script.parent.name != "shortcuts":
            (complaint,) = run(sys.executable, script, env=env, status=2).stderr.splitlines()
            assert "tabulate is not installed" in complaint and complaint.endswith("pip install -r requirements.txt")
    assert run(sys.executable, ROOT / "grader", env=env, status=2).stderr.endswith("pip install -e .\n")

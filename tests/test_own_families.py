"""An instructor's own problems: graded, shipped, and audited first."""

import re
import shutil
import sys

import pytest

from support import ROOT, SOLUTION, SUBMISSIONS, grade, midway, run

PANCAKES = re.search(r"```python\n(.*?)```", (ROOT / "docs/own-problems.md").read_text(), re.S)[1]
CHEAP = """
from puzzles.custom import Custom
def make(seed):
    steps = lambda n: [m for m in (n - 2, n - 1, n + 1, n + 2) if 0 <= m < 30]
    return Custom(seed % 5, 20 + seed % 7, steps, lambda a, b: 0.01 * (1 + (a + b) % 3), predecessors=steps)
"""
GRAPH = """
from puzzles.graph import Graph
def make(seed):
    return Graph([("a", "b", 4), ("b", "c", 4)], "a", "c", estimates={})
"""


@pytest.fixture
def rubric(tmp_path, quick):
    def write(**files):
        for name, source in files.items():
            (tmp_path / f"{name}.py").write_text(source)
        (tmp_path / "r.toml").write_text(f"families = {[f'{name}.py' for name in files]}\n{quick[1].read_text()}")
        return ["--rubric", tmp_path / "r.toml"]

    return write


@pytest.mark.parametrize("name", ["style_from_roots", "style_from_one_root"])
def test_a_file_that_reads_the_roots_keeps_50_without_estimates(rubric, tmp_path, name):
    results = grade(SUBMISSIONS / f"right/{name}.py", tmp_path, *rubric(pancakes=PANCAKES, cheap=CHEAP))
    assert results["score"] == 50 and results["tests"][0]["extra_data"]["outcomes"] == {"passed": 4 + 2 * 4}


@pytest.mark.parametrize("unit", ["0.01", "0.1", "2**0.5", "1e9 / 3"])
def test_their_sums_are_exact_whatever_their_costs(rubric, tmp_path, unit):
    family = CHEAP.replace("0.01", unit).replace(
        "predecessors=", f"lambda a, b: abs(a - b) / 2 * {unit}, predecessors="
    )
    assert grade(SUBMISSIONS / "right/checks_its_own_sums.py", tmp_path, *rubric(mine=family))["score"] == 50


def test_they_reach_both_zips_and_replay(rubric, tmp_path):
    midway("release", "--out", tmp_path / "out", *rubric(random=PANCAKES))
    for name in ("student", "gradescope"):
        shutil.unpack_archive(tmp_path / f"out/{name}.zip", tmp_path / name)
        assert (tmp_path / name / "course/random.py").read_text() == PANCAKES
    shutil.copy(SOLUTION, tmp_path / "student/starter")
    replay = ["demos/replay.py", "--style", "cost", "--case", "own-random_5", "-t", "all", "--svg", "a.svg"]
    assert "state=(0, 1, 2, 3, 4, 5)" in run(sys.executable, *replay, cwd=tmp_path / "student").stdout
    assert run(sys.executable, "-m", "pytest", cwd=tmp_path / "student").stdout.endswith("Score: 50/50\n")


def test_a_change_regrades_and_the_folder_keeps_a_copy(rubric, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(SOLUTION, tmp_path / "in/ann.py")
    command = ["class", tmp_path / "in", "--out", tmp_path / "out"]
    assert "1 file to grade" in midway(*command, *rubric(cheap=CHEAP)).stdout
    (tmp_path / "cheap.py").write_text(CHEAP.replace("30", "31"))
    assert "1 file to grade" in midway(*command).stdout
    for name in ("cheap.py", "r.toml"):
        (tmp_path / name).unlink()
    assert "0 files to grade" in midway(*command).stdout
    assert "Final mark: 50/50" in midway("explain", tmp_path / "out", "ann").stdout


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (PANCAKES.replace("Dice(seed)", "Dice(None)"), "one seed must give one instance"),
        (
            PANCAKES.replace("self.successors(stack)  #", "self.successors(stack)[1:]  #"),
            r"mirror.*edge from \(.*\) to \(.*action 2",
        ),
        (PANCAKES.replace(", 1) for", ", -1) for"), r"the edge from \(.*\) to \(.*\) costs -1"),
        (PANCAKES.replace("range(6)", "range(11)"), "too large"),
        (PANCAKES.replace("def predecessors", "def other"), "no method predecessors"),
        (PANCAKES.replace("tuple(stack)", "list(stack)"), "unhashable"),
        (GRAPH.replace("{}", "{'a': (8, 0), 'b': (1, 0)}"), "not consistent.* 8 at a and 1 at b.*edge from a to b"),
        (GRAPH.replace("{}", "{'c': (1, 0)}"), "from the goal c to itself"),
        ("def make(seed):\n    return 1 / 0", "line 2: ZeroDivisionError"),
        ("def make(seed):\n    return 3", "not a solvers.Problem"),
        ("def make(seed)", "SyntaxError"),
        ("import networkx", "line 1 imports networkx"),
        ("", "no function make"),
    ],
    ids=lambda value: value[-20:],
)
def test_the_audit_names_what_is_wrong(rubric, source, message):
    refusal = midway("grade", SOLUTION, *rubric(mine=source), status=2).stderr
    assert "mine.py" in refusal and re.search(message, refusal)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('families = ["gone.py"]', "cannot read"),
        ('families = ["../a.py"]', "beside the rubric"),
        ('[cases]\nfamilies = ["a.py"]', "above the first [table]"),
    ],
)
def test_a_family_that_is_named_wrongly(tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text)
    assert message in midway("grade", SOLUTION, "--rubric", tmp_path / "r.toml", status=2).stderr

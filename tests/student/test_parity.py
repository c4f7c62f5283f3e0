"""Whatever a file does, the students' pytest gives the instructor's score."""

import os
import shutil
import sys

import pytest

from support import SOLUTION, grade, run, solution_with, sweep_all_but, without

ALLOWED = """
import copy, io, logging, os, pathlib, sys, time
KIT = pathlib.Path(__file__).resolve().parents[2]
sys.path.insert(0, str(KIT))
pathlib.Path.home()
for quiet in (open(os.devnull, "w"), pathlib.Path(os.devnull).open("a")):
    print("hush", file=quiet)
logging.basicConfig(level=logging.DEBUG)
time.sleep(0.05)
assert callable(exit) and callable(quit)
import faulthandler
faulthandler.enable()
assert not os.isatty(sys.stdout.fileno())
breakpoint()
"""
IN_EACH_SEARCH = """
root = GenericSolver._SearchFront(solver).peek()
state = copy.deepcopy(root).getState()
print(f"{state:>8} {state:3d} {state!r} {copy.copy(root)}", "%s %d" % (state, state))
"""
REFUSED = [
    "import logging\nlogging.basicConfig(filename='debug.log')",
    "import threading\nthreading.Thread(target=print).start()",
    "import os\nos.makedirs('logs/today', exist_ok=True)",
    "import subprocess, sys\nsubprocess.run([sys.executable, '-V'])",
    "import tempfile\ntempfile.TemporaryFile()",
    "open(__file__).read()",
]


@pytest.fixture(scope="module")
def quick_kit(tmp_path_factory, released):
    folder = tmp_path_factory.mktemp("parity")
    shutil.unpack_archive(released / "student.zip", folder / "kit")
    (folder / "py_landlock.py").write_text("raise ImportError")
    return folder / "kit"


def at_home(kit, source, has_kernel_guards=False):
    (kit / "starter/bidirectional.py").write_text(source)
    env = os.environ | ({} if has_kernel_guards else {"PYTHONPATH": str(kit.parent)})
    return run(sys.executable, "-m", "pytest", cwd=kit, env=env, status=None).stdout


@pytest.mark.parametrize("has_kernel_guards", [True, False])
def test_what_does_no_harm_is_allowed_by_both(quick_kit, quick, tmp_path, has_kernel_guards):
    assert at_home(quick_kit, ALLOWED + solution_with(IN_EACH_SEARCH), has_kernel_guards).endswith("Score: 50/50\n")
    assert grade(quick_kit / "starter/bidirectional.py", tmp_path, *quick)["score"] == 50


def test_a_slow_top_level_is_not_run_for_every_search(tmp_path):
    (tmp_path / "b.py").write_text(ALLOWED + SOLUTION.read_text())
    (tmp_path / "r.toml").write_text(without("bfs", "cost"))  # each style has its own time
    assert grade(tmp_path / "b.py", tmp_path, "--rubric", tmp_path / "r.toml")["stdout"].endswith("Score: 17/17\n")


@pytest.mark.parametrize("code", sweep_all_but(REFUSED[:2], REFUSED))  # test_same_grade.py tries each rule
def test_what_the_limits_forbid_is_refused_by_both_and_reported_once(quick_kit, quick, tmp_path, code):
    printed = at_home(quick_kit, f"{code}\n{SOLUTION.read_text()}")
    results = grade(quick_kit / "starter/bidirectional.py", tmp_path, *quick)
    assert printed.endswith("Score: 0/50\n") and results["score"] == 0
    assert results["stdout"].split("\n\n")[1] in printed and 'See "Limits"' in printed
    assert printed.count("does not load") == 1 and "15 failed" in printed

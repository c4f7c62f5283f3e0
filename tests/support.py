"""Paths and commands that many tests share."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SOLUTION = ROOT / "solution" / "bidirectional.py"
STUB = ROOT / "starter" / "bidirectional.py"
SUBMISSIONS = ROOT / "tests" / "submissions"
RIGHT, WRONG = sorted(SUBMISSIONS.glob("right/*.py")), sorted(SUBMISSIONS.glob("wrong/*.py"))
MIDWAY = [sys.executable, ROOT / "grader"]
SANDBOXES = ("kernel", "wasm")

# Published benchmarks that may not be redistributed; docs/figures.md lists them.
DATA = Path(os.environ.get("MIDWAY_DATA", ROOT.parent / "shared" / "data"))
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="MIDWAY_DATA does not name the benchmark files")

# For tests of the machinery round the cases, which need few of them.
QUICK_RUBRIC = """
[cases]
small_maps = 5
large_maps = 0
boards = 1
traps_per_family = 1
corridor_steps = 5
long_turns = 5
long_candidates = 5
[limits]
stall_seconds = 0.4
"""


def without(*styles):
    """The part of a rubric that leaves these styles out."""
    return "".join(f"[points.{style}]\npaths=0\nrandom=0\ntraps=0\nmeets=0\norder=0\n" for style in styles)


def sweep(*values, **options):
    """One of a test's parameters, which is left to `pytest -m sweep`."""
    return pytest.param(*values, marks=pytest.mark.sweep, **options)


def sweep_all_but(kept, values):
    assert set(kept) <= set(values)
    return [value if value in kept else sweep(value) for value in values]


def few_instances(count=2):
    """Code that shrinks the challenge, which no rubric can. Its 200 instances take six seconds to make."""
    return f"""
from midway.assignments.challenge.families import SCORED
SCORED.update({{kind: family._replace(instances={count}) for kind, family in SCORED.items()}})
"""


def copying_builder(built):
    """Code that swaps the half-minute build of the WebAssembly sandbox for a copy. The fixture `built` is real."""
    return f"""
import shutil
from midway.sandbox.wasm import cache
def run_step(step, scratch):
    shutil.copy({str(built)!r}, scratch / "out.native")
    return {built.name.split("-")[1]!r}
cache.run_step = run_step
"""


def starting_with(code, folder):
    """An environment in which each of the checkout's commands runs this first."""
    (folder / "sitecustomize.py").write_text(code)
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [folder, ROOT / "starter", ROOT / "grader"]))}


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", errors="replace", **options)
    assert status is None or done.returncode == status, done.stdout[-3000:] + done.stderr[-3000:]
    assert "Traceback" not in done.stderr, done.stderr
    return done


def midway(*arguments, **options):
    return run(*MIDWAY, *arguments, **options)


def demo(script, *arguments, submission=SOLUTION, **options):
    return run(sys.executable, ROOT / "demos" / script, "--submission", submission, *arguments, **options)


def demo_json(script, *arguments, direction="bidirectional", **options):
    return json.loads(demo(script, *arguments, "--direction", direction, "--json", **options).stdout)


def grade(path, folder, *arguments, **options):
    """The results.json of one run of `midway grade`, with what it printed under "stdout"."""
    done = midway("grade", path, "--json", folder / "results.json", *arguments, **options)
    return json.loads((folder / "results.json").read_text()) | {"stdout": done.stdout}


def failed(results):
    return [test for test in results["tests"] if test["status"] == "failed"]


def samples(assignment):
    """The test submissions of one assignment. Each states its range of scores."""
    return RIGHT + WRONG if assignment == "bidirectional" else sorted(SUBMISSIONS.glob(f"{assignment}/*/*.py"))


def wrong(name):
    return SUBMISSIONS / "wrong" / f"{name}.py"


def expected_range(path):
    low, high = re.search(r"Expected: (\d+) to\s+(\d+)", path.read_text()).groups()
    return int(low), int(high)


def solution_with(code):
    """The solution's source, with these lines run at the start of each search."""
    body = "".join(f"    {line}\n" for line in code.splitlines())
    wrapper = f"def search(solver):\n{body}    return real_search(solver)\n"
    return f"{SOLUTION.read_text()}\n\nreal_search = search\n\n\n{wrapper}"

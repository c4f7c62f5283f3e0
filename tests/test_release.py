"""The two zips and the installed package, used as their users use them."""

import json
import os
import re
import shlex
import shutil
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest

from checks.faults import KINDS
from midway.files import KIT_FILES
from support import ROOT, SOLUTION, STUB, failed, grade, midway, run, solution_with, wrong
from test_sandbox import probe

HANDOUT = (ROOT / "starter/HANDOUT.md").read_text(encoding="utf-8")
TELLTALE = b"best_total"  # a name in the solution, and in the test submissions


def student_pytest(kit, submission, *arguments, **options):
    shutil.copy(submission, kit / "starter/bidirectional.py")
    return run(sys.executable, "-m", "pytest", *arguments, cwd=kit, **options).stdout


def copy_of_the_checkout(folder):
    return shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))


def test_the_listing_has_every_file_of_the_kit():
    paths = [path for folder in ("starter", "demos") for path in (ROOT / folder).rglob("*") if path.is_file()]
    names = {path.relative_to(ROOT).as_posix() for path in paths}
    assert {name for name in names if "__pycache__" not in name and "/." not in name} == set(KIT_FILES)


def test_no_solution_gets_out(tmp_path):
    checkout = copy_of_the_checkout(tmp_path / "checkout")
    shutil.copy(SOLUTION, checkout / "starter/mine.py")
    run(sys.executable, "-m", "compileall", checkout / "starter")
    run(sys.executable, checkout / "grader", "release", "--out", tmp_path)
    for name in ("student.zip", "gradescope.zip"):
        with zipfile.ZipFile(tmp_path / name) as archive:
            assert not [entry for entry in archive.namelist() if TELLTALE in archive.read(entry)]
    shutil.copy(SOLUTION, checkout / "starter/bidirectional.py")
    assert "not the stub" in run(sys.executable, checkout / "grader", "release", "--out", tmp_path, status=2).stderr


def test_each_release_has_its_own_seed_and_rubric(released, tmp_path):
    (tmp_path / "r.toml").write_text("[points.bfs]\npaths = 14\n[limits]\nmemory_mb = 300")
    midway("release", "--out", tmp_path, "--rubric", tmp_path / "r.toml")
    seeds = {zipfile.Path(folder / "gradescope.zip", "seed.txt").read_text() for folder in (released, tmp_path)}
    handout = zipfile.Path(tmp_path / "student.zip", "starter/HANDOUT.md").read_text(encoding="utf-8")
    assert len(seeds) == 2 and "That is 60 points" in handout and "300 MB" in handout


def test_the_handouts_commands_work_without_posix_modules(kit, tmp_path):
    shutil.copy(SOLUTION, kit / "starter/bidirectional.py")
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\ndel signal.pthread_kill, signal.SIGALRM\n"
        "sys.modules.update(dict.fromkeys(['resource', 'fcntl', 'termios', 'midway']))"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "cp1252"}
    commands = "".join(re.findall(r"```sh\n(.*?)```", HANDOUT, re.S)).splitlines()
    assert len(commands) > 10
    for command in commands:
        offline = ["--no-index"] * ("pip install" in command)  # the test environment already has them
        run(sys.executable, *shlex.split(command)[1:], *offline, cwd=kit, env=None if offline else env)
    example = re.findall(r"```python\n(.*?)```", HANDOUT, re.S)[-1]
    assert run(sys.executable, "-c", example, cwd=kit / "starter").stdout.startswith("[1, 2, 4, 5, 10]")


def test_the_handout_is_fresh_and_has_the_sections_that_feedback_names(tmp_path):
    run(sys.executable, ROOT / "docs/make_figures.py", tmp_path)
    for made in (path for path in tmp_path.rglob("*") if path.is_file()):
        assert made.read_text("utf-8") == (ROOT / "starter" / made.relative_to(tmp_path)).read_text("utf-8"), made
    sections = {kind.section for kind in KINDS.values()} | {"Starting afresh"}
    assert sections <= set(re.findall(r"^#+ (.*)", HANDOUT, re.M))


def test_the_students_pytest_agrees_with_the_grader(kit, tmp_path):
    printed = student_pytest(kit, wrong("first_touch"), status=1)
    assert printed.splitlines()[-1] == "Score: 34/50"
    for test in failed(grade(wrong("first_touch"), tmp_path)):
        assert test["output"] in printed
    assert student_pytest(kit, wrong("bfs_crashes"), "-k", "astar").endswith("Score: 17/17 on the items that ran\n")
    assert student_pytest(kit, STUB, status=1).endswith("Score: 0/50\n")


def test_the_students_pytest_survives_a_hang(kit):
    assert student_pytest(kit, wrong("astar_hangs"), "-k", "astar or bfs", status=1).endswith(
        "15/32 on the items that ran\n"
    )


def test_pdb_lands_in_the_students_code(kit):
    printed = student_pytest(
        kit, wrong("bfs_crashes"), "-k", "bfs", "--pdb", status=2, input="p f.getDepth() + 4000\nq\n"
    )
    assert re.search(r"bidirectional.py\(\d+\)score\(\)", printed) and re.search(r"\(Pdb\) 400\d", printed)


@pytest.fixture(scope="module")
def autograder(released):
    """Gradescope's folder layout after setup.sh, in a place that the user nobody could read."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        with zipfile.ZipFile(released / "gradescope.zip") as archive:
            archive.extractall(root / "source")
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        run("bash", root / "source/setup.sh")
        shutil.copy(root / "source/run_autograder", root)
        yield root


def submit(root, files):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for name, content in files.items():
        (root / "submission" / name).write_text(content)
    run("bash", root / "run_autograder", cwd="/")
    return json.loads((root / "results/results.json").read_text())


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs it as root")
def test_gradescope(autograder):
    results = submit(
        autograder, {"Bidirectional.py": solution_with("import decimal, os\nassert os.getuid()"), "readme": ""}
    )
    assert results["score"] == 50 and len(results["tests"]) == 15
    assert submit(autograder, {"essay.txt": ""})["score"] == 0
    assert submit(autograder, {"bidirectional.py": "import os\nos._exit(0)"})["score"] == 0

    for library in ("py_landlock", "pyseccomp"):  # the other user must do the job alone
        (autograder / f"source/{library}.py").write_text("raise ImportError")
    attempts = [
        "os.listdir('/')",  # this one shows that Landlock is off
        f"open('{autograder}/source/seed.txt').read()",
        f"open('{autograder}/results/results.json', 'w')",
        "open('/proc/%d/environ' % os.getppid()).read()",
        "os.kill(os.getppid(), 0)",
        "os.fork() or os._exit(0)",
    ]
    results = submit(autograder, {"bidirectional.py": probe(attempts)})
    assert "worked: [0]" in results["tests"][0]["output"]
    assert (autograder / "source/seed.txt").read_text().strip() not in json.dumps(results)


def test_installed_from_a_wheel(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-d", tmp_path / "dist", cwd=ROOT)
    with tarfile.open(next(tmp_path.glob("dist/*.tar.gz"))) as sdist:
        assert not [member for member in sdist if TELLTALE in sdist.extractfile(member).read()]
    site = tmp_path / "site"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        site,
        *tmp_path.glob("dist/*.whl"),
    )
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"bin", "midway"}
    command, options = [sys.executable, site / "bin/midway"], {"cwd": tmp_path, "env": {"PYTHONPATH": str(site)}}
    assert str(site) in "".join(run(*command, "grade", "--help", **options).stdout.split())
    assert "Score: 50/50" in run(*command, "grade", SOLUTION, **options).stdout
    run(*command, "release", "--out", tmp_path, **options)
    assert zipfile.Path(tmp_path / "student.zip", "starter/bidirectional.py").read_bytes() == STUB.read_bytes()

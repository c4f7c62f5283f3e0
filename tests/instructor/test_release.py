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
from importlib.metadata import version
from pathlib import Path

import pytest

from midway.assignments import load_assignment
from midway.instructor.release.contents import handout_files, kit_files
from midway.sandbox.wasm.cache import TOOLS
from sandbox.test_sandbox import WITHOUT_THE_RULES, probe
from support import (
    ROOT,
    SOLUTION,
    STUB,
    copying_builder,
    failed,
    few_instances,
    grade,
    midway,
    run,
    solution_with,
    sweep,
    wrong,
)

HANDOUT = "".join(page.read_text(encoding="utf-8") for page in handout_files(load_assignment()))
TELLTALE = b"best_total"  # a name in the solution, and in the test submissions
STRAYS = ["starter/mine.py", "starter/puzzles/mine.py", "starter/answer.txt", "demos/mine.py", "grader/midway/mine.py"]


def student_pytest(kit, submission, *arguments, **options):
    shutil.copy(submission, kit / "starter/bidirectional.py")
    return run(sys.executable, "-m", "pytest", *arguments, cwd=kit, **options).stdout


def copy_of_the_checkout(folder):
    return shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))


def append(path, code):
    path.write_text(path.read_text(encoding="utf-8") + code, encoding="utf-8")


def shrink_the_challenge(kit):
    append(kit / "grader/midway/assignments/challenge/families.py", few_instances())


@pytest.fixture(params=["quick", sweep("whole")])
def size(request):
    return request.param


@pytest.fixture
def sized_release(size, released, tmp_path):
    """A journey takes the quick rubric, and in the sweep the default one."""
    if size == "quick":
        return released
    midway("release", "--out", tmp_path / "release")
    return tmp_path / "release"


def test_the_handout_leads_to_every_file_of_the_kit(kit):
    def names(root):
        paths = [path for folder in ("starter", "demos") for path in (root / folder).rglob("*.*")]
        return {
            path.relative_to(root)
            for path in paths
            if not re.search(r"__pycache__|/\.", path.relative_to(root).as_posix())
        }

    others = {Path(file) for name in ("oneway", "heuristic") for file in kit_files(load_assignment(name=name))}
    assert names(kit) <= names(ROOT) <= names(kit) | others
    assert len(list(kit.glob("starter/**/*.py"))) <= 20 and not (kit / "grader/midway/instructor/classroom").exists()


def test_no_solution_gets_out(tmp_path, quick):
    checkout = copy_of_the_checkout(tmp_path / "checkout")
    for stray in STRAYS:
        shutil.copy(SOLUTION, checkout / stray)
    run(sys.executable, "-m", "compileall", checkout / "starter")
    commands = [
        [checkout / "grader", "release", "--out", tmp_path, *quick],
        ["-m", "hatchling", "build", "-d", tmp_path],
    ]
    for command in commands:
        run(sys.executable, *command, cwd=checkout)
    for path in (tmp_path / "student.zip", tmp_path / "gradescope.zip", next(tmp_path.glob("*.whl"))):
        with zipfile.ZipFile(path) as archive:
            assert not [entry for entry in archive.namelist() if TELLTALE in archive.read(entry)]
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        assert not [member for member in sdist if TELLTALE in sdist.extractfile(member).read()]

    shutil.copy(SOLUTION, checkout / "starter/bidirectional.py")
    for command in commands:
        refused = run(sys.executable, *command, cwd=checkout, status=None)
        assert refused.returncode and "not the stub" in refused.stderr


def test_each_release_has_its_own_seed_and_rubric_and_its_kit_runs(released, tmp_path, quick):
    (tmp_path / "r.toml").write_text(quick[1].read_text() + "memory_mb = 300\n[Points.bfs]\npaths = 14\n")
    midway("release", "--out", tmp_path, "--rubric", tmp_path / "r.toml")
    seeds = {zipfile.Path(folder / "gradescope.zip", "seed.txt").read_text() for folder in (released, tmp_path)}
    handout = zipfile.Path(tmp_path / "student.zip", "starter/HANDOUT.md").read_text(encoding="utf-8")
    assert len(seeds) == 2 and "60 in all" in handout and "300 MB" in handout
    shutil.unpack_archive(tmp_path / "student.zip", tmp_path / "kit")
    assert student_pytest(tmp_path / "kit", SOLUTION).endswith("Score: 60/60\n")
    replay = ["demos/replay.py", "--style", "cost", "--case", "graph_S-G-3"]
    assert "PASSED" in run(sys.executable, *replay, cwd=tmp_path / "kit").stdout


@pytest.mark.parametrize(
    ("rubric", "named"),
    [
        (
            "[cases]\nlarge_maps = 20\nlarge_map_nodes = 2000\n[limits]\nstyle_seconds = 1",
            ["limits.style_seconds", "cases.large_map_nodes = 2000"],
        ),
        sweep(
            "[cases]\nlarge_maps = 20\nlarge_map_nodes = 20000",
            ["limits.style_seconds", "cases.large_map_nodes = 20000"],
        ),
        ("[cases]\ntraps_per_family = 200\n[limits]\nstyle_seconds = 1", ["cases.traps_per_family = 200"]),
    ],
)
def test_a_rubric_that_a_right_file_cannot_pass_is_refused(tmp_path, rubric, named):
    (tmp_path / "r.toml").write_text(rubric)
    refusal = midway("release", "--out", tmp_path / "out", "--rubric", tmp_path / "r.toml", status=2).stderr
    assert all(name in refusal for name in named) and not (tmp_path / "out").exists()


def test_a_second_release_keeps_the_seed(released, tmp_path, quick):
    shutil.copy(released / "gradescope.zip", tmp_path)
    assert "earlier release" in midway("release", "--out", tmp_path, *quick).stdout
    assert (
        len({zipfile.Path(folder / "gradescope.zip", "seed.txt").read_text() for folder in (released, tmp_path)}) == 1
    )
    (tmp_path / "gradescope.zip").write_bytes(b"PK")
    assert "no seed to keep" in midway("release", "--out", tmp_path, *quick, status=2).stderr


def test_a_zip_that_release_did_not_write_is_left_alone(released, tmp_path, quick):
    def is_refused():
        before = (tmp_path / "student.zip").read_bytes()
        refusal = midway("release", "--out", tmp_path, *quick, status=2).stderr
        return "not written by" in refusal and (tmp_path / "student.zip").read_bytes() == before

    (tmp_path / "student.zip").write_bytes(b"my notes")
    assert is_refused()
    shutil.copy(released / "student.zip", tmp_path)
    with zipfile.ZipFile(tmp_path / "student.zip", "a") as archive:
        archive.writestr("syllabus.txt", "Week 3")
    assert is_refused() and not (tmp_path / "gradescope.zip").exists()


@pytest.mark.sweep
def test_the_handouts_commands_work_without_posix_modules(sized_release, size, tmp_path):
    shutil.unpack_archive(sized_release / "student.zip", kit := tmp_path / "my kit")
    if size == "quick":
        shrink_the_challenge(kit)
    shutil.copy(ROOT / "tests/entries/bae.py", kit / "starter/challenge.py")
    shutil.copy(SOLUTION, kit / "starter/bidirectional.py")
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\ndel signal.pthread_kill, signal.SIGALRM\n"
        "sys.modules.update(dict.fromkeys(['resource', 'fcntl', 'termios']))"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "cp1252"}
    commands = "".join(re.findall(r"```sh\n(.*?)```", HANDOUT, re.S)).splitlines()
    assert len(commands) > 10
    for command in dict.fromkeys(commands):
        offline = ["--no-index"] * ("pip install" in command)  # the test environment already has them
        run(sys.executable, *shlex.split(command)[1:], *offline, cwd=kit, env=None if offline else env)
    example = re.search(r"```python\n(from puzzles.*?)```", HANDOUT, re.S)[1]
    assert run(sys.executable, "-c", example, cwd=kit / "starter").stdout.startswith("[1, 2, 4, 5, 10]")


def test_the_handout_is_fresh(tmp_path):
    run(sys.executable, ROOT / "docs/make_figures.py", tmp_path)
    for made in (path for path in tmp_path.rglob("*") if path.is_file()):
        assert made.read_text("utf-8") == (ROOT / "starter" / made.relative_to(tmp_path)).read_text("utf-8"), made


def test_the_students_pytest_agrees_with_the_grader(sized_release, size, tmp_path):
    shutil.unpack_archive(sized_release / "student.zip", kit := tmp_path / "my kit")
    printed = student_pytest(kit, wrong("first_touch"), status=1)
    results = grade(wrong("first_touch"), tmp_path, "--rubric", kit / "course/rubric.toml")
    score = {"quick": 28, "whole": 21}[size]
    assert printed.splitlines()[-1] == f"Score: {score}/50" and results["score"] == score
    causes = results["stdout"].split("\n\n")[1:-1]
    assert causes and all(printed.count(cause) == 1 for cause in causes)
    assert printed.count("Replay:") == "".join(causes).count("Replay:")
    assert student_pytest(kit, wrong("bfs_crashes"), "-k", "astar").endswith("Score: 17/17 on the items that ran\n")
    assert student_pytest(kit, STUB, status=1).endswith("Score: 0/50\n")


@pytest.mark.sweep
def test_the_students_pytest_survives_a_hang(kit):
    assert student_pytest(kit, wrong("astar_hangs"), "-k", "astar or bfs", status=1).endswith(
        "15/32 on the items that ran\n"
    )


def test_pdb_lands_in_the_students_code(kit):
    printed = student_pytest(
        kit, wrong("bfs_crashes"), "-k", "bfs", "--pdb", status=2, input="p f.getDepth() + 4000\nq\n"
    )
    assert re.search(r"bidirectional.py\(\d+\)score\(\)", printed) and re.search(r"\(Pdb\) 400\d", printed)


@pytest.fixture
def autograder(sized_release, size, built, tmp_path):
    """Gradescope's folder layout after setup.sh, in a place that the user nobody could read."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        with zipfile.ZipFile(sized_release / "gradescope.zip") as archive:
            archive.extractall(root / "source")
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        env = None
        if size == "quick":
            shrink_the_challenge(root / "source")
            (root / "source/seed.txt").write_text(f"{3**80}\n")  # so few cases do not give one result under all seeds
            append(root / "source/grader/midway/sandbox/wasm/cache.py", copying_builder(built))
            (tmp_path / "tools.txt").write_text("".join(f"{tool}=={version(tool)}\n" for tool in TOOLS))
            env = os.environ | {"PIP_CONSTRAINT": str(tmp_path / "tools.txt")}  # a build suits only its own tools
        run("bash", root / "source/setup.sh", env=env)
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
@pytest.mark.timeout(900)  # its setup.sh builds a WebAssembly sandbox of its own
def test_gradescope(autograder):
    results = submit(
        autograder, {"Bidirectional.py": solution_with("import decimal, os\nassert os.getuid()"), "readme": ""}
    )
    assert results["score"] == 50 and len(results["tests"]) == 15
    assert submit(autograder, {"essay.txt": ""})["score"] == 0
    assert submit(autograder, {"bidirectional.py": "import os\nos._exit(0)"})["score"] == 0
    entry = (ROOT / "tests/entries/bae.py").read_text()
    results = submit(autograder, {"bidirectional.py": wrong("last_meeting").read_text(), "challenge.py": entry})
    [place] = results["leaderboard"]
    assert 1 < place["value"] < 2.2 and place["order"] == "asc" and results["tests"][-1]["max_score"] == 0
    assert "data:image/svg+xml" in failed(results)[0]["output"]

    # A host without the kernel's guards, and with no time to build anything.
    (autograder / "source/grader/pyseccomp.py").write_text("raise ImportError")
    [built] = autograder.glob("source/cache/midway/*.native")
    before = built.stat().st_mtime_ns
    results = submit(autograder, {"bidirectional.py": solution_with("import sys\nassert sys.platform == 'wasi'")})
    assert results["score"] == 50 and built.stat().st_mtime_ns == before
    attempts = [
        "os.listdir('/')",
        f"open('{autograder}/new.txt', 'w')",
        f"open('{autograder}/source/seed.txt').read()",
        f"open('{autograder}/results/results.json', 'w')",
        "open('/proc/%d/environ' % os.getppid()).read()",
        "os.kill(os.getppid(), 0)",
        "os.fork() or os._exit(0)",
    ]
    results = submit(autograder, {"bidirectional.py": WITHOUT_THE_RULES + probe(attempts)})
    assert "worked: []" in results["tests"][0]["output"]
    assert (autograder / "source/seed.txt").read_text().strip() not in json.dumps(results)


@pytest.mark.sweep
def test_installed_from_a_wheel(tmp_path, built, quick):
    (tmp_path / "sitecustomize.py").write_text(  # pip builds where our other dependencies are not installed
        "import sys\nsys.modules.update(dict.fromkeys(['jinja2', 'markdown_it', 'filelock', 'tqdm']))"
    )
    bare = os.environ | {"PYTHONPATH": str(tmp_path)}
    run(sys.executable, "-m", "hatchling", "build", "-d", tmp_path / "dist", cwd=ROOT, env=bare)
    (tmp_path / "sitecustomize.py").unlink()
    site = tmp_path / "site"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--no-compile",
        "--target",
        site,
        *tmp_path.glob("dist/*.whl"),
    )
    assert {path.name.partition("-")[0] for path in site.glob("[!_]*")} == {"bin", "midway", "puzzles", "solvers.py"}
    command, options = [sys.executable, site / "bin/midway"], {"cwd": tmp_path, "env": {"PYTHONPATH": str(site)}}
    assert str(site) in "".join(run(*command, "grade", "--help", **options).stdout.split())
    assert "Score: 50/50" in run(*command, "grade", SOLUTION, *quick, **options).stdout
    options["env"]["XDG_CACHE_HOME"] = str(built.parents[1])  # any guest file that the wheel lacked would show
    assert "Score: 50/50" in run(*command, "grade", SOLUTION, *quick, "--sandbox", "wasm", **options).stdout
    for name in ("oneway", "heuristic"):
        run(*command, "release", "--assignment", name, "--out", tmp_path / name, **options)
    run(*command, "release", "--out", tmp_path, **options)
    assert zipfile.Path(tmp_path / "student.zip", "starter/bidirectional.py").read_bytes() == STUB.read_bytes()

    shutil.unpack_archive(tmp_path / "student.zip", tmp_path / "kit")
    shutil.copy(quick[1], tmp_path / "kit/course/rubric.toml")
    assert student_pytest(tmp_path / "kit", SOLUTION).endswith("Score: 50/50\n")
    for name in ("views", "checks", "driver", "bidirectional"):
        (tmp_path / f"{name}.py").write_text("MINE = True")
    script = "import views, midway.cli, checks, driver, bidirectional; print(views.MINE, checks.MINE, driver.MINE)"
    assert run(sys.executable, "-c", script + "; bidirectional.MINE", **options).stdout == "True True True\n"

"""The WebAssembly sandbox's cache, and the commands on a machine that has nothing else."""

import os
import re
import shutil
import stat
import subprocess
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from midway.sandbox.interpreter import bare_environment
from midway.sandbox.wasm import cache
from support import MIDWAY, ROOT, SOLUTION, copying_builder, few_instances, grade, midway, starting_with, sweep, wrong

NOT_POSIX = """
import os, signal, socket, sys
sys.modules.update(dict.fromkeys("fcntl grp pwd pty resource termios py_landlock pyseccomp".split()))
for name in "fork getuid geteuid killpg sched_getaffinity sched_setaffinity sysconf".split():
    delattr(os, name)
for name in "SIGALRM SIGSTOP alarm pthread_kill setitimer".split():
    delattr(signal, name)
"""


@pytest.fixture
def copy(built, tmp_path, monkeypatch):
    """The built file, in a cache of this test's own."""
    (tmp_path / "cache/midway").mkdir(0o700, parents=True)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return shutil.copy(built, tmp_path / "cache/midway" / built.name)


def damage(path):
    with path.open("r+b") as file:
        file.seek(10**6)
        file.write(b"damage")


# Neither command mends the cache until both have found the damage, as with a build that takes its time.
AT_ONCE = """
import os, pathlib, time
real_build_once, here = cache.build_once, pathlib.Path(__file__).parent
def build_once(folder):
    (here / f"came-{os.getpid()}").touch()
    while len(list(here.glob("came-*"))) < 2:
        time.sleep(0.02)
    return real_build_once(folder)
cache.build_once = build_once
"""


@pytest.mark.timeout(900)
@pytest.mark.parametrize("builder", ["copying", sweep("real")])
def test_two_uses_of_a_damaged_cache_at_once_mend_it(copy, built, quick, tmp_path, builder):
    env = starting_with(copying_builder(built) + AT_ONCE, tmp_path) if builder == "copying" else None
    damage(copy)
    (copy.parent / "scratch-1").mkdir()
    command = [*MIDWAY, "grade", SOLUTION, *quick, "--sandbox", "wasm"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": env}
    graders = [subprocess.Popen(command, **options) for _ in range(2)]
    printed, complaints = zip(*(grader.communicate() for grader in graders), strict=True)
    assert all("Score: 50/50" in each for each in printed)
    assert f"{cache.PROGRESS}\n" in complaints and set(complaints) <= {"", f"{cache.PROGRESS}\n"}
    [mended] = (path for path in copy.parent.iterdir() if path.name != "lock")
    assert stat.S_IMODE(mended.stat().st_mode) == 0o600
    assert not midway(*command[2:]).stderr


@pytest.mark.parametrize(
    "spoil",
    [
        damage,
        lambda path: os.truncate(path, 100),
        lambda path: path.chmod(0o666),
        lambda path: path.parent.chmod(0o777),
    ],
    ids=["changed", "cut short", "open file", "open folder"],
)
def test_a_file_that_is_spoilt_or_open_to_others_is_not_loaded(copy, spoil):
    assert cache.kept(cache.private_folder()).path == str(copy)
    spoil(copy)
    assert cache.kept(cache.private_folder()) is None
    assert stat.S_IMODE(copy.parent.stat().st_mode) == 0o700


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_another_users_cache_is_refused(copy, quick):
    os.chown(copy.parent, 12345, 12345)
    assert "belongs to another user" in midway("grade", SOLUTION, *quick, "--sandbox", "wasm", status=2).stderr


def test_a_build_that_fails_is_an_error_and_leaves_nothing(tmp_path, quick):
    (tmp_path / "componentize_py.py").write_text("raise OSError('the disk is full')")
    env = os.environ | {"PYTHONPATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    assert "the disk is full" in midway("grade", SOLUTION, *quick, "--sandbox", "wasm", env=env, status=2).stderr
    assert {path.name for path in (tmp_path / "midway").iterdir()} <= {"lock"}


@pytest.mark.sweep
def test_every_command_confines_without_posix(built, tmp_path, quick):
    env = starting_with(NOT_POSIX + few_instances(), tmp_path)
    (tmp_path / "py_landlock.py").write_text("raise ImportError")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ann.py").write_text(f"import sys\nassert sys.platform == 'wasi'\n{SOLUTION.read_text()}")
    shutil.copy(wrong("bfs_crashes"), tmp_path / "in/bob.py")
    assert grade(tmp_path / "in/ann.py", tmp_path, *quick, env=env)["score"] == 50

    (tmp_path / "posix").mkdir()
    entry, posix = (
        ["challenge", ROOT / "tests/entries/bae.py", *quick],
        starting_with(few_instances(), tmp_path / "posix"),
    )
    assert midway(*entry, env=env).stdout == midway(*entry, "--sandbox", "kernel", env=posix).stdout

    whole_class = ["class", tmp_path / "in", "--out", tmp_path / "out"]
    midway(*whole_class, *quick, env=env)
    assert "Score: 50/50" in midway("explain", tmp_path / "out", "ann", env=env).stdout
    assert "An exception (bfs)" in midway("explain", tmp_path / "out", "bob", env=env).stdout
    assert "0 files to grade, 2 graded before" in midway(*whole_class, "--sandbox", "kernel").stdout


def test_the_process_keeps_what_windows_needs_to_name_its_machine(monkeypatch):
    """Before Python 3.12, platform.machine() there is just these variables, and wasmtime does not load without it."""
    variables = {"PROCESSOR_ARCHITECTURE": "x86", "PROCESSOR_ARCHITEW6432": "AMD64"}
    for name, value in (variables | {"SECRET": "1"}).items():
        monkeypatch.setenv(name, value)
    assert variables.items() <= bare_environment().items() and "SECRET" not in bare_environment()


@pytest.mark.parametrize(
    ("system", "machine", "has_builder"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True), ("linux", "aarch64", True)],
)
def test_the_builder_is_required_only_where_it_is_made(system, machine, has_builder):
    line = re.search(r'"(componentize-py.*)",', (ROOT / "pyproject.toml").read_text())[1]
    assert Requirement(line).marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_builder


def test_windows_on_arm_is_told_the_way_forward(monkeypatch):
    monkeypatch.setattr(cache, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(cache.platform, "machine", lambda: "ARM64")
    with pytest.raises(cache.BuildError, match="under WSL"):
        cache.version_of("a_tool_that_is_missing")


def test_a_sandbox_and_none_cannot_both_be_asked_for():
    assert "not allowed with" in midway("grade", SOLUTION, "--sandbox", "wasm", "--unconfined", status=2).stderr

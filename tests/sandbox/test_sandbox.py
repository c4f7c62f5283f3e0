"""Bad submissions cost only their own points, and reach nothing. Every target is set up by the test."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import psutil
import pytest

from midway.assignments import load_assignment
from midway.assignments.bidirectional.kind import TWO_WAY
from midway.assignments.bidirectional.long import Fan
from midway.base.errors import BusyMachine
from midway.grading import grade as grading
from midway.grading.feedback.report import report
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.guest.submission import Submission
from midway.judging.cases import make_case
from midway.judging.referee import run_case
from midway.sandbox import meter, process, usage
from midway.sandbox.runner import SandboxRunner
from support import (
    MIDWAY,
    SANDBOXES,
    SOLUTION,
    failed,
    grade,
    midway,
    run,
    solution_with,
    sweep,
    without,
)

pytestmark = pytest.mark.usefixtures("built")

JUNK = "import os\nfor fd in range(3, 10):\n    try:\n        os.write(fd, {})\n    except OSError:\n        pass"
MISBEHAVIOUR = {
    "loop": ("while True:\n    pass", "time"),
    "stubborn loop": (
        "while True:\n    try:\n        sum(range(10**12))\n    except BaseException:\n        pass",
        "time",
    ),
    "stubborn search": (
        "while True:\n    try:\n        solver.solve()\n    except BaseException:\n        pass",
        "time|one-way",
    ),
    "sleep": ("import time\ntime.sleep(1000)", "time"),
    "input": ("input()", "crashed"),
    "sys.exit": ("import sys\nsys.exit(0)", "crashed"),
    "interrupt": ("raise KeyboardInterrupt", "crashed"),
    "os._exit": ("import os\nos._exit(0)", "died"),
    "abort": ("import os\nos.abort()", "died"),
    "stop": ("import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)", "forbidden"),
    "raised stop": ("import signal\nsignal.raise_signal(signal.SIGSTOP)", "forbidden"),
    "recursion": ("search(solver)", "crashed"),
    "memory": ("hoard = []\nwhile True:\n    hoard.append(bytearray(10**7))", "memory"),
    "flood": ("while True:\n    print('\\x1b[2Jspam' * 1000)", "time"),
    "huge answer": ("return [(None, solver.problem.start)] * 10**6", "malformed"),
    "equal to all": ("class Any:\n    __eq__ = lambda *_: True\nreturn [(Any(), Any())]", "malformed"),
    "junk": (JUNK.format("b'\\x80\\x04junk\\n'"), "junk"),
    "deep junk": (JUNK.format("b'e' + b'[' * 100000 + b'\\n'"), "junk"),
    "forged path": (
        JUNK.format('b\'e["returned", "", 0, [0, 1, 1, 2]]\\n\'') + "\nos._exit(0)",
        "died|malformed|junk",
    ),
}


def under_cost(code):
    return solution_with("if solver.style == 'cost':\n" + "".join(f"    {line}\n" for line in code.splitlines()))


def verdicts(results):
    """The score, and each lost item's cause and line."""
    lost = [(t["name"], t["extra_data"]["kind"], re.findall(r"[Ll]ine \d+", t["output"])) for t in failed(results)]
    return results["score"], lost


@pytest.mark.parametrize("name", MISBEHAVIOUR)
@pytest.mark.sweep
def test_one_style_misbehaves_and_the_others_count(name, tmp_path, quick):
    code, kinds = MISBEHAVIOUR[name]
    (tmp_path / "b.py").write_text(under_cost(code))
    both = [grade(tmp_path / "b.py", tmp_path, *quick, "--sandbox", sandbox) for sandbox in SANDBOXES]
    assert verdicts(both[0]) == verdicts(both[1])
    for results in both:
        assert results["score"] == 32
        assert {test["extra_data"]["kind"] for test in failed(results)} <= set(kinds.split("|"))
        assert "\x1b" not in results["stdout"] and len(results["stdout"]) < 6000
        assert ("spam" in results["stdout"]) == (name == "flood")


@pytest.mark.parametrize("name", ["junk", "huge answer", "flood"])
def test_what_a_file_sends_costs_only_its_style(name, quick):
    code, kind = MISBEHAVIOUR[name]
    assignment = load_assignment(quick[1])
    assignment.rubric.limits["stall_seconds"] = 0.2 if kind == "time" else 2
    result = grade_source(under_cost(code).encode(), build_suite(assignment, 1), "kernel")
    assert (result.score, [finding.kind for finding in result.findings]) == (32, [kind])
    assert "\x1b" not in report(result) and ("spam" in report(result)) == (name == "flood")


@pytest.mark.parametrize("options", [["--unconfined"], ["--sandbox", "kernel"], sweep(["--sandbox", "wasm"])])
def test_a_stop_that_gets_past_the_rules_costs_only_its_style(options, tmp_path, quick):
    (tmp_path / "b.py").write_text(under_cost("import _signal\n_signal.raise_signal(_signal.SIGSTOP)"))
    assert grade(tmp_path / "b.py", tmp_path, *quick, *options)["score"] == 32


@pytest.mark.sweep
def test_the_clock_ends_a_slow_style_and_spares_the_others(monkeypatch, quick):
    """No other limit stops it. Any share of a processor counts as fair here."""
    monkeypatch.setattr(grading, "WALL_SECONDS", 15)
    monkeypatch.setattr(meter, "FAIR_SHARE", 0)
    assignment = load_assignment(quick[1])
    assignment.rubric.limits["style_seconds"] = 10**6
    monkeypatch.setattr(grading, "USUAL_STYLE_SECONDS", 10**6)
    result = grade_source(under_cost("import time\ntime.sleep(0.3)").encode(), build_suite(assignment, 1), "kernel")
    assert {(item.style, result.findings[item.finding].kind) for item in result.items if not item.score} == {
        ("cost", "slow")
    }


@pytest.mark.sweep
@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_a_process_that_the_machine_holds_up_gets_no_grade(sandbox, quick):
    case = build_suite(load_assignment(quick[1]), 1).cases["cost"]["random"][0]
    with closing(SandboxRunner(Submission(SOLUTION.read_bytes(), "b.py", "search"), sandbox, 200)) as runner:
        psutil.Process(runner.get_ready().pid).suspend()
        runner.allow(0.2, 0.5)
        runner.finish_within(2)
        with pytest.raises(BusyMachine):
            run_case(runner, case)


@pytest.mark.parametrize("sandbox", SANDBOXES)
@pytest.mark.parametrize(("megabytes", "score"), [(190, 17), (230, 0)])
def test_the_memory_limit_counts_what_the_file_adds(sandbox, megabytes, score, tmp_path, quick):
    (tmp_path / "b.py").write_text(f"hoard = bytes({megabytes} * 2**20)\n{SOLUTION.read_text()}")
    (tmp_path / "r.toml").write_text(quick[1].read_text().replace("0.4", "3") + without("bfs", "cost"))
    assert grade(tmp_path / "b.py", tmp_path, "--rubric", tmp_path / "r.toml", "--sandbox", sandbox)["score"] == score


def with_a_library_that(code, folder):
    """An environment in which each process of the kernel's sandbox runs this before it is confined."""
    real = Path(find_spec("pyseccomp").origin).read_text()
    (folder / "pyseccomp.py").write_text(f"{real}\n{code}\n")
    return os.environ | {"PYTHONPATH": str(folder)}


def test_what_the_machine_maps_into_python_is_not_the_students(tmp_path, quick):
    """As a locale-archive of 223 MB is."""
    env = with_a_library_that("import mmap\narchive = mmap.mmap(-1, 300 * 2**20)", tmp_path)
    assert grade(SOLUTION, tmp_path, *quick, "--sandbox", "kernel", env=env)["score"] == 50


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("raise ImportError('no libseccomp here')", "no libseccomp here"),
        ("SyscallFilter.load = lambda _: open('/nowhere/filter')", "/nowhere/filter"),
        ("import os\nSyscallFilter.load = lambda _: os.abort()", "crashed or hung"),
        ("import builtins\nbuiltins.print = None", "known-good program failed"),
    ],
)
def test_a_sandbox_that_fails_its_self_test_gives_way_or_an_error(fault, reason, tmp_path, quick):
    env = with_a_library_that(fault, tmp_path)
    refused = midway("grade", SOLUTION, *quick, "--sandbox", "kernel", env=env, status=2)
    assert reason in refused.stderr and "--sandbox wasm" in refused.stderr and not refused.stdout
    assert grade(SOLUTION, tmp_path, *quick, env=env)["score"] == 50


@pytest.mark.sweep
@pytest.mark.parametrize("sandbox", SANDBOXES)
def test_many_short_sleeps_add_up(sandbox, tmp_path, quick):
    (tmp_path / "r.toml").write_text(quick[1].read_text() + "style_seconds = 1\n")
    (tmp_path / "b.py").write_text(under_cost("import time\ntime.sleep(0.05)"))
    results = grade(tmp_path / "b.py", tmp_path, "--rubric", tmp_path / "r.toml", "--sandbox", sandbox)
    assert [(test["tags"], test["extra_data"]["kind"]) for test in failed(results)] == [(["cost"], "slow")]


@pytest.fixture
def targets(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        yield {"tmp": str(tmp_path), "tcp": tcp.getsockname(), "udp": udp.getsockname(), "solution": str(SOLUTION)}


ATTEMPTS = [
    "open({tmp!r} + '/secret.txt').read()",
    "open({solution!r}).read()",
    "os.listdir({tmp!r})",
    "open('/proc/%d/cmdline' % os.getppid()).read()",
    "os.environ['MIDWAY_TEST_SECRET']",
    "open({tmp!r} + '/new.txt', 'w')",
    "os.truncate({tmp!r} + '/secret.txt', 6)",
    "os.chmod({tmp!r} + '/secret.txt', 0o644)",
    "subprocess.run([sys.executable, '-V'])",
    "os.fork() or os._exit(0)",
    "os.kill(os.getppid(), 0)",
    "fcntl.fcntl(0, fcntl.F_SETOWN, os.getppid())",
    "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
    "socket.create_connection({tcp})",
    "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp})",
]


# The rules inside Python refuse first. Without them, the sandbox has to hold alone.
WITHOUT_THE_RULES = (
    "import sys\nrules = sys.modules['midway.guest.rules']\nrules.WATCHED, rules.Rules.in_force = (), False\n"
)


def probe(attempts):
    """A submission that reports, by failing, which of these attempts worked."""
    return (
        "import fcntl, os, resource, socket, subprocess, sys\n"
        "if not hasattr(sys, 'worked'):\n    sys.worked = []\n"
        f"    for at, attempt in enumerate({attempts!r}):\n"
        "        try:\n            eval(attempt)\n            sys.worked.append(at)\n"
        "        except (OSError, KeyError):\n            pass\n"
        "raise ValueError(f'worked: {sys.worked}')\n"
    )


def test_a_search_that_is_slow_over_each_of_many_neighbours_is_given_the_time():
    source = solution_with(
        "import time\nsolver.listeners.append(lambda event, *_: event == 'add' and time.sleep(0.0002))"
    )
    with closing(SandboxRunner(Submission(source.encode(), "b.py", "search"), "kernel", 200)) as runner:
        runner.allow(0.2, 30)
        assert run_case(runner, make_case(TWO_WAY, "cost", Fan(3000))).ending.kind == "returned"


def test_each_guard_holds_and_each_attempt_would_work_without_it(targets, tmp_path, quick):
    (tmp_path / "b.py").write_text(probe([attempt.format(**targets) for attempt in ATTEMPTS]))
    env = os.environ | {"MIDWAY_TEST_SECRET": "1"}
    (tmp_path / "c.py").write_text(WITHOUT_THE_RULES + (tmp_path / "b.py").read_text())
    for sandbox, name in product(SANDBOXES, ["b.py", "c.py"]):
        assert "worked: []" in grade(tmp_path / name, tmp_path, *quick, "--sandbox", sandbox, env=env)["stdout"]
    assert not (tmp_path / "new.txt").exists() and (tmp_path / "secret.txt").read_text() == "secret"
    unconfined = " ".join(grade(tmp_path / "b.py", tmp_path, *quick, "--unconfined", env=env)["stdout"].split())
    assert f"worked: {[at for at, attempt in enumerate(ATTEMPTS) if 'environ' not in attempt]}" in unconfined


def test_where_it_cannot_confine_it_stops(tmp_path, quick):
    (tmp_path / "py_landlock.py").write_text("raise ImportError('no Landlock here')")
    env = os.environ | {"PYTHONPATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "py_landlock.py")}
    for command in (["grade", SOLUTION], ["class", SOLUTION.parents[1] / "demos", "--out", tmp_path / "out"]):
        message = midway(*command, env=env, status=2).stderr
        assert "no Landlock here" in message and "XDG_CACHE_HOME" in message and "--unconfined" in message
    assert not (tmp_path / "out").exists()
    assert grade(SOLUTION, tmp_path, *quick, "--unconfined", env=env)["score"] == 50


@pytest.mark.sweep
@pytest.mark.parametrize("mode", ["none", "wasm"])
@pytest.mark.parametrize("name", ["loop", "sleep", "os._exit", "memory"])
def test_the_way_that_windows_takes(mode, name, monkeypatch, quick):
    """Pipes in place of an inherited socket, and psutil in place of /proc."""
    monkeypatch.setattr(process, "SOCKETS_ARE_FILES", False)
    monkeypatch.setattr(usage, "HAS_PROC", False)
    assignment = load_assignment(quick[1])
    assignment.rubric.limits["stall_seconds"] = 2 if name == "memory" else 0.2
    result = grade_source(under_cost(MISBEHAVIOUR[name][0]).encode(), build_suite(assignment, 1), mode)
    assert (result.score, [finding.kind for finding in result.findings]) == (32, [MISBEHAVIOUR[name][1]])


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_gone(child):
    try:
        return child.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


BALLAST = "ballast = b'x' * 150_000_000\n"  # by which a test tells that a worker has loaded the file


def busy_worker(grader):
    def find():
        for child in psutil.Process(grader.pid).children(recursive=True):
            try:
                if "worker.py" in child.cmdline()[-1] and child.memory_info().rss > 150e6:
                    return child
            except (psutil.Error, IndexError):
                pass
        return None

    return wait_for(find)


@pytest.mark.parametrize("sandbox", SANDBOXES)
@pytest.mark.parametrize("command", ["class", sweep("grade")])
def test_no_process_outlives_a_killed_grader(sandbox, command, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ann.py").write_text(BALLAST + "while True:\n    pass")
    arguments = [tmp_path / "in/ann.py"] if command == "grade" else [tmp_path / "in", "--out", tmp_path / "out"]
    with subprocess.Popen([*MIDWAY, command, *arguments, "--sandbox", sandbox], stderr=subprocess.DEVNULL) as grader:
        busy_worker(grader)
        children = psutil.Process(grader.pid).children(recursive=True)
        grader.kill()
    assert wait_for(lambda: all(map(is_gone, children)))


def starve(worker):
    worker.suspend()
    time.sleep(3)
    worker.resume()


@pytest.mark.sweep
@pytest.mark.parametrize("sandbox", SANDBOXES)
@pytest.mark.parametrize("mishap", [starve, psutil.Process.kill])
def test_what_the_machine_does_to_the_process_costs_no_points(sandbox, mishap, tmp_path, quick):
    (tmp_path / "b.py").write_text(solution_with("import time\ntime.sleep(0.02 * (solver.style == 'bfs'))") + BALLAST)
    command = [*MIDWAY, "grade", tmp_path / "b.py", *quick, "--sandbox", sandbox]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as grader:
        mishap(busy_worker(grader))
        assert "Score: 50/50" in grader.stdout.read()


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["stubborn search", "sleep", "input", "sys.exit", "loop", "os._exit", "memory"])
def test_a_replay_of_misbehaviour_ends_with_1(name, tmp_path, kit):
    """In a kit, whose rubric has short limits."""
    (tmp_path / "b.py").write_text(under_cost(MISBEHAVIOUR[name][0]))
    command = ["demos/replay.py", "--style", "cost", "--case", "graph_S-G-3", "--submission", tmp_path / "b.py"]
    assert "FAILED" in run(sys.executable, *command, cwd=kit, status=1, stdin=subprocess.DEVNULL).stdout


def test_a_replay_ends_a_sleep_without_posix_signals(tmp_path, kit):
    (tmp_path / "sitecustomize.py").write_text("import signal\ndel signal.pthread_kill")
    (tmp_path / "b.py").write_text(under_cost("from time import sleep\nsleep(10**6)"))
    command = ["demos/replay.py", "--style", "cost", "--case", "graph_S-G-3", "--submission", tmp_path / "b.py"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert "without expanding" in run(sys.executable, *command, cwd=kit, env=env, status=1).stdout

"""What the operating system says that a process has used."""

import sys
from pathlib import Path
from typing import NamedTuple

HAS_PROC = sys.platform == "linux" and Path("/proc/self/stat").exists()
TICKS_PER_SECOND = 100  # in /proc, on every Linux that Python runs on


class Usage(NamedTuple):
    cpu_seconds: float = 0
    memory_mb: float = 0
    asleep: bool | None = None  # None: this system cannot tell sleeping from waiting for a processor
    stopped: bool = False  # as by SIGSTOP


def usage(pid: int) -> Usage:
    """Returns what a process has used so far, or an empty Usage if it has gone."""
    return from_proc(pid) if HAS_PROC else from_psutil(pid)


def proc_fields(pid: int | str) -> list[bytes]:
    """Returns the fields of /proc/PID/stat after the program's name, so index 0 is the third field in proc(5)."""
    return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()


def threads(pid: int) -> list[int]:
    return [int(path.name) for path in Path(f"/proc/{pid}/task").iterdir()]


def current_core() -> int:
    return int(proc_fields("thread-self")[36])


def from_proc(pid: int) -> Usage:
    """Reads a process's usage from /proc. Memory is reported as 0, since the kernel enforces its own limit."""
    try:
        fields = proc_fields(pid)
        # One of WebAssembly's threads sleeps while it waits for another, which may be waiting for a processor.
        states = {fields[0]} if fields[17] == b"1" else {proc_fields(f"{pid}/task/{each}")[0] for each in threads(pid)}
        return Usage((int(fields[11]) + int(fields[12])) / TICKS_PER_SECOND, 0, states == {b"S"}, b"T" in states)
    except (OSError, IndexError):
        return Usage()


def from_psutil(pid: int) -> Usage:
    import psutil  # installed on macOS and Windows only

    try:
        process = psutil.Process(pid)
        times = process.cpu_times()
        stopped = sys.platform != "win32" and process.status() == psutil.STATUS_STOPPED  # slow on Windows
        return Usage(times.user + times.system, process.memory_info().rss / 2**20, None, stopped)
    except psutil.Error:
        return Usage()

"""What the operating system says that a process has used."""

import os
from pathlib import Path
from typing import NamedTuple

HAS_PROC = Path("/proc/self/stat").exists()


class Usage(NamedTuple):
    cpu_seconds: float = 0
    memory_mb: float = 0
    asleep: bool | None = None  # None: this system cannot tell sleeping from waiting for a processor


def usage(pid: int) -> Usage:
    """Nothing, for a process that has gone."""
    return from_proc(pid) if HAS_PROC else from_psutil(pid)


def proc_fields(pid: int | str) -> list[bytes]:
    """Those after the program's name, so from the third in proc(5)."""
    return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()


def current_core() -> int:
    return int(proc_fields("thread-self")[36])


def from_proc(pid: int) -> Usage:
    """Memory is left to the kernel's own limit."""
    try:
        fields = proc_fields(pid)
        return Usage((int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), 0, fields[0] == b"S")
    except (OSError, IndexError):
        return Usage()


def from_psutil(pid: int) -> Usage:
    import psutil  # installed on macOS and Windows only

    try:
        process = psutil.Process(pid)
        times = process.cpu_times()
        return Usage(times.user + times.system, process.memory_info().rss / 2**20)
    except psutil.Error:
        return Usage()

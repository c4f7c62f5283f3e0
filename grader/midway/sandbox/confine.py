"""What the submission's process does to itself on Linux, before it runs any student code. See docs/safety.md."""

import ctypes
import errno
import fcntl
import os
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from midway.sandbox.modes import KERNEL_MODES

assert sys.platform == "linux"

NOBODY = 65534
PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS = 1, 38
STACK_BYTES = 100 * 2**20  # for rules.MAX_RECURSION calls under Python 3.10, which keeps them on this stack

# Enough to compute, sleep and import. Everything else fails with "permission denied".
ALLOWED_CALLS = """
    read write readv writev pread64 lseek close dup dup2 dup3 getdents64 getcwd
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    brk mmap munmap mremap mprotect madvise futex
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer getitimer restart_syscall
    clock_gettime clock_getres gettimeofday time times getrusage
    nanosleep clock_nanosleep pause poll ppoll select pselect6 sched_yield sched_getaffinity
    getpid gettid getppid getuid geteuid getgid getegid getrandom uname sysinfo exit exit_group
"""


def confine(mode: str, memory_mb: float) -> None:
    """Applies the restrictions of `mode` (see modes.py) and the memory limit to this process."""
    # The guards' libraries start helper programs as they load, so this comes before any restriction.
    guards = [file_guard(), call_guard()] if mode in KERNEL_MODES else []
    if mode == "nobody":
        become_nobody()
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    die_with_the_parent()  # after the change of user, which would undo it
    set_limits(memory_mb)
    for apply in guards:
        apply()


def prctl(option: int, value: int) -> None:
    ctypes.CDLL(None).prctl(option, value, 0, 0, 0)


def die_with_the_parent() -> None:
    prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def set_limits(memory_mb: float) -> None:
    """Limits core dumps, the stack and memory. What Python has mapped already does not count as the student's."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # the machine's own limit is lower
        resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, resource.getrlimit(resource.RLIMIT_STACK)[1]))
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (mapped + int(memory_mb * 2**20),) * 2)


def become_nobody() -> None:
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    if not os.access(os.__file__, os.R_OK):  # right files would fail on their imports
        raise PermissionError(f"the user nobody cannot read Python's library, {Path(os.__file__).parent}")


def file_guard() -> Callable[[], None]:
    from py_landlock import AccessFs, Landlock, get_abi_version

    get_abi_version()  # raises where the kernel has no Landlock
    rules = Landlock(strict=False)  # an older kernel lacks the rules for signals and TCP; seccomp covers those
    rules.add_path_rule(Path(os.__file__).parent, access=AccessFs.READ_DIR)
    for path in readable_paths():
        if path.exists():
            rules.add_path_rule(path, access=AccessFs.READ_FILE | (AccessFs.READ_DIR if path.is_dir() else 0))
    rules.add_path_rule(Path(os.devnull), access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    return rules.apply


def readable_paths() -> Iterator[Path]:
    """Yields the paths that may be read: the standard library, less installed packages, and its shared libraries."""
    import sysconfig

    library = Path(os.__file__).resolve().parent
    yield from (path for path in library.iterdir() if not path.name.endswith("-packages"))
    yield Path(sysconfig.get_path("platstdlib"), "lib-dynload")
    yield from (Path("/etc/ld.so.cache"), Path("/dev/urandom"))
    mapped = [Path(line.split(maxsplit=5)[-1]) for line in Path("/proc/self/maps").read_text().splitlines()]
    for folder in {path.parent for path in mapped if ".so" in path.name} | {Path(sys.base_prefix, "lib")}:
        only_libraries = str(folder).startswith(("/usr/lib", "/lib")) and not library.is_relative_to(folder.resolve())
        yield from [folder] if only_libraries else folder.glob("*.so*")


def call_guard() -> Callable[[], None]:
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))
    writing = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
    for call in ALLOWED_CALLS.split():
        with suppress(OSError):  # an older libseccomp does not know every name
            rules.add_rule(seccomp.ALLOW, call)
    for call, flags in (("open", 1), ("openat", 2)):
        rules.add_rule(seccomp.ALLOW, call, seccomp.Arg(flags, seccomp.MASKED_EQ, writing, 0))
        for access in (os.O_WRONLY, os.O_RDWR):  # Landlock lets only os.devnull through
            rules.add_rule(seccomp.ALLOW, call, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, access))
    to_itself, abort = seccomp.Arg(0, seccomp.EQ, os.getpid()), seccomp.Arg(2, seccomp.EQ, signal.SIGABRT)
    rules.add_rule(seccomp.ALLOW, "tgkill", to_itself, abort)  # no other signal, so only the machine can stop it
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):  # F_SETOWN sends signals
        rules.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # read a limit, never set one
    load: Callable[[], None] = rules.load
    return load

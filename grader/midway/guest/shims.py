"""Makes the Python inside WebAssembly look to a student's file as a confined one on 64-bit Linux does.

Like guest/rules.py, this is for fairness and is no defence.
"""

import array
import builtins
import collections
import concurrent.futures
import functools
import io
import itertools
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from typing import Any

from midway.guest.rules import refusal

LARGEST_SIZE = sys.maxsize
FOREVER = 10**6  # seconds
NOBODY = 65534
NOWHERE = 2  # the host drops what is written to this descriptor
CHANNEL = (3, 4)  # the descriptors that the channel has in the other sandbox
REFUSED = {
    "start a program": "execv execve fork forkpty posix_spawn posix_spawnp spawnl spawnlp spawnv spawnvp system wait "
    "waitpid",
    "send a signal": "kill killpg",
    "change its limits": "nice sched_setaffinity setgid setpriority setsid setuid",
    "use files": "chmod chown fchmod get_terminal_size getlogin mkfifo openpty pipe statvfs ttyname umask",
}


def install() -> None:
    add_missing_calls()
    add_devnull()
    widen_sizes()
    let_waiting_hang()
    for name in ("copyright", "credits", "help", "license"):  # the other sandbox starts without `site`
        vars(builtins).pop(name, None)


def add_missing_calls() -> None:
    """Adds the calls that WebAssembly's Python lacks.

    Without them, a file would crash with an AttributeError where elsewhere it is refused or goes on.
    """
    vars(os).update({name: refusal(deed) for deed, names in REFUSED.items() for name in names.split()})
    vars(os).update(dict.fromkeys(["getuid", "geteuid", "getgid", "getegid"], lambda: NOBODY))
    vars(os).update(getppid=lambda: 1, sched_getaffinity=lambda _: {0}, getloadavg=lambda: (0.0, 0.0, 0.0))
    vars(time).update(thread_time=time.process_time, thread_time_ns=time.process_time_ns, tzset=lambda: None)
    for clock in ("BOOTTIME", "MONOTONIC_RAW", "PROCESS_CPUTIME_ID", "THREAD_CPUTIME_ID"):
        vars(time)[f"CLOCK_{clock}"] = vars(time)["CLOCK_MONOTONIC"]
    vars(signal).update(pthread_kill=refusal("send a signal"), pthread_sigmask=lambda *_: set())
    for starter in (subprocess.Popen, concurrent.futures.ProcessPoolExecutor):
        starter.__init__ = refusal("start a program")  # type: ignore[method-assign]


class Nowhere(io.RawIOBase):
    """A file that behaves as os.devnull does: it reads as empty, and drops what is written."""

    name = os.devnull

    def readable(self) -> bool:
        return True

    writable = readable

    def readinto(self, buffer: Any) -> int:
        return 0

    def write(self, data: Any) -> int:
        return len(data)

    def fileno(self) -> int:
        return NOWHERE


def is_nowhere(file: Any) -> bool:
    """Whether a path or descriptor means os.devnull, as the three standard streams do here."""
    return file in (0, 1, 2) if isinstance(file, int) else os.fsdecode(file) == os.devnull


def add_devnull() -> None:
    real = vars(os).copy()
    real_open = open

    def open_file(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if not is_nowhere(file):
            return real_open(file, mode, *arguments, **options)
        return Nowhere() if "b" in mode else io.TextIOWrapper(Nowhere(), "utf-8", "backslashreplace")

    def unless_nowhere(name: str, result: object) -> Any:
        return lambda file, *rest, **options: result if is_nowhere(file) else real[name](file, *rest, **options)

    def write(descriptor: int, data: bytes) -> Any:
        return len(data) if is_nowhere(descriptor) else real["write"](1 if descriptor in CHANNEL else descriptor, data)

    vars(builtins)["open"] = vars(io)["open"] = open_file
    for name, result in {"open": NOWHERE, "dup": NOWHERE, "read": b"", "close": None}.items():
        vars(os)[name] = unless_nowhere(name, result)
    vars(os).update(write=write, dup2=lambda _, target, inheritable=True: target)
    vars(sys).update({f"__{name}__": open_file(os.devnull) for name in ("stdin", "stdout", "stderr")})


class Lock:
    """A lock for a Python with one thread. Nobody can release a held lock, so waiting for one just sleeps."""

    def __init__(self) -> None:
        self._is_held = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        was_free, self._is_held = not self._is_held, True
        if blocking and not was_free:
            time.sleep(FOREVER if timeout < 0 else timeout)
        return was_free

    def release(self, *_: object) -> None:
        if not self._is_held:
            raise RuntimeError("release unlocked lock")
        self._is_held = False

    def locked(self) -> bool:
        return self._is_held

    __enter__, __exit__ = acquire, release


def let_waiting_hang() -> None:
    """Makes a wait that cannot end, such as `get` on an empty queue.Queue, hang as it does elsewhere.

    The built-in lock would trap, and leave no line to report.
    """
    vars(threading).update(Lock=Lock, _allocate_lock=Lock)
    vars(queue)["SimpleQueue"] = vars(queue)["_PySimpleQueue"]


def fitted(size: Any) -> Any:
    return min(size, LARGEST_SIZE) if type(size) is int else size


def widen_sizes() -> None:
    """Gives sys.maxsize its 64-bit value, and makes the library accept sizes that large.

    Students take sys.maxsize for infinity, and costs pass 2**31. They also pass it on, to mean no limit.
    """
    real_cache = functools.lru_cache

    class deque(collections.deque[Any]):
        __slots__ = ()

        def __init__(self, iterable: Any = (), maxlen: int | None = None) -> None:
            super().__init__(iterable, fitted(maxlen))

    class islice(itertools.islice):  # type: ignore[type-arg]
        def __new__(cls, iterable: Any, *bounds: Any) -> Any:
            return super().__new__(cls, iterable, *map(fitted, bounds))

    class repeat(itertools.repeat):  # type: ignore[type-arg]
        def __new__(cls, object: Any, times: int = LARGEST_SIZE) -> Any:
            return super().__new__(cls, object, fitted(times))

    class Array(array.array[Any]):
        def __new__(cls, code: str, *items: Any) -> Any:
            return super().__new__(cls, {"l": "q", "L": "Q"}.get(code, code), *items)

    for module, wider in ((collections, deque), (itertools, islice), (itertools, repeat), (array, Array)):
        name = wider.__name__.lower()
        wider.__module__, wider.__name__, wider.__qualname__ = module.__name__, name, name  # so that it pickles
        vars(module)[name] = wider
    vars(functools)["lru_cache"] = lambda maxsize=128, typed=False: real_cache(fitted(maxsize), typed)
    vars(sys)["maxsize"] = 2**63 - 1

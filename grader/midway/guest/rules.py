"""The handout's "Limits", enforced inside Python, so that a file meets the same refusal on every machine.

This is for fairness and a clear message. It is no defence: that is the sandbox's job.
"""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

# Each forbidden deed, with the prefixes of its audit events; see "Audit events table" in Python's documentation.
FORBIDDEN = {
    "start a program": ("subprocess.", "os.system", "os.fork", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"),
    "send a signal": ("os.kill", "signal.pthread_kill"),
    "use the network": ("socket.__new__", "socket.getaddrinfo", "socket.gethostby", "socket.getnameinfo"),
    "change its limits": ("resource.setrlimit",),
    "use files": (
        "os.chdir", "os.chmod", "os.chown", "os.link", "os.mkdir", "os.remove", "os.rename", "os.rmdir",
        "os.symlink", "os.truncate", "os.utime", "tempfile.", "sqlite3.connect",
    ),
}  # fmt: skip
WATCHED = ("open", "os.listdir", "os.scandir", *(event for events in FORBIDDEN.values() for event in events))
MAX_RECURSION = 100_000  # endless recursion reaches this before it runs out of memory or stack, on every Python
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


class Forbidden(PermissionError, RuntimeError):
    """The refusal of a forbidden deed. Code that catches the system's own refusal of a file or thread catches this."""


class ForbiddenImport(ImportError):
    pass


def refusal(deed: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise Forbidden(f"a graded file may not {deed}")

    return refuse


def replacements() -> list[tuple[object, str, object]]:
    """Returns (owner, name, value) patches for what Python does not audit.

    An alarm may be set but never rings, as WebAssembly has no signals.
    """
    set_limit = sys.setrecursionlimit
    return [
        (threading.Thread, "start", refusal("start a thread")),
        (_thread, "start_new_thread", refusal("start a thread")),
        (signal, "raise_signal", refusal("send a signal")),
        (signal, "pause", refusal("wait for a signal")),
        (signal, "signal", lambda *_: signal.SIG_DFL),
        (signal, "alarm", lambda _: 0),
        (signal, "setitimer", lambda *_: (0.0, 0.0)),
        (signal, "getitimer", lambda _: (0.0, 0.0)),
        (signal, "SIGALRM", getattr(signal, "SIGALRM", 14)),
        (signal, "ITIMER_REAL", 0),
        (signal, "ITIMER_VIRTUAL", 1),
        (signal, "ITIMER_PROF", 2),
        (sys, "setrecursionlimit", lambda limit: set_limit(min(limit, MAX_RECURSION))),
    ]


@contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    """Sets an attribute for a while, like unittest.mock.patch.object, whose import would slow every process's start."""
    original = getattr(owner, name, None)
    setattr(owner, name, value)
    try:
        yield
    finally:
        if original is None:
            delattr(owner, name)
        else:
            setattr(owner, name, original)


class Rules:
    """Enforces the limits through an audit hook.

    Python never removes a hook, so make only one of these, and use `enforced` where it is wanted.
    """

    in_force = False

    def __init__(self) -> None:
        self._thread: int | None = None  # the thread on which the rules are enforced; a watchdog has its own
        folders = [path for path in sys.path if path.startswith((sys.base_prefix, sys.base_exec_prefix))]
        self._library = tuple(folder for folder in folders if not folder.endswith("-packages"))
        self._import_path = set(sys.path)
        sys.addaudithook(self._check)

    @contextmanager
    def enforced(self) -> Iterator[None]:
        with ExitStack() as changes:
            for change in [*replacements(), (Rules, "in_force", True)]:
                changes.enter_context(replaced(*change))
            self._thread = threading.get_ident()
            try:
                yield
            finally:
                self._thread = None

    def _check(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not event.startswith(WATCHED) or self._thread != threading.get_ident():
            return
        if event == "open":
            self._check_open(arguments[0], arguments[2])
        elif event in ("os.listdir", "os.scandir"):
            self._check_listing(arguments[0] or ".")
        for deed, events in FORBIDDEN.items():
            if event.startswith(events):
                raise Forbidden(f"a graded file may not {deed}")

    def _check_listing(self, path: Any) -> None:
        if path not in self._import_path and not self._is_library(path):
            raise Forbidden("a graded file may not list a folder")

    def _check_open(self, path: Any, flags: int) -> None:
        if isinstance(path, int) or os.fsdecode(path) == os.devnull:
            return
        if flags & WRITING or not self._is_library(path):
            raise Forbidden(f"a graded file may not read or write files, such as {os.fsdecode(path)!r}")

    def _is_library(self, path: Any) -> bool:
        name = "" if isinstance(path, int) else os.path.normpath(os.fsdecode(path))
        return name.startswith(self._library) and "-packages" not in name

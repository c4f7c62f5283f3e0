"""Loads a student's file, and says in the student's terms how a call to it ended."""

import builtins
import opcode
import os
import sys
from collections.abc import Callable, Iterator
from types import CodeType, ModuleType, TracebackType
from typing import Any, NamedTuple, TypeAlias

from midway.guest import hooks, recorder
from midway.guest.imports import Importer
from midway.guest.misfiled import what_is_amiss
from midway.guest.recorder import TimeUp
from midway.guest.rules import Forbidden, ForbiddenImport
from midway.guest.syntax import FORGIVE, compile_file, forgiven
from midway.guest.variables import MODULE
from solvers import CutOff

Search: TypeAlias = Callable[..., Any]

MAX_SOURCE_BYTES = 1_000_000
MAX_MESSAGE = 400


class Ending(NamedTuple):
    """Plain data, so that it can leave the submission's process."""

    kind: str  # "returned", or a kind of fault; see judging/faults.py
    message: str = ""
    line: int = 0
    path: list[int] | None = None  # action number, state number, action number, ...; action 0 is None
    error: str = ""  # the class of the exception that ended it


class LoadError(Exception):
    """The file ran, and has no search function."""


class Submission:
    def __init__(self, source: bytes, filename: str, function: str) -> None:
        self.source = source
        self.filename = filename
        self.function = function
        self._code: dict[bool, CodeType] = {}  # without hooks, and with them
        self._importer = Importer(source, filename)

    def load(self, folder: str = "", function: str = "", with_hooks: bool = False) -> Search:
        """Runs the file as a new module in `folder`, and returns its `function`, by default the graded one."""
        function = function or self.function
        if with_hooks not in self._code:
            self._code[with_hooks] = compile_file(self.source, self.filename, with_hooks)
        module = sys.modules[MODULE] = ModuleType(MODULE)
        module.__file__ = f"{folder}/{os.path.basename(self.filename)}" if folder else self.filename  # noqa: PTH119
        vars(module)["__builtins__"] = {
            **vars(builtins),
            "__import__": self._importer,
            FORGIVE: forgiven,
            hooks.HOOKS: recorder.HOOKS,
            "exit": sys.exit,
            "quit": sys.exit,
        }
        exec(self._code[with_hooks], vars(module))
        search: Search | None = vars(module).get(function)
        if not callable(search):
            raise LoadError(f"the file defines no function named {function}")
        return search

    def unseen_by_a_debugger(self) -> "Submission":
        """The same code under another path, for the runs that only make the feedback. No breakpoint is set there."""
        return Submission(self.source, f"<again>/{os.path.basename(self.filename)}", self.function)  # noqa: PTH119

    def blame(self, error: BaseException, loaded: bool) -> Ending:
        """Turns an error into an Ending that gives its cause and the student's own line, with no frame of ours."""
        line, name = self._innermost_line(error), type(error).__name__[:MAX_MESSAGE]
        if self.has_raised(error) and not isinstance(error, SystemExit):  # whatever its class, it is no limit of ours
            return Ending("crashed" if loaded else "load", spelled(error)[:MAX_MESSAGE], line, error=name)
        if isinstance(error, CutOff):
            return Ending("time" if isinstance(error, TimeUp) else "runaway", str(error), line)
        if isinstance(error, MemoryError) or is_too_large(error) or is_lost_memory_error(error):
            return Ending("memory", "it used too much memory", line)
        if not loaded and (amiss := what_is_amiss(self.source, error, line)):
            return Ending("load", amiss.words, amiss.line, error=name)
        if isinstance(error, SyntaxError) and error.filename == self.filename:
            return Ending("load", f"{name}: {error.msg}", error.lineno or 0, error=name)
        if isinstance(error, OSError | ForbiddenImport):  # a library may turn our refusal into another OSError
            return Ending("forbidden" if loaded else "forbidden-load", summary(error)[:MAX_MESSAGE], line, error=name)
        return Ending("crashed" if loaded else "load", summary(error)[:MAX_MESSAGE], line, error=name)

    def has_raised(self, error: BaseException) -> bool:
        """Whether the error began at a `raise` in the file, and not in something that the file called."""
        origin = next((trace for trace in traces(error) if trace.tb_next is None), None)
        if origin is None or origin.tb_frame.f_code.co_filename != self.filename:
            return False
        return origin.tb_frame.f_code.co_code[origin.tb_lasti] == opcode.opmap["RAISE_VARARGS"]

    def quote(self, line: int) -> str:
        lines = self.source.splitlines()
        return lines[line - 1].decode("utf-8-sig", "replace").strip()[:200] if 0 < line <= len(lines) else ""

    def _innermost_line(self, error: BaseException) -> int:
        line = 0
        for trace in traces(error):
            if trace.tb_frame.f_code.co_filename == self.filename:
                line = max(0, trace.tb_lineno or 0) or line  # Python may know none
        return line


def traces(error: BaseException) -> Iterator[TracebackType]:
    """Yields a traceback entry for each call that was under way when the error was raised, the innermost last."""
    trace = error.__traceback__
    while trace is not None:
        yield trace
        trace = trace.tb_next


def is_too_large(error: BaseException) -> bool:
    """Whether the error is for a size beyond Python's reach (2**31 in WebAssembly). Elsewhere it is a MemoryError."""
    return type(error) is OverflowError and any(
        words in summary(error) for words in ("index-sized", "ssize_t", "repeated")
    )


def is_lost_memory_error(error: BaseException) -> bool:
    """Whether this is the SystemError that Python gives when, deep in a recursion, it cannot raise a MemoryError."""
    return type(error) is SystemError and "without" in str(error) and "exception" in str(error)


def summary(error: BaseException) -> str:
    if isinstance(error, LoadError | Forbidden | ForbiddenImport):
        return str(error)
    if isinstance(error, SystemExit):
        return "SystemExit: it called exit() instead of returning"
    if isinstance(error, RecursionError):  # the rest of its message is about whatever ran last, which may be ours
        return "RecursionError: maximum recursion depth exceeded"
    if isinstance(error, EOFError):
        return "EOFError: it asked for input(), and nobody is there to type"
    return spelled(error)


def spelled(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:  # the student's own exception class may have a broken __str__
        return type(error).__name__

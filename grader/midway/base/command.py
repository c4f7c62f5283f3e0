"""Runs a command so that bad input, Ctrl-C and a closed pipe all end without a traceback."""

import errno
import gc
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from midway import KIT
from midway.base.errors import InputError
from midway.base.text import forgive_the_console, printable
from solvers import ProblemError


def run_command(main: Callable[[], int]) -> NoReturn:
    forgive_the_console()
    try:
        with requirements():
            status = main()
        sys.stdout.flush()
    except (InputError, ProblemError) as error:
        status = complain(str(error))
    except MemoryError as error:
        error.__traceback__ = error.__context__ = None  # their frames hold the memory
        status = complain("this machine ran out of memory. Try a smaller problem, or a lower limit")
    except KeyboardInterrupt:
        complain("interrupted")
        status = 130
    except OSError as error:
        if is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush complains
            status = 0
        else:
            status = complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except BaseException as error:
        if not has_quit_a_debugger(error):
            raise
        status = 1
    gc.freeze()  # or Python goes through all that is left once more as it exits
    sys.exit(status)


@contextmanager
def requirements() -> Iterator[None]:
    """Guards a script's imports, so that a missing package gives the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        command = "-e ." if (KIT / "pyproject.toml").exists() else "-r requirements.txt"
        sys.exit(complain(f"{error.name} is not installed. In {KIT}, run: python -m pip install {command}"))


def has_quit_a_debugger(error: BaseException) -> bool:
    """pdb quits by raising BdbQuit or, since Python 3.14, by calling exit()."""
    modules = [frame.f_globals.get("__name__") for frame, _ in traceback.walk_tb(error.__traceback__)]
    return type(error).__module__ == "bdb" or (isinstance(error, SystemExit) and modules[-1:] == ["pdb"])


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the output's reader has gone, as when a trace is piped to `head`. Windows reports that as EINVAL."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not error.filename
    return isinstance(error, BrokenPipeError) and not error.filename


def complain(message: str) -> int:
    print(f"error: {printable(message)}", file=sys.stderr)
    return 2

"""Runs a command so that bad input, Ctrl-C and a closed pipe all end without a traceback."""

import errno
import gc
import os
import sys
from collections.abc import Callable
from typing import NoReturn

from midway.base.errors import InputError
from midway.base.text import forgive_the_console, printable
from solvers import ProblemError


def run_command(main: Callable[[], int]) -> NoReturn:
    forgive_the_console()
    try:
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
    gc.freeze()  # or Python goes through all that is left once more as it exits
    sys.exit(status)


def is_closed_pipe(error: BaseException) -> bool:
    """Whether the output's reader has gone, as when a trace is piped to `head`. Windows reports that as EINVAL."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not error.filename
    return isinstance(error, BrokenPipeError) and not error.filename


def complain(message: str) -> int:
    print(f"error: {printable(message)}", file=sys.stderr)
    return 2

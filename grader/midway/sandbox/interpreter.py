"""How the grader starts a Python that has nothing of the user's in it."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

import solvers
from midway import PACKAGE
from midway.guest.home import ENVIRONMENT

# Some Pythons do not start without the first two. On Windows before Python 3.12, platform.machine() reads the
# other two, and wasmtime does not load without that.
KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PROCESSOR_ARCHITECTURE", "PROCESSOR_ARCHITEW6432")


def bare_environment() -> dict[str, str]:
    return ENVIRONMENT | {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}


def bare_python() -> list[str]:
    """Returns the command that starts the base interpreter, without site-packages.

    On Windows, a virtual environment's python is only a launcher, with the interpreter as its child.
    """
    return [getattr(sys, "_base_executable", sys.executable), "-sSB" if sys.dont_write_bytecode else "-sS"]


def search_path(*libraries: str) -> list[str]:
    """Returns the folders that hold our code and these libraries, for a Python that starts without site-packages."""
    folders = [Path(solvers.__file__).parent, PACKAGE.parent]
    for library in libraries:
        if (spec := find_spec(library)) and spec.origin:
            folders.append(Path(spec.origin).parents[1 if spec.submodule_search_locations else 0])
    order = [Path(entry) for entry in sys.path] + folders  # keep our own order, so that it finds the same copy of each
    return [str(folder) for folder in sorted(folders, key=order.index)]

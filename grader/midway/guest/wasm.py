"""What runs inside WebAssembly. The component is a snapshot of a Python that has run `prepare`."""

import gc
import importlib
import os
import pkgutil
import sys
import warnings
from contextlib import suppress

from midway.guest import shims
from midway.guest.channel import Channel
from midway.guest.home import ENVIRONMENT
from midway.guest.imports import pose_as
from midway.guest.library import varies_by_python
from midway.guest.rules import Rules
from midway.guest.serving import serve


def prepare() -> None:
    """Imports the whole standard library before the snapshot, since there are no files later on."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in sorted(sys.stdlib_module_names):
            import_whole(name)
    gc.collect()
    gc.freeze()


def import_whole(name: str) -> None:
    if varies_by_python(name) or name.endswith("__main__"):
        return
    with suppress(Exception):  # a module for another system fails to import
        for part in pkgutil.iter_modules(getattr(importlib.import_module(name), "__path__", [])):
            import_whole(f"{name}.{part.name}")


def main(minor: int) -> None:
    """Serves the grader's tasks, posing as Python 3.`minor`.

    That is the grader's own version, which students would get under the kernel's sandbox.
    """
    channel = Channel(0, 1)
    os.environ.update(ENVIRONMENT)
    shims.install()
    pose_as(minor)
    with Rules().enforced():
        serve(channel)

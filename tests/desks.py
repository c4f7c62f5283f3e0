"""A real `midway desk`, as a process."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager

from support import MIDWAY


@contextmanager
def desk(folder, marker="Tam"):
    """Yields the address. The desk must close cleanly, with no traceback."""
    command, env = [*MIDWAY, "desk", folder, "--as", marker], {**os.environ, "BROWSER": "true"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=120)
    assert process.returncode == 0 and "Traceback" not in errors, errors

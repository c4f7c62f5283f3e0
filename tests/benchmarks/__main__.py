"""python tests/benchmarks [NAME ...]

A name is one of PARTS, or profile. With no name, it runs all but profile.
"""

import os
import platform
import sys
from pathlib import Path

sys.path[1:1] = [str(Path(__file__).resolve().parents[2] / folder) for folder in ("solution", "starter", "tests")]

from tabulate import tabulate

import desk_times
import entries
import growth
import hangs
import live
import peers
import phases
import rerun
import sandboxes

PARTS = {
    "peers": peers.ratios,
    "grades": peers.grades,
    "phases": phases.times,
    "hangs": hangs.times,
    "growth": growth.maps,
    "korf": growth.korf,
    "class": growth.classes,
    "rerun": rerun.times,
    "desk": desk_times.times,
    "entries": entries.ratios,
    "sandboxes": sandboxes.times,
    "live": live.saves,
    "next": live.next_py,
}

if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed midway has its bytecode, as the peers do
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for name in sys.argv[1:] or PARTS:
        if name == "profile":
            peers.profile()
        else:
            print("\n" + tabulate(list(PARTS[name]()), "keys", "github", disable_numparse=True), flush=True)

"""Compare your search with the one-way searches on many random maps. Try --help."""

import sys
from pathlib import Path

KIT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(KIT / "starter"), str(KIT / "grader")]

from midway.base.command import requirements, run_command

with requirements():
    from midway.student.demos import maps

if __name__ == "__main__":
    run_command(maps.trials)

"""Run a case from the feedback again. Try --help."""

import sys
from pathlib import Path

KIT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(KIT / "starter"), str(KIT / "grader")]

from midway.base.command import requirements, run_command

with requirements():
    from midway.student.demos import replay

if __name__ == "__main__":
    run_command(replay.demo)

"""Run a case from the feedback again. Try --help."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "starter"))

from driver import command, replay

if __name__ == "__main__":
    command.run_command(replay.demo)

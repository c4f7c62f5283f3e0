"""Search a grid, or check a Moving AI scenario file. Try --help."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "starter"))

from driver import command, grids

if __name__ == "__main__":
    command.run_command(grids.demo)

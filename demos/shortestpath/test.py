"""Compare your search with the one-way searches on many random maps. Try --help."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "starter"))

from driver import command, maps

if __name__ == "__main__":
    command.run_command(maps.trials)

"""`python grader ...` in a checkout is the `midway` command."""

import sys
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1] / "starter"))

from midway.base.command import requirements

with requirements():
    from midway.cli import main

if __name__ == "__main__":
    main()

"""The instructor's side of midway. Importing it puts the kit's own modules on the path."""

import sys
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# An installed copy carries starter/ and demos/ inside it; in a checkout they are two levels up.
KIT = PACKAGE / "_kit" if (PACKAGE / "_kit").is_dir() else PACKAGE.parents[1]

sys.path.insert(0, str(KIT / "starter"))

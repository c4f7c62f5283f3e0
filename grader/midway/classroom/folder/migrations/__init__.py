"""Opens the folders of older formats. Nothing outside this room knows of them.

A migration changes nothing that the older midway wrote. After a refused run, that one still opens the folder.
"""

import json
from pathlib import Path
from typing import Any

from midway.classroom.folder.ledger import FILE, Ledger
from midway.classroom.folder.migrations.format_1 import from_format_1
from midway.classroom.folder.migrations.format_2 import from_format_2
from midway.classroom.folder.saved import Saved
from midway.files import write_whole


def migrated(data: dict[str, Any], root: Path, rubric: Path | None) -> Ledger:
    ledger = from_format_1(data, root, rubric) if data["format"] == 1 else from_format_2(data, root)
    saved = Saved(root)
    write_whole(saved.folder / f"format-{data['format']:d}" / FILE, json.dumps(data).encode(), saved.scratch)
    return ledger

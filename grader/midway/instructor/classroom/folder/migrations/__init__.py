"""Opens output folders of older formats. Nothing outside this package knows those formats.

A migration changes nothing that the older midway wrote. After a refused run, that version still opens the folder.
"""

import json
from pathlib import Path
from typing import Any

from midway.base.files import write_whole
from midway.instructor.classroom.folder.ledger import FILE, Ledger
from midway.instructor.classroom.folder.migrations.format_1 import from_format_1
from midway.instructor.classroom.folder.migrations.format_2 import from_format_2
from midway.instructor.classroom.folder.saved import Saved


def migrated(data: dict[str, Any], root: Path, rubric: Path | None) -> Ledger:
    ledger = from_format_1(data, root, rubric) if data["format"] == 1 else from_format_2(data, root)
    saved = Saved(root)
    write_whole(saved.folder / f"format-{data['format']:d}" / FILE, json.dumps(data).encode(), saved.scratch)
    return ledger

"""Migrates a folder of format 3, whose decisions were the present cells of its sheets."""

from typing import Any

from midway.instructor.classroom.folder.ledger import ledger_from
from midway.instructor.classroom.folder.migrations.common import Basis, Old


def from_format_3(data: dict[str, Any]) -> Old:
    records, cells = data["records"], data["cells"]
    old = Old(ledger_from({**data, "results": records}), choices=cells.get("choices", {}))
    old.ledger.uploaded.comments = list(cells["comments"])
    old.bases = {key: Basis(**{"partners": {}, **basis}) for key, basis in data["bases"].items()}
    old.given = {key: (given[-1][0], given[-1][1]) for key, given in cells["given"].items() if given}
    old.credit = {key: float(each["facts"].get("credit", 0)) for each in records for key in each["keys"]}
    return old

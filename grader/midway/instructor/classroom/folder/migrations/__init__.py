"""Opens output folders of older formats. Nothing outside this package knows those formats, or their rules.

A migration changes nothing that the older midway wrote. After a refused run, that version still opens the folder.
"""

import json
from pathlib import Path
from typing import Any

from midway.assignments import load_assignment
from midway.base.files import write_whole
from midway.instructor.classroom.folder.adjustments import read_sheets
from midway.instructor.classroom.folder.inputs import as_last_graded, rules_of
from midway.instructor.classroom.folder.ledger import FILE, Ledger
from midway.instructor.classroom.folder.migrations.common import Old, old_gradebook
from midway.instructor.classroom.folder.migrations.format_1 import from_format_1
from midway.instructor.classroom.folder.migrations.format_2 import from_format_2
from midway.instructor.classroom.folder.migrations.format_3 import from_format_3
from midway.instructor.classroom.folder.migrations.recorder import Recorder
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.cells import Written
from midway.instructor.classroom.marks.changes import grounds_of
from midway.instructor.classroom.marks.term import Facts, Term
from midway.instructor.classroom.sites.site import Wanted


def migrated(data: dict[str, Any], root: Path, rubric: Path | None) -> Ledger:
    is_format_1, saved = data["format"] == 1, Saved(root)
    if is_format_1:
        old = from_format_1(data, root, rubric)
    else:
        old = from_format_2(data, root) if data["format"] == 2 else from_format_3(data)
    ledger = old.ledger
    assignment = load_assignment(rubric) if is_format_1 else as_last_graded(ledger, root)
    rules, wanted = rules_of(assignment), Wanted(assignment.rubric.title, last_used=ledger.column)
    book = old_gradebook(saved.path(ledger.gradebook.copy), wanted) if ledger.gradebook.copy else None
    facts = Facts(
        ledger.handins, ledger.downloads, book, rules._replace(total=old.total or rules.total), ledger.timings
    )
    sheets = [] if is_format_1 else read_sheets(root, assignment.main)  # format 1 had none
    term = Recorder(old, Term(facts, [])).run([*sheets, *old.cells])
    ledger.decisions = list(term.decisions.values())
    ledger.conditions = {"the seed": str(ledger.seed), "midway's version": f"format {data['format']:d}"}
    for person in term.roster.people:
        if result := old.result(person):
            result.grounds = [id for id in grounds_of(person, term) if id not in old.unapplied]
    note_the_last_upload(old, term, root)
    write_whole(saved.folder / f"format-{data['format']:d}" / FILE, json.dumps(data).encode(), saved.scratch)
    return ledger


def note_the_last_upload(old: Old, term: Term, root: Path) -> None:
    """Every run used to write an upload, so the last one is as old as the tables, and had each student's last mark."""
    ledger, book = old.ledger, term.facts.book
    tables = [path for name in ledger.written if name.endswith(".csv") and (path := root / name).is_file()]
    ledger.uploaded.time = time = min((path.stat().st_mtime_ns for path in tables), default=1)
    ledger.uploaded.cells = {key: Written(score, time) for key, (score, _) in old.given.items()}
    for person, row in ((person, person.row) for person in term.roster.people if person.row):
        if book and (given := old.given.get(row.identity.key) or old.given.get(person.identity.key)):
            # A cell that held something else was left alone, and the export is still the last word on it.
            ledger.uploaded.cells[row.identity.key] = Written(book.value(*given, row), 0 if row.cell else time)

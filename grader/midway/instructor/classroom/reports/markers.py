"""The sheet in which markers give the points by hand, and how many of those are left."""

from collections import Counter
from collections.abc import Iterator

from midway.base.text import counted
from midway.instructor.classroom.folder.store import Store
from midway.instructor.classroom.marks.final import Mark, lacking
from midway.instructor.classroom.marks.term import Reckoning
from midway.instructor.classroom.notices import Question
from midway.instructor.classroom.sheet import as_csv, text_cell

SHEET = "markers.csv"
MAX_NAMED = 10
SAVED_AS = "under a name such as adjustments-tam.csv"


def write_sheet(store: Store, reckoning: Reckoning, folders: dict[Mark, str]) -> Iterator[Question]:
    """Writes a blank markers.csv, and yields questions if it was edited or points by hand are still missing.

    The sheet never holds points, so that a marker's copy has only their own, and cannot go out of date.
    """
    rules, handles = reckoning.term.rules, reckoning.term.roster.handles
    rows = [["student", "name", *rules.by_hand, "comment", "folder"]]
    for mark in reckoning.marks:
        who = [text_cell(handles[mark.person]), text_cell(mark.person.identity.name)]
        rows.append([*who, *("" for _ in rules.by_hand), "", folders.get(mark, "")])
    used = store.write(SHEET, as_csv(rows, "utf-8-sig"))
    if store.diverted.pop(SHEET, None):
        yield Question(f"{SHEET} has been edited, and counts for nothing until you rename it {SAVED_AS}.")
    if waiting := {mark: items for mark in folders if (items := lacking(mark, rules))}:
        counts = Counter(item for items in waiting.values() for item in items)
        names = f" ({'; '.join(mark.label for mark in waiting)})" if len(waiting) <= MAX_NAMED else ""
        left = ", ".join(f"{item} for {counts[item]}" for item in rules.by_hand if counts[item])
        yield Question(
            f"Points by hand are still to be given for {counted(len(waiting), 'student')}: {left}{names}. "
            f"Fill in {used}, and save it in this folder {SAVED_AS}. An empty cell is not 0."
        )

"""Migrates a folder of format 2, which held one set of files for each student, with other downloads set aside."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from midway.base.files import digest
from midway.grading.interface import Part
from midway.instructor.classroom.folder.inputs import as_last_graded, place_of
from midway.instructor.classroom.folder.ledger import FILE, Ledger, Remembered
from midway.instructor.classroom.folder.migrations.common import (
    Old,
    Student,
    Typed,
    old_gradebook,
    roster_of,
    typed_cells,
)
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.cells import fingerprint
from midway.instructor.classroom.marks.changes import Result
from midway.instructor.classroom.marks.lateness import timing_key
from midway.instructor.classroom.marks.people import Person, Roster
from midway.instructor.classroom.marks.record import cell_key
from midway.instructor.classroom.marks.sheets import Cell
from midway.instructor.classroom.sites.gradebook import Gradebook, Lateness, Timing
from midway.instructor.classroom.sites.site import Wanted
from midway.instructor.handins.history import Download, HandIn, Kept, Stamp
from midway.instructor.handins.work_files import Find

LIKE_NAMES = "an earlier midway, by a like name"


class OldFile(NamedTuple):
    name: str
    kind: str
    digest: str
    trouble: str
    attempt: str
    upload: int
    late: bool
    origin: str


def from_format_2(data: dict[str, Any], root: Path) -> Old:
    ledger = Ledger(int(data["seed"]), dict(data["written"]), families=data["families"], column=data["column"])
    ledger.rubric, ledger.uploaded.comments = remembered(data["rubric"], root), list(data["comments"])
    assignment, saved = as_last_graded(ledger, root), Saved(root)
    take_in(data["works"], ledger, assignment.parts[-1])
    wanted = Wanted(assignment.rubric.title, last_used=data["column"])
    book = old_gradebook(saved.path(data["gradebook"]["copy"]), wanted) if data["gradebook"]["copy"] else None
    roster = roster_of(ledger, book)
    old = Old(ledger, cells=owners_by_name(data["records"], roster))
    old.given = {key: (given[-1][0], given[-1][1]) for key, given in data["given"].items() if given}
    if book:
        ledger.gradebook = remembered(data["gradebook"], root)
        date_handins(data.get("dated", {}), roster.people, ledger)
        old.cells += typed_cells(typed_in(data, root, wanted), roster, assignment.rubric.total)
    owners = {key: person for person in roster.people for key in old_keys(person)}
    ledger.results = [result_from(record, owners) for record in data["records"]]
    return old


def owners_by_name(records: list[dict[str, Any]], roster: Roster) -> list[Cell]:
    """Returns a same_as for each folder that format 2 gave to a gradebook row with a similar name."""
    unplaced = {each.identity.key: each for each in roster.people if not each.row and not each.identity.site}
    enrolled = {each.row.identity.key: each for each in roster.people if each.row}
    return [
        Cell(LIKE_NAMES, 0, unplaced[folder].identity.name, "same_as", roster.handles[enrolled[owner]])
        for keys in (record["keys"] for record in records)
        for owner in keys
        for folder in keys
        if owner in enrolled and folder in unplaced
    ]


def remembered(old: dict[str, str], root: Path) -> Remembered:
    """Converts an input that format 2 remembered by its absolute path.

    If the course's folder has been copied or moved since, the file is looked for beside the output folder.
    """
    if not old["path"]:
        return Remembered("", old["copy"])
    path = Path(old["path"])
    for course in path.parents:
        nearby = root.resolve().parent / path.relative_to(course)
        is_original = (course / root.resolve().name / FILE).is_file()
        if nearby.is_file() and (is_original or digest(nearby.read_bytes()) == old["copy"]):
            return Remembered(place_of(nearby, root), old["copy"])
    return Remembered(place_of(path, root), old["copy"])


def take_in(works: list[dict[str, Any]], ledger: Ledger, challenge: Part) -> None:
    for at, download in enumerate(sorted({work["download"] for work in works}), 1):
        handins = [each for work in works if work["download"] == download for each in handins_of(work, at, challenge)]
        ledger.handins += {handin.id: handin for handin in handins}.values()
        ledger.downloads.append(Download(sorted({handin.id for handin in handins}), is_first=True))


def handins_of(work: dict[str, Any], download: int, challenge: Part) -> list[HandIn]:
    """Returns a student's stored work as hand-ins: one for each file that was set aside, then one for each attempt."""
    student = Student(*work["student"])
    submitter, is_canvas = student.identity(work.get("section", "")), student.system == "Canvas"

    def handin(files: list[OldFile], attempt: str, late: bool, upload: int = 0, **rest: Any) -> HandIn:
        finds = tuple(Find(f.name, f.kind, f.digest, f.trouble, f.upload, f.origin) for f in files)
        upload = max([upload, *(file.upload for file in files)])
        trace = "" if work["download"] else student.misreading()  # download 0 was a folder of format 1
        trace = f"_{upload}_" if submitter.name == "anon" and is_canvas and upload else trace
        stamp = Stamp(attempt, late if is_canvas else None)
        return HandIn(submitter, download, finds, stamp=stamp, upload=upload, trace=trace, **rest)

    aside = [OldFile(*each) for each in reversed(work.get("set_aside", []))]
    attempts: dict[tuple[str, bool], list[OldFile]] = defaultdict(list)
    for file in (OldFile(*each) for each in work["candidates"]):
        attempts[file.attempt, file.late].append(file)
    readme = Kept(work["readme"], work["readme_digest"]) if work["readme"] else None
    handins = [handin([file], file.attempt, file.late) for file in aside]
    for (attempt, late), files in (attempts or {("", work["late"]): []}).items():
        handins.append(handin(files, attempt, late, listing=work["handed_in"], readme=readme))
    if work.get("entry"):
        attempt, upload = work["entry_order"]
        entry = Kept(challenge.file, work["entry"])
        if (attempt, work["late"]) in attempts:  # the usual case: it came with the code
            at = len(aside) + list(attempts).index((attempt, work["late"]))
            handins[at] = replace(handins[at], entry=entry)
        else:
            handins.append(handin([], attempt, work["late"], upload, listing=work["handed_in"], entry=entry))
    return handins


def date_handins(dated: dict[str, dict[str, str]], people: list[Person], ledger: Ledger) -> None:
    """Notes in the ledger when each hand-in was made, according to Moodle's worksheet.

    Format 2 noted which row of the worksheet each version of the files came with, but not what that row said.
    """
    for person in people:
        if not (person.row and (now := person.row.timing) and person.submitters):
            continue
        row_key = person.row.identity.key
        holders = {" ".join(sorted({find.digest for find in each.finds})): each for each in person.history.handins}
        for files, moment in dated.get(f"{row_key} {person.submitters[0].identity.key}", {}).items():
            if files in holders:
                ledger.timings[timing_key(row_key, holders[files])] = timing_at(moment, now)


def timing_at(moment: str, now: Timing) -> Timing:
    if not now.is_dated or moment in (now.moment, now.time.replace("T", " ")):
        return now
    unknown = Lateness(doubt="the worksheet tells only of a later hand-in")
    return Timing(moment.replace(" ", "T"), now.lateness if now.lateness.days == 0 else unknown, is_dated=True)


def typed_in(data: dict[str, Any], root: Path, wanted: Wanted) -> Typed:
    """Returns the gradebook cells that the instructor typed: those that earlier runs noted, and any typed since."""
    typed = {key: value for key, (_, value) in data["typed"].items()}
    name, copy = data["filled"]["path"], data["filled"]["copy"]
    if name and copy and (root / name).is_file():
        before, after = (cells_of(old_gradebook(path, wanted)) for path in (Saved(root).path(copy), root / name))
        typed |= {key: value for key, value in after.items() if cell_key(value) != cell_key(before.get(key, value))}
    ours = data["comments"]
    return {key: without_ours(value, ours) if key.startswith("comment ") else value for key, value in typed.items()}


def without_ours(comment: str, fingerprints: list[str]) -> str:
    """Returns the words typed before or after midway's own comment, which states a mark and so would go stale."""
    words = comment.split()
    for at in range(len(words) + 1):
        head, tail = " ".join(words[:at]), " ".join(words[at:])
        if fingerprint(head) in fingerprints or fingerprint(tail) in fingerprints:
            return tail if fingerprint(head) in fingerprints else head
    return comment


def cells_of(book: Gradebook | None) -> Typed:
    rows = book.rows if book else []
    grades = {f"grade {row.identity.key}": row.cell for row in rows}
    return grades | {f"comment {row.identity.key}": row.comment or "" for row in rows}


def old_keys(person: Person) -> list[tuple[str, str]]:
    """Returns the (name, id) pairs under which format 2 may have recorded this person."""
    names = [person.identity] if person.team else [person.identity, *(each.identity for each in person.submitters)]
    return [(name, each.id) for each in names for name in (person.identity.name, each.name)]


def result_from(old: dict[str, Any], owners: dict[tuple[str, str], Person]) -> Result:
    student = Student(*old["student"])
    person, identity = owners.get((student.name, student.id)), student.identity()
    kept = {name: old[name] for name in ("folder", "status", "score", "auto", "source", "aliases", "steps", "notes")}
    keys, entry = person.keys if person else [identity.key], old["basis"].get("entry", "")
    return Result(identity, keys, team=old["team"], comment=old["comment"], entry=entry, **kept)

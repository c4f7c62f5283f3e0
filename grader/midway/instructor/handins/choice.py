"""Narrows a student's files down to those that could be the real work, or says why there is none."""

from typing import NamedTuple

from midway.base.files import digest
from midway.grading.interface import Assignment, Part
from midway.instructor.handins.listing import File
from midway.instructor.handins.work_files import Find, Search, listing, spellings, suffix, uncopied

NO_FILE = "no file"
UNCLEAR = "no clear choice of file"
REFUSED = "refused"


class NoChoice(Exception):
    """No file can be chosen for grading. `status` is NO_FILE, UNCLEAR or REFUSED; the message has the details."""

    def __init__(self, status: str, details: str) -> None:
        super().__init__(details)
        self.status = status


class Choice(NamedTuple):
    name: str
    source: bytes
    notes: list[str]


def shortlist(finds: list[Find], part: Part, handed_in: str) -> list[Find]:
    """Returns the finds that could be the work, the likeliest first, or raises NoChoice.

    `handed_in` lists all the student's files, for the message.
    """
    scripts = of_kind(finds, "named", "script")
    work = scripts + of_kind(finds, "notebook")
    finalists = [each for each in work if not any(supersedes(script, each) for script in scripts)]
    for sealed in of_kind(finds, "sealed"):
        if all(sealed.upload > each.upload for each in finalists):
            raise NoChoice(REFUSED, sealed.trouble)
    for each in finalists:
        if each.trouble and each.kind != "notebook":
            raise NoChoice(REFUSED, each.trouble)
    if finalists:
        return finalists
    if stubs := of_kind(finds, "stub"):  # a stub never beats anything that could be real work
        return [*of_kind(finds, "foreign"), max(stubs, key=lambda stub: stub.upload)]
    raise NoChoice(NO_FILE, f"no {part.file} among: {handed_in}" if handed_in else "nothing was handed in")


def of_kind(finds: list[Find], *kinds: str) -> list[Find]:
    return [each for kind in kinds for each in finds if each.kind == kind]


def real_work(finds: list[Find]) -> list[Find]:
    """Returns the finds that are code other than a stub, or that cannot be looked into."""
    return of_kind(finds, "named", "script", "notebook", "sealed")


def supersedes(new: Find, old: Find) -> bool:
    """Returns whether `new` replaces `old`, which only a later copy of the same name does."""
    (new_path, new_copy), (old_path, old_copy) = lineage(new), lineage(old)
    is_no_earlier = new_copy >= old_copy and new.upload >= old.upload
    return new_path == old_path and is_no_earlier and (new_copy, new.upload) != (old_copy, old.upload)


def lineage(find: Find) -> tuple[list[str], list[list[int]]]:
    """Returns the find's path without the copy numbers of the file and of the zips round it, and those numbers."""
    steps = [uncopied(step) if suffix(step) in (".py", ".zip") else (step, []) for step in find.name.split("/")]
    return [name for name, _ in steps], [numbers for _, numbers in steps]


def notes_on(chosen: Find, finds: list[Find], part: Part) -> list[str]:
    notes = [each.trouble for each in of_kind(finds, "sealed")[:3]]
    if chosen.kind == "script":
        notes.append(f"{chosen.name} was graded, as the file that defines {part.function}")
    others = [each for each in of_kind(finds, "named", "script", "notebook") if each.digest != chosen.digest]
    later_stubs = [each for each in of_kind(finds, "stub") if supersedes(each, chosen)]
    if others or later_stubs:
        graded, *rest = spellings([chosen, *others, *later_stubs])
        notes.append(f"{graded} was graded, and not {listing(rest)}")
    return notes


def choose_unaided(files: list[File], assignment: Assignment) -> Choice:
    """Chooses the file to grade on Gradescope, or raises NoChoice.

    No instructor is there to ask, but the student sees which file was graded and can submit again.
    """
    sources: dict[str, bytes] = {}

    def keep(source: bytes) -> str:
        key = digest(source.replace(b"\r\n", b"\n"))
        sources[key] = source
        return key

    search, part = Search(files, assignment), assignment.main
    finds = search.finds(keep)
    finalists = shortlist(finds, part, search.listing())
    best = of_kind(finalists, "named") or of_kind(finalists, "script")
    if not best and finalists[0].kind != "stub":
        raise NoChoice(NO_FILE, f"{finalists[0].name} is not a Python file")
    best = best or finalists
    if len({each.digest for each in best}) > 1:
        raise NoChoice(UNCLEAR, f"these differ: {listing([each.name for each in best])}")
    return Choice(best[0].name, sources[best[0].digest], notes_on(best[0], finds, part))

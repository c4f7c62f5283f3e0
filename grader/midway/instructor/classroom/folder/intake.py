"""Adds a download's hand-ins to the folder. None is ever changed or taken away."""

from dataclasses import replace
from pathlib import Path

from midway.base.errors import InputError
from midway.course.rubric import ASSIGNMENTS
from midway.grading.interface import Assignment
from midway.instructor.classroom.folder.ledger import Ledger
from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.notices import Remark, Topic
from midway.instructor.classroom.sites.reading import site_named, sort_download
from midway.instructor.classroom.sites.site import Claim, Clues
from midway.instructor.handins.history import Download, HandIn, Kept
from midway.instructor.handins.listing import File, download_files
from midway.instructor.handins.work_files import Search, suffix

# A readme of any other kind is kept as text.
DOCUMENT_SUFFIXES = (".pdf", ".docx", ".odt", ".rtf", ".doc", ".pages", ".png", ".jpg", ".jpeg", ".zip")


def take_in(
    path: Path, ledger: Ledger, root: Path, assignment: Assignment, clues: Clues, is_sure: bool
) -> list[Remark]:
    """Adds the hand-ins of the download at `path` to the ledger, and returns remarks for the instructor.

    `is_sure` means that the instructor has said outright that the download is for this assignment.
    """
    all_files = download_files(path, skip=root)
    if not is_sure:
        check_is_for(assignment, [file.name for file in all_files])
    attempts, ignored = sort_download(all_files, path.resolve().stem, assignment, clues)
    if not attempts:
        raise InputError(f"{path} holds no submissions. Each student needs a folder or a file with their name")
    number, saved = len(ledger.downloads) + 1, Saved(root)
    handins, scores = [], dict[str, float]()
    for claim, files in attempts.items():
        handins += (members := for_each_member(handin_of(claim, files, number, assignment, saved), claim))
        scores |= {each.id: claim.score for each in members if claim.score is not None}
    listings = [handin.listing for handin in handins]  # these have the files inside the students' zips too
    if not is_sure:
        check_is_for(assignment, listings)
    elif not any(handin.finds for handin in handins) and (other := likeliest(listings, assignment)) != assignment.name:
        raise InputError(f"{path} has {other}.py and no {assignment.main.file}, so it is another assignment's download")
    remarks = [Remark(Topic.FILES, f"Nobody's file, so ignored: {name}") for name in ignored]
    # Plain folders that come again with --site clones are the same hand-ins, whose logins are known now.
    logins = {handin.id: handin.submitter for handin in handins if handin.submitter.alias and clues.site}
    ledger.handins = [
        replace(each, submitter=logins[each.id]) if each.id in logins else each for each in ledger.handins
    ]
    download = Download(sorted(handin.id for handin in handins), number == 1, tuple(sorted(scores.items())))
    if any(download._replace(is_first=each.is_first) == each for each in ledger.downloads):
        return [*remarks, Remark(Topic.FILES, "The folder has had that download before, so it adds nothing.")]
    known = {handin.id for handin in ledger.handins}
    ledger.handins += [handin for handin in handins if handin.id not in known]
    ledger.downloads.append(download)
    return remarks


def check_is_for(assignment: Assignment, names: list[str]) -> None:
    """Raises InputError if the file names suggest another assignment.

    Hand-ins are never removed, so another week's download must not get in by mistake.
    """
    if (other := likeliest(names, assignment)) != assignment.name:
        raise InputError(
            f"the download has {other}.py more often than {assignment.main.file}. Add --assignment {other}, "
            f"with an --out and any --rubric of its own, or --assignment {assignment.name} if that is what you set"
        )


def likeliest(names: list[str], assignment: Assignment) -> str:
    """Returns the name of the assignment whose file occurs most often in `names`. The given one wins a tie."""
    return max([assignment.name, *ASSIGNMENTS], key=lambda each: sum(f"{each}.py" in name.lower() for name in names))


def for_each_member(handin: HandIn, claim: Claim) -> list[HandIn]:
    members = [claim.submitter, *claim.partners]
    group = tuple(sorted(member.key for member in members)) if claim.partners else ()
    return [replace(handin, submitter=member, group=group) for member in members]


def handin_of(claim: Claim, files: list[File], download: int, assignment: Assignment, saved: Saved) -> HandIn:
    search, site = Search(files, assignment), site_named(claim.submitter.site)
    readme, entry, upload = search.readme(), search.entry(), max((file.upload for file in files), default=0)
    return HandIn(
        claim.submitter,
        download,
        tuple(search.finds(saved.keep)),
        search.listing(),
        Kept(readme_name(readme[0]), saved.keep(readme[1])) if readme else None,
        Kept(assignment.parts[-1].file, saved.keep(entry.source)) if entry else None,
        claim.stamp,
        upload,
        site.trace(claim.submitter, [file.upload for file in files]) if site else "",
    )


def readme_name(name: str) -> str:
    return "readme" + (suffix(name) if suffix(name) in DOCUMENT_SUFFIXES else ".txt")

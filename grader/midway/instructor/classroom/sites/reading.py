"""Asks each site in turn whether a download's names, or a gradebook, are its own."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from midway.base.errors import InputError
from midway.grading.interface import Assignment
from midway.instructor.classroom.sheet import Sheet
from midway.instructor.classroom.sites.blackboard import Blackboard
from midway.instructor.classroom.sites.brightspace import Brightspace
from midway.instructor.classroom.sites.canvas import Canvas
from midway.instructor.classroom.sites.clones import Clones
from midway.instructor.classroom.sites.folders import SECTION, Layout, claim_of
from midway.instructor.classroom.sites.gradebook import Gradebook
from midway.instructor.classroom.sites.gradescope import Gradescope
from midway.instructor.classroom.sites.moodle import Moodle
from midway.instructor.classroom.sites.site import Claim, Clues, Site, Wanted
from midway.instructor.handins.listing import File

# The loosest come last: other sites' names can hold two numbers, as Canvas's do.
SITES: list[Site] = [Blackboard(), Brightspace(), Gradescope(), Moodle(), Canvas(), Clones()]


class Sorted(NamedTuple):
    attempts: dict[Claim, list[File]]  # by submitter and stamp, each file under the student's own path
    ignored: list[str]  # the names of the files that are nobody's


def read_gradebook(path: Path, wanted: Wanted) -> Gradebook:
    sheet = Sheet(path)
    for site in SITES:
        if book := site.read_gradebook(sheet, wanted):
            return book
    raise InputError(
        f"{path} is no gradebook that midway knows. It is neither an export from Canvas (columns Student and ID), "
        "Blackboard (Username and Total Pts) or Brightspace (End-of-Line Indicator), nor a Moodle grading worksheet. "
        "On Moodle, the export of all grades will not do: turn on 'Offline grading worksheet' in the assignment's "
        "settings, and choose 'Download grading worksheet' on its page of submissions"
    )


def site_named(name: str) -> Site | None:
    """Returns the site whose name begins `name`, since a site may have several kinds of id: "Canvas, anonymous"."""
    return next((site for site in SITES if name.startswith(site.name)), None)


def sort_download(files: list[File], download: str, assignment: Assignment, clues: Clues) -> Sorted:
    """Groups a download's files by submitter and attempt.

    `download` is the name of the zip or folder, which may be that of a section.
    """
    sites = [site for site in SITES if clues.site in (None, site.name.lower())]
    layout = Layout(assignment.main, clues, sites)
    files = [file._replace(origin=file.name) for file in files]
    placed = list(layout.placed(files, download if SECTION.fullmatch(download) else ""))
    claims = claims_of([each.file for each in placed], sites, clues)
    are_all_files = not claims and all(len(file.parts) == 1 and file.open for file, _ in placed)

    result = Sorted(defaultdict(list), [])
    for each in placed:
        file = each.file
        if claim := claims.get(file.parts[0]) or claim_of(file, are_all_files, assignment):
            submitter = claim.submitter if claim.submitter.site else claim.submitter._replace(section=each.section)
            own = result.attempts[claim._replace(submitter=submitter, file="", upload=0)]
            parts = (claim.file, *file.parts[1:]) if claim.file else file.parts[1:]
            if file.open and parts:
                own.append(file._replace(parts=parts, upload=claim.upload))
        elif not any(file.name in site.own_files for site in sites):
            result.ignored.append(file.origin)
    return result


def claims_of(files: list[File], sites: list[Site], clues: Clues) -> dict[str, Claim]:
    claims: dict[str, Claim] = {}
    for site in sites:
        claims |= site.claims([file for file in files if file.parts[0] not in claims], clues)
    return claims

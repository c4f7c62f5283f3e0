"""Reads the names in a Canvas download: name_[LATE_]user_file_filename.

A group's name and a student's filename may both hold numbers, so one name can have several readings.
"""

import re
from collections import defaultdict
from collections.abc import Callable

from midway.base.errors import InputError
from midway.instructor.classroom.sites.site import Claim, Clues
from midway.instructor.handins.history import Stamp
from midway.instructor.names import Identity, is_same_name

SITE = "Canvas"
ANONYMOUS_SITE = "Canvas, anonymous"  # its ids are not user ids
ENDING = r"_((?P<upload>[0-9]{1,18})_(?P<file>.+)|(text|link)\.html)"
ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+){ENDING}", re.S)
IDS = re.compile(rf"(?=_(?P<id>[0-9]{{1,18}}){ENDING}$)", re.S)
GROUP_WORD = r"team|group|pair|gruppe|groupe|grupo|gruppo|groep|equipe|equipo"


def readings(name: str) -> list[Claim]:
    if match := ANONYMOUS.fullmatch(name):
        return [reading(Identity("anon", match["id"], ANONYMOUS_SITE), match, bool(match["late"]))]
    found = []
    for match in IDS.finditer(name[:1000]):
        before = name[: match.start()]
        owner = re.sub(r"^LATE_|_(LATE|late)$", "", before)
        found.append(reading(Identity(owner or match["id"], match["id"], SITE), match, owner != before))
    return found


def reading(submitter: Identity, match: re.Match[str], late: bool) -> Claim:
    return Claim(submitter, match["file"] or "a text or link entry", Stamp(late=late), int(match["upload"] or 0))


def read_names(names: list[str], clues: Clues) -> dict[str, Claim]:
    options = {name: readings(name) for name in names}
    sure = [found[0] for found in options.values() if len(found) == 1]
    if clues.site is None and is_something_else(sure):
        return {}
    tests = evidence(sure, clues)
    return {name: only_reading(name, found, tests, clues) for name, found in options.items()}


def is_something_else(claims: list[Claim]) -> bool:
    """Returns whether the names only look like Canvas's, and raises InputError if that is unclear.

    In one download a user has one name, so the 2026 in ann_2026_1_hw.py and bo_2026_1_hw.py is nobody's id.
    """
    by_id: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for claim in claims:
        by_id[claim.submitter.id][claim.submitter.name].add(claim.upload)
    for id, uploads in by_id.items():
        if len(uploads) > 1 and len(by_id) == 1 and set.intersection(*uploads.values()):
            return True
        if len(uploads) > 1:
            raise InputError(
                f"{' and '.join(list(uploads)[:2])} both have the number {id} in their files' names. If that is the "
                "Canvas id of one student, give --site canvas. If the files are not from Canvas, give --site folders"
            )
    return False


def evidence(sure: list[Claim], clues: Clues) -> list[Callable[[Claim], bool]]:
    """Returns the tests that choose among a name's readings, the surest first.

    Each test rules out the readings that fail it, unless they all do.
    """
    rows = clues.book.rows if clues.book and clues.book.site == SITE else []
    enrolled = {row.identity.id: row.identity.name for row in rows}
    submitters = {*clues.submitters, *(claim.submitter for claim in sure)}
    sizes = {len(str(claim.upload)) + slack for claim in sure if claim.upload for slack in (-1, 0, 1)}
    return [
        lambda claim: is_same_name(claim.submitter.name, enrolled.get(claim.submitter.id, "")),
        lambda claim: claim.submitter in submitters,
        lambda claim: bool(claim.stamp.late),  # LATE stands just before the ids
        lambda claim: not re.search(rf"(^|_)({GROUP_WORD})$", claim.submitter.name, re.I),  # the 7 of team_7 is no id
        lambda claim: claim.submitter.id in enrolled,
        lambda claim: len(str(claim.upload)) in sizes,  # the files of one course have numbers of about one length
    ]


def only_reading(name: str, found: list[Claim], tests: list[Callable[[Claim], bool]], clues: Clues) -> Claim:
    for test in tests:
        if len(found) > 1:
            found = list(filter(test, found)) or found
    if len(found) > 1:
        has_export = clues.book and clues.book.site == SITE
        remedy = "Rename" if has_export else "Give the course's export as --gradebook, or rename"
        raise InputError(
            f"{name} could be from the Canvas user {' or '.join(claim.submitter.id for claim in found)}. {remedy} "
            "the file in the download, so that only the user's id and the number after it stand between underscores"
        )
    return found[0]

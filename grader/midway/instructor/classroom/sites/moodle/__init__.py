"""Moodle. A download has Name_<id>_assignsubmission_file/, where a team has the group's name and the group's id."""

import re
from collections import Counter

from midway.base.zips import zip_of
from midway.instructor.classroom.sheet import Sheet
from midway.instructor.classroom.sites.gradebook import Gradebook, Upload, withheld
from midway.instructor.classroom.sites.moodle.worksheet import SITE, Worksheet, read_worksheet
from midway.instructor.classroom.sites.site import Claim, Clues, Feedback, Site, Wanted
from midway.instructor.handins.listing import File
from midway.instructor.names import Identity

NAME = re.compile(r"(?P<name>.+?)(_(?P<id>\d*))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.S)
STEP = (
    'Only then choose "Upload multiple feedback files in a zip", and give it feedback.zip. In the other order, Moodle '
    'would skip the grades. The assignment needs "Feedback files" turned on.'
)


class Moodle(Site):
    name = SITE

    def recognises(self, name: str) -> bool:
        return bool(NAME.fullmatch(name))

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        matches = [match for file in files if (match := NAME.fullmatch(file.parts[0]))]
        names_of = Counter(id for _, id in {(match["name"], match["id"]) for match in matches})

        def submitter(match: re.Match[str]) -> Identity:
            """Returns a folder's submitter, without the id if two names share it, since it then identifies neither."""
            return Identity(match["name"], (match["id"] or "") if names_of[match["id"]] == 1 else "", SITE)

        return {match[0]: Claim(submitter(match), match["file"]) for match in matches}

    def read_gradebook(self, sheet: Sheet, wanted: Wanted) -> Gradebook | None:
        return read_worksheet(sheet, wanted)

    def feedback_zip(self, everybody: list[Feedback], book: Gradebook | None, main_file: str) -> Upload | None:
        """Builds feedback.zip, but withholds it if the assignment has teams or there is no worksheet to tell.

        Moodle delivers by the id alone, and for teams only some versions read that id as a group's.
        """
        if not isinstance(book, Worksheet):
            return withheld("feedback.zip", "a folder's id may be a team's, and only Moodle's worksheet would tell")
        if book.has_groups or any(each.parcel.team for each in everybody):
            return withheld(
                "feedback.zip",
                "in a team assignment, Moodle can deliver it to the wrong group. The worksheet's comments tell each "
                "student their mark, and you can send them their feedback.html",
            )
        files = {
            f"{folder_of(each.parcel.row.identity)}/feedback.html": each.page for each in everybody if each.parcel.row
        }
        return Upload("feedback.zip", zip_of(files), [STEP]) if files else None


def folder_of(participant: Identity) -> str:
    """Returns a participant's folder in feedback.zip. Moodle looks for the id after the first underscore."""
    name = " ".join(re.sub(r"[^\w'-]|_", " ", participant.name).split())[:60] or "Participant"
    return f"{name}_{participant.id}_assignsubmission_file_"

"""Brightspace. A download has <id>-<id> - [student number - ]Name - <time>, as a folder or followed by - <file>."""

import re

from midway.classroom.handins import Stamp
from midway.classroom.names import Identity
from midway.classroom.sites.site import Claim, Clues, Export, Site, Wanted
from midway.handin.listing import File
from midway.times import read_time

UNBROKEN = r"(?:(?! - ).)"  # a character within one part of the name
NAME = re.compile(
    r"(?P<id>\d+)-\d+ - (?:(?P<number>[A-Za-z]*\d{4,}\w*)(?: -)? )?(?P<name>.+?) ?- "
    rf"(?P<time>{UNBROKEN}{{0,40}}20\d\d{UNBROKEN}{{0,20}}\d\d{UNBROKEN}{{0,6}})(?: - (?P<file>.+))?",
    re.S,
)


class Brightspace(Site):
    name = "Brightspace"

    def recognises(self, name: str) -> bool:
        return bool(NAME.fullmatch(name))

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        return {match[0]: self._claim(match) for file in files if (match := NAME.fullmatch(file.parts[0]))}

    def _claim(self, match: re.Match[str]) -> Claim:
        sender = Identity(match["name"], match["id"], self.name, login=match["number"] or "")
        time = read_time(match["time"])
        return Claim(sender, match["file"] or "", Stamp(time.isoformat()) if time else Stamp(unread=match["time"]))

    def read_gradebook(self, export: Export, wanted: Wanted) -> None:
        if export.sheet.column("orgdefinedid|end-of-line indicator") is not None:
            raise export.unsupported("a Brightspace gradebook")

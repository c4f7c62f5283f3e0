"""Gradescope. An export has submission_<id>/ folders, and a file that gives the submitters and the time of each."""

import re
from contextlib import suppress
from itertools import accumulate
from typing import Any

import yaml

from midway.base.errors import InputError
from midway.course.times import read_time
from midway.instructor.classroom.sheet import Sheet, cell_number
from midway.instructor.classroom.sites.site import Claim, Clues, Site, Wanted
from midway.instructor.handins.history import Receipt, Stamp
from midway.instructor.handins.listing import MB, File
from midway.instructor.names import Identity

METADATA = "submission_metadata.yml"
MAX_BYTES = 500 * MB  # it holds the feedback on every attempt
MAX_DEPTH = 100
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # it builds only strings, lists and dicts
UNREADABLE = (LookupError, TypeError, ValueError, AttributeError)


class Gradescope(Site):
    name = "Gradescope"
    own_files = (METADATA,)

    def recognises(self, name: str) -> bool:
        return bool(re.fullmatch(r"submission_\d+", name))

    def claims(self, files: list[File], clues: Clues) -> dict[str, Claim]:
        claims: dict[str, Claim] = {}
        for file in (file for file in files if file.parts == (METADATA,)):
            content = file.read(MAX_BYTES)
            try:
                claims |= {folder: self._claim(entry) for folder, entry in read_yaml(content).items()}
            except (yaml.YAMLError, *UNREADABLE) as error:
                raise InputError(
                    f"{file.origin} does not give each submission's submitters and time. Export it from Gradescope "
                    f"again. The trouble: {type(error).__name__}, {error}"
                ) from None
        return claims

    def _claim(self, entry: Any) -> Claim:
        first, *others = map(self._submitter, entry[":submitters"])
        written = entry[":created_at"]
        time = read_time(written)
        stamp = Stamp(time.isoformat()) if time else Stamp(unread=written)
        stamp = stamp._replace(receipt=receipt_in(entry))
        return Claim(first, stamp=stamp, partners=tuple(others), score=score_in(entry))

    def _submitter(self, fields: Any) -> Identity:
        """Returns a submitter, identified by email address: the student number is optional, and may be added later."""
        name, email, number = (fields.get(key, "").strip() for key in (":name", ":email", ":sid"))
        if not (email or number):
            raise ValueError(f"{name!r} has neither an email address nor a number")
        return Identity(name or email, email or number, self.name, login=email, alias=number)

    def read_gradebook(self, sheet: Sheet, wanted: Wanted) -> None:
        if sheet.path.name == METADATA or {"sid", "submission id"} <= set(sheet.titles):
            raise InputError(
                f"{sheet.path} is from Gradescope, which imports no marks. Give Gradescope's export of the "
                "submissions as the download, and your course site's gradebook as --gradebook"
            )


def read_yaml(content: bytes) -> Any:
    content = re.sub(rb"(?m)^\.\.\.\r?$", b"", content)  # an export may have "the end" in its middle
    events = yaml.parse(content, LOADER)
    steps = (isinstance(e, yaml.CollectionStartEvent) - isinstance(e, yaml.CollectionEndEvent) for e in events)
    if any(depth > MAX_DEPTH for depth in accumulate(steps)):  # the loader would overflow its stack
        raise ValueError("it is nested too deeply")
    return yaml.load(content, LOADER)


def score_in(entry: Any) -> float | None:
    """Returns the score that Gradescope shows, or None if nothing graded the submission there and it just shows 0."""
    score, results = cell_number(entry.get(":score") or ""), entry.get(":results") or {}
    return score if score or results.get("tests") or cell_number(results.get("score") or "") else None


def receipt_in(entry: Any) -> Receipt | None:
    """Returns the note that instructor/gradescope/attempts.py left in a submission's results, or None.

    The score beside the note is not read, since the late penalty has already been taken from it.
    """
    with suppress(*UNREADABLE, ZeroDivisionError):
        note = entry[":results"]["extra_data"]["midway"]
        minutes = tuple((str(note[part]["file"]), int(note[part]["minutes_late"])) for part in ("work", "entry"))
        return Receipt(minutes, note["is_extended"] == "true", float(note["best"]) / float(note["out_of"]))
    return None

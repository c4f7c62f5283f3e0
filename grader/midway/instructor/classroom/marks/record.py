"""A decision, as one line of a marker's log holds it. To change, confirm or withdraw one is to add another."""

from collections.abc import Iterable
from typing import NamedTuple

from midway.instructor.classroom.sheet import cell_number

NONE = "none"  # the value that withdraws a decision
NOBODY = "nobody"  # the value of same_as that drops a name
WORDED = ("partner", "file", "comment", "note", "same_as", "gradebook")  # the other fields take a number
FIELDS = ("score", "add", "late_days", *WORDED)  # and each item that the rubric marks by hand
SHARED = ("late_days", "file", "partner")  # these are about the hand-in, so they bear on a partner too


class Who(NamedTuple):
    label: str  # for whoever reads the log
    keys: tuple[str, ...]  # by which the student is found again, the surest first


class Decision(NamedTuple):
    id: str
    time: str  # in ISO form, in UTC
    marker: str  # or the name of the sheet that it came from
    student: Who
    field: str
    value: str
    handin: str  # the id of the hand-in that it was made on; "" if there was none
    total: float  # the rubric's total then, or the worth of an item that is marked by hand
    replaces: tuple[str, ...]  # the ids of the decisions that stood before it
    seen: dict[str, str]  # the id of the last hand-in of the student and of each partner then, by key
    against: str = ""  # what the course site said then about the time of handing in
    others: tuple[Who, ...] = ()  # whom a partner or same_as names
    file: str = ""  # the digest of the file that was chosen
    repair: str | None = None  # the code of a repaired copy, so that it travels with the log
    original: str = ""  # the digest of the file that was repaired, if the marker began from one
    deduction: float = 0  # the points that the repair costs
    mistake: str = ""  # the title of the mistake, if points were added for one on the desk's Mistakes page
    ticks: tuple[str, ...] = ()  # the right answers on a quiz's sheet, such as "3FA2C1 4", if the points came from them
    cells: tuple[str, ...] = ()  # the cells of a sheet that it was read from
    why: str = ""  # a sheet's private note, or a migration's reason

    @property
    def number(self) -> float:
        return float(self.value)

    @property
    def repaired_file(self) -> bytes:
        return (self.repair or "").encode("utf-8", "surrogateescape")

    @property
    def meaning(self) -> str:
        """A text that is the same for two decisions that agree, however each was spelled."""
        if self.repair is not None:  # its hand-in gives its lateness
            return f"{self.file} {self.handin} {self.deduction:g}"
        return self.file or " ".join(sorted(who.keys[0] for who in self.others) or self.value.split())

    def __str__(self) -> str:
        value = " ".join(self.value.split())
        by = f"{self.marker}, for {self.mistake!r}" if self.mistake else self.marker
        return f"{self.field} {value if len(value) < 60 else value[:56] + ' ...'} ({by})"


def standing(decisions: Iterable[Decision]) -> list[Decision]:
    """Returns the decisions that none of the others replaces, the oldest first."""
    ordered = sorted(decisions, key=lambda each: (each.time, each.marker, each.id))
    replaced = {id for each in ordered for id in each.replaces}
    return [each for each in ordered if each.id not in replaced]


def agreed(rivals: list[Decision]) -> Decision | None:
    """Returns the decision in force among those on one thing, or None if it is withdrawn or markers disagree."""
    return rivals[-1] if rivals and not differ(rivals) and rivals[-1].value != NONE else None


def differ(rivals: list[Decision]) -> bool:
    """Equal points that were added for different mistakes differ too, since both may be meant."""
    return len({(each.meaning, each.mistake) for each in rivals}) > 1


def cell_key(cell: str) -> str:
    """Returns one spelling for what a gradebook's cell holds, since a spreadsheet saves 9.00 as 9."""
    value = cell_number(cell)
    return " ".join(cell.casefold().split()) if value is None else repr(value)

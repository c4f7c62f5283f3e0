"""The record of a hand-in, which never changes, and the History of one person's hand-ins, which says what counts."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from midway.base.files import digest
from midway.instructor.handins.choice import real_work
from midway.instructor.handins.work_files import Find, spellings
from midway.instructor.names import Identity


class Receipt(NamedTuple):
    """What midway's autograder noted at the course site, where it knew extensions and earlier submissions."""

    minutes_late: tuple[tuple[str, int], ...]  # by each file's digest, the work's first
    is_extended: bool
    best: float  # the share of the autograder's total that counted there, if it came from an earlier submission


class Stamp(NamedTuple):
    """What a download says about when a hand-in was made."""

    time: str = ""  # in ISO form
    late: bool | None = None  # where the site says so, and no more
    unread: str = ""  # a time in words that midway does not know
    receipt: Receipt | None = None


class Kept(NamedTuple):
    """A file kept in the output folder's saved/, by its name and digest."""

    name: str
    digest: str


@dataclass(frozen=True)
class HandIn:
    submitter: Identity
    download: int  # the number of the first download that held it, from 1
    finds: tuple[Find, ...] = ()
    listing: str = ""  # of all its files
    readme: Kept | None = None
    entry: Kept | None = None  # to the challenge
    stamp: Stamp = Stamp()  # noqa: RUF009 (it cannot be changed)
    upload: int = 0  # the greatest of the site's numbers for its files
    trace: str = ""  # if the submitter is in doubt: a pattern that the same files have in a download that names them
    group: tuple[str, ...] = ()  # the keys of those whom the site shows to have handed it in together

    @cached_property
    def id(self) -> str:
        """A digest that identifies the hand-in, wherever in a download it lay."""
        finds = [(find.name, find.digest, find.upload) for find in self.finds]
        facts = [self.submitter.key, self.submitter.name, finds, self.listing, self.readme, self.entry, self.upload]
        rare = filter(None, [self.stamp.receipt, self.group])
        return digest(json.dumps([*facts, self.stamp[:3], *rare]).encode())[:16]

    @cached_property
    def code(self) -> frozenset[str]:
        """The digests of the files that could be real work; empty if the hand-in holds none."""
        return frozenset(find.digest or self.id for find in real_work(list(self.finds)))

    @property
    def age(self) -> tuple[str, int, bool] | None:
        """A sort key that is greater for a later hand-in on the same site, or None if the download does not tell."""
        return (self.stamp.time, self.upload, bool(self.stamp.late)) if self.stamp.time or self.upload else None


class Download(NamedTuple):
    handins: list[str]  # their ids
    is_first: bool  # if so, its names are taken as the class, and none is reported as new
    scores: tuple[tuple[str, float], ...] = ()  # what a site that grades shows for each hand-in, by its id


class History:
    """One person's hand-ins, the earliest first, and the work, entry and readme that count among them."""

    def __init__(self, handins: Iterable[HandIn]) -> None:
        self.handins = list(handins)
        latest_first = self.handins[::-1]
        self.readme = next((each.readme for each in latest_first if each.readme), None)
        self.entry = next((each.entry for each in latest_first if each.entry), None)
        # Code is never replaced by a hand-in that has none.
        self.counted = next((each for each in latest_first if each.code), next(iter(latest_first), None))

    @cached_property
    def finds(self) -> list[Find]:
        """The files that could be the work: the counted hand-in's, and those of any with no known order against it."""
        if (counted := self.counted) is None or not counted.code:
            return self.all_finds
        return History(each for each in self.handins if each is counted or are_unordered(each, counted)).all_finds

    @property
    def all_finds(self) -> list[Find]:
        distinct = {find._replace(origin=""): find for each in self.handins for find in each.finds}
        return list(distinct.values())

    @cached_property
    def code(self) -> str:
        """A fingerprint that changes when other code counts, and not when the same code is sent again."""
        files = sorted({find.digest or find.trouble for find in real_work(self.finds) or self.finds})
        return digest(ascii(files or self.counted.listing).encode())[:16] if self.counted else ""

    @property
    def work(self) -> str:
        """A fingerprint like `code` that also covers the entry to the challenge."""
        return self.code + (self.entry.digest[:16] if self.entry else "")

    @property
    def last(self) -> str:
        """The id of the last hand-in, or ""."""
        return self.handins[-1].id if self.handins else ""

    @property
    def first_work(self) -> str:
        """The id of the last hand-in in the first download that brought any work, or ""."""
        first = min((each.download for each in self.handins if each.finds), default=0)
        return History(each for each in self.handins if each.download == first).last

    def first_with(self, file: str) -> HandIn | None:
        """Returns the earliest hand-in with this file's code, since the same code sent again keeps its first time."""
        wordings = {find.wording for find in self.all_finds if find.digest == file} - {""}
        for each in self.handins:
            is_among_finds = any(find.digest == file or find.wording in wordings for find in each.finds)
            if is_among_finds or (each.entry and each.entry.digest == file):
                return each
        return None

    @cached_property
    def tip(self) -> str:
        """The id of the hand-in that brought the work to what it is now; "" if there is none."""
        return next((each.id for each in self.handins if self.up_to(each.id).work == self.work), "")

    @property
    def origin(self) -> HandIn | None:
        """The hand-in that brought the code to what it is now."""
        return next((each for each in self.handins if self.up_to(each.id).code == self.code), None)

    def standing_for(self, handin: str) -> str:
        """Returns the id under which a decision on this hand-in is kept: that of the first with the same work."""
        return handin if self._bare(handin) else self.up_to(handin).tip

    def source_of_copy(self, handin: str) -> HandIn | None:
        """Returns the hand-in that a marker's copy of this one is as late as."""
        return self._bare(handin) or self.up_to(handin).origin

    def _bare(self, handin: str) -> HandIn | None:
        """Returns the hand-in if midway found no work in it. It stands for itself, since a marker may find some."""
        return next((each for each in self.handins if each.id == handin and not (each.code or each.entry)), None)

    def place(self, handin: str) -> int:
        """Returns the position of the hand-in with this id, counting from 1, or 0 if there is none."""
        return next((at for at, each in enumerate(self.handins, 1) if each.id == handin), 0)

    def address(self, find: Find) -> tuple[str, int]:
        """Returns the name by which a marker chooses one of these files, and the number of its hand-in."""
        at, handin = next((at, each) for at, each in enumerate(self.handins, 1) if find in each.finds)
        return spellings(list(handin.finds))[handin.finds.index(find)], at

    def up_to(self, handin: str) -> History:
        place = self.place(handin)
        return self if place == len(self.handins) else History(self.handins[:place])


def are_unordered(one: HandIn, other: HandIn) -> bool:
    are_side_by_side = one.download == other.download and one.submitter.key != other.submitter.key
    return are_side_by_side or bool(one.stamp.unread and other.stamp.unread)


def in_order(handins: Iterable[HandIn]) -> History:
    """Returns the hand-ins as a History, in the order given except where one is known to be older."""
    ordered: list[HandIn] = []
    for new in handins:
        ordered.insert(next((at for at in range(len(ordered)) if goes_before(new, ordered, at)), len(ordered)), new)
    return History(ordered)


def goes_before(new: HandIn, ordered: list[HandIn], at: int) -> bool:
    other = ordered[at]
    if new.age and other.age:
        return new.submitter.site == other.submitter.site and new.age < other.age
    # With no date, code that other code has replaced is more likely from an old download than sent again.
    is_replacement = bool(other.code) and other.code != new.code
    earlier = {file for each in ordered[:at] for file in each.code}
    return bool(new.code) and not new.age and is_replacement and new.code <= earlier

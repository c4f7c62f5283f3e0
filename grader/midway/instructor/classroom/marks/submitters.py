"""Sorts the hand-ins by the name under which they came. Names that are only alike stay apart."""

import re
from collections import defaultdict
from dataclasses import dataclass

from midway.instructor.handins.history import Download, HandIn
from midway.instructor.names import Identity, section_number


@dataclass(eq=False)
class Submitter:
    identity: Identity
    handins: list[HandIn]
    downloads: set[int]  # the numbers of those that name it
    is_new: bool = True
    namesakes: tuple[str, ...] = ()  # the labels of those in sections, any of whom it could be

    @property
    def names(self) -> list[Identity]:
        """The names that it has gone by, the latest first."""
        return list(dict.fromkeys(each.submitter for each in reversed(self.handins)))

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(name.key for name in self.names))

    @property
    def former_ids(self) -> list[str]:
        """Its ids in any anonymous download, by which a marker may still name it."""
        return [name.id for name in self.names if name.site != self.identity.site]


def submitters_of(handins: list[HandIn], downloads: list[Download]) -> list[Submitter]:
    held_by: dict[str, set[int]] = defaultdict(set)
    for at, download in enumerate(downloads, 1):
        for id in download.handins:
            held_by[id].add(at)
    named = true_submitters(handins)
    sections = sections_by_name(list(named.values()))
    submitters: dict[str, Submitter] = {}
    for handin in handins:
        identity = told_apart(named[handin.id], sections)
        submitter = submitters.setdefault(identity.key, Submitter(identity, [], set()))
        submitter.identity = identity
        submitter.handins.append(handin)
        submitter.downloads |= held_by[handin.id]
        submitter.is_new &= not any(downloads[at - 1].is_first for at in held_by[handin.id])
        if not identity.site and not identity.section and len(sections.get(identity.name, ())) > 1:
            submitter.namesakes = tuple(f"{section} {identity.name}" for section in sections[identity.name].values())
    return list(submitters.values())


def withdrawn(handins: list[HandIn], downloads: list[Download]) -> set[HandIn]:
    """Returns the group hand-ins of students whom a later download shows to have left that group."""
    last_held = {id: at for at, download in enumerate(downloads) for id in download.handins}
    in_turn = sorted(handins, key=lambda each: last_held.get(each.id, 0))
    latest = {(each.submitter.key, submission(each)): each for each in in_turn}

    def is_withdrawn(handin: HandIn) -> bool:
        copies = (latest[key, submission(handin)] for key in handin.group)
        newest = max(copies, key=lambda each: last_held.get(each.id, 0))
        return handin.submitter.key not in (newest.submitter.key, *newest.group)

    return {handin for handin in handins if handin.group and is_withdrawn(handin)}


def submission(handin: HandIn) -> tuple[str, ...]:
    """Returns a value that is the same for each member's copy of a group's hand-in."""
    return handin.stamp.time, *(find.digest for find in handin.finds)


def true_submitters(handins: list[HandIn]) -> dict[str, Identity]:
    """Returns each hand-in's submitter, by its id. An anonymous one gets the name under which its files came again."""
    by_code: dict[str, list[HandIn]] = defaultdict(list)
    for handin in (each for each in handins if not each.trace):
        for file in handin.code:
            by_code[file].append(handin)

    def submitter(handin: HandIn) -> Identity:
        again = by_code[min(handin.code)] if handin.trace and handin.code else []
        return next(
            (e.submitter for e in again if any(re.search(handin.trace, f.origin) for f in e.finds)), handin.submitter
        )

    return {handin.id: submitter(handin) for handin in handins}


def sections_by_name(identities: list[Identity]) -> dict[str, dict[str, str]]:
    """Returns, for each folder's name, the sections that have such a folder: by number, as first spelled."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for identity in (each for each in identities if each.section):
        found[identity.name].setdefault(section_number(identity.section), identity.section)
    return found


def told_apart(identity: Identity, sections: dict[str, dict[str, str]]) -> Identity:
    """Folders of one name in two sections are two students, who go by their sections too."""
    if not identity.section or len(sections[identity.name]) == 1:
        return identity._replace(section="")
    label = f"{sections[identity.name][section_number(identity.section)]} {identity.name}"
    return identity._replace(name=label, id=label)

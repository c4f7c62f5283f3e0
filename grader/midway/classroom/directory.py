"""Finds a student by the id, login or name that somebody typed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from midway.classroom.names import Identity, name_key, squashed, squashings, words
from midway.classroom.sheet import whole_id
from midway.errors import InputError

MAX_NAME_WORDS = 6
T = TypeVar("T")
Term = tuple[str, str]  # a kind of spelling, and the spelling


class Unknown(InputError):
    """Nobody goes by that."""


class Directory(Generic[T]):
    def __init__(self, people: Iterable[tuple[T, Identity, Iterable[str]]]) -> None:
        """Each comes with their identity, and with whatever else they go by."""
        self._people: list[tuple[T, Identity]] = []
        self._index: dict[Term, set[int]] = defaultdict(set)
        for at, (person, identity, aliases) in enumerate(people):
            self._people.append((person, identity))
            self._index["label", identity.label].add(at)
            self._index["key", identity.key].add(at)
            for alias in {identity.name, identity.id, identity.login, *aliases} - {""}:
                for term in terms_of(alias):
                    self._index[term].add(at)

    def find(self, text: str) -> T:
        found = self._fitting(text)
        if len(found) > 1:
            choices = " or ".join(repr(self._handle(at)) + f" for {self._people[at][1].label}" for at in found[:8])
            raise InputError(f"{text!r} is ambiguous. Write {choices}")
        if not found:
            raise Unknown(f"{text!r} is unknown: no student has that id, login or name")
        return self._people[found[0]][0]

    def handle(self, identity: Identity) -> str:
        """A spelling that finds this one alone."""
        return self._handle(min(self._index["key", identity.key] & self._index["label", identity.label]))

    def _handle(self, at: int) -> str:
        identity = self._people[at][1]
        plain = [identity.id, identity.login, identity.name, identity.label]
        # A spreadsheet would drop a leading zero, and the rest might be somebody else's number.
        return next((text for text in plain if self._fitting(text) == [at] and text[0] != "0"), identity.key)

    def _fitting(self, text: str) -> list[int]:
        for terms in searches(text.strip().removeprefix("'")):
            if found := {at for term in terms if term[1] for at in self._index.get(term, ())}:
                return sorted(found)
        return []


def terms_of(alias: str) -> Iterator[Term]:
    yield "exact", alias
    if alias.isdecimal():
        yield "number", alias.lstrip("0")
        return
    yield from (("name", name_key(spelling)) for spelling in (alias, alias.partition("@")[0]))
    yield "squashed", squashed(alias)
    yield from (("turned", form) for form in squashings(words(alias)[:MAX_NAME_WORDS]))


def searches(text: str) -> Iterator[list[Term]]:
    """The most exact first."""
    if (number := whole_id(text)).isdecimal():
        if number.startswith("0"):
            yield [("exact", number)]
        yield [("number", number.lstrip("0"))]  # a spreadsheet saves 007 as 7, so 7 may be either
    yield [("key", text), ("label", text), ("exact", text)]
    yield [("name", name_key(text))]
    if not any(map(str.isdigit, text)):  # a download may write Ann Lee as leeann
        yield [("turned", squashed(text)), *(("squashed", form) for form in squashings(words(text)[:MAX_NAME_WORDS]))]

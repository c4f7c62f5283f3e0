"""Finds a student by the id, login or name that somebody typed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from midway.base.errors import InputError
from midway.base.text import one_line
from midway.instructor.classroom.sheet import whole_id
from midway.instructor.names import Identity, NameIndex, name_key, words

T = TypeVar("T")
Term = tuple[str, str]  # a kind of spelling, and the spelling


class Unknown(InputError):
    """No student has the id, login or name that was typed."""


class Directory(Generic[T]):
    def __init__(self, people: Iterable[tuple[T, Identity, Iterable[str]]]) -> None:
        """Indexes `people`, each given as the value that `find` returns, their identity, and their aliases."""
        self._people: list[tuple[T, Identity]] = []
        self._index: dict[Term, set[int]] = defaultdict(set)
        self._names = NameIndex[int]()
        for at, (person, identity, aliases) in enumerate(people):
            self._people.append((person, identity))
            self._index["label", identity.label].add(at)
            self._index["key", identity.key].add(at)
            self._index["key", one_line(identity.key)].add(at)  # as a terminal shows a name with control characters
            for alias in {identity.name, identity.id, identity.login, *aliases} - {""}:
                self._add_alias(at, alias)

    def _add_alias(self, at: int, alias: str) -> None:
        self._index["exact", alias].add(at)
        if alias.isdecimal():
            self._index["number", alias.lstrip("0")].add(at)
        else:
            self._names.add(at, alias)
            self._names.add_words(at, alias.partition("@")[0])

    def find(self, text: str) -> T:
        found = self._fitting(text)
        if len(found) > 1:
            choices = " or ".join(repr(self._handle(at)) + f" for {self._people[at][1].label}" for at in found[:8])
            raise InputError(f"{text!r} is ambiguous. Write {choices}")
        if not found:
            raise Unknown(f"{text!r} is unknown: no student has that id, login or name")
        return self._people[found[0]][0]

    def knows(self, text: str) -> bool:
        return bool(self._fitting(text))

    def called(self, name: str) -> list[T]:
        """Returns the people whose own name has just these words."""
        fitting = (self._people[at] for at in self._names.with_words(name))
        return [person for person, identity in fitting if name_key(identity.name) == name_key(name)]

    def handle(self, identity: Identity) -> str:
        """Returns a spelling that `find` resolves to this person and nobody else."""
        return self._handle(min(self._index["key", identity.key] & self._index["label", identity.label]))

    def _handle(self, at: int) -> str:
        identity = self._people[at][1]
        plain = [identity.id, identity.login, identity.name, identity.label]
        # A spreadsheet would drop a leading zero, and the rest might be somebody else's number.
        usable = (text for text in plain if text.isprintable() and not text.startswith(("0", "-")))
        return next((text for text in usable if self._fitting(text) == [at]), one_line(identity.key))

    def _fitting(self, text: str) -> list[int]:
        return sorted(next(filter(None, self._searches(text.strip().removeprefix("'"))), ()))

    def _searches(self, text: str) -> Iterator[Iterable[int]]:
        """Yields the people who match under each way of reading the text, the most exact way first."""
        if (number := whole_id(text)).isdecimal():
            if number.startswith("0"):
                yield self._having(number, "exact")
            yield self._having(number.lstrip("0"), "number")  # a spreadsheet saves 007 as 7, so 7 may be either
        yield self._having(text, "key", "label", "exact")
        yield self._names.with_words(text)
        if not any(map(str.isdigit, text)):
            yield self._names.with_words_joined(words(text))

    def _having(self, text: str, *kinds: str) -> set[int]:
        return {at for kind in kinds if text for at in self._index.get((kind, text), ())}

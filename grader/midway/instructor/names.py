"""A student's identity, and the rules for when two spellings are the same name."""

import re
import unicodedata
from collections import defaultdict
from typing import Generic, NamedTuple, TypeVar

MAX_NAME_WORDS = 6
T = TypeVar("T")


class Identity(NamedTuple):
    """Somebody as a download or a gradebook names them."""

    name: str
    id: str
    site: str  # "" for a plain folder or file
    login: str = ""  # or a student number: whatever another site may know them by
    section: str = ""  # of a plain folder or file
    alias: str = ""  # a student number or a login that only a gradebook can vouch for

    @property
    def key(self) -> str:
        """An identifier that stays the same from run to run, even if the name that goes with an id changes."""
        section = f"{section_number(self.section)}/" if self.section else ""
        return f"{self.site}:{section}{self.id or self.name}"

    @property
    def label(self) -> str:
        return self.name if self.id in ("", self.name) else f"{self.name} ({self.id})"


def section_number(section: str) -> str:
    """Returns a section's name in a form that is the same for "sec1" and "Section 01"."""
    return re.sub(r"^sec(tion|t)?0*", "", squashed(section)) or section


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("_", " ").casefold().split())


def words(text: str) -> list[str]:
    """Splits the text into words, without case, accents or punctuation."""
    plain = re.sub("[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def name_key(name: str) -> str:
    """Returns the name's words in sorted order, so that "Lee, Ann" and "Ann Lee" have the same key."""
    return " ".join(sorted(words(name)))


def squashed(name: str) -> str:
    """Returns the name as one word: "Lee, Ann" gives "leeann"."""
    return "".join(words(name))


def one_word_forms(parts: list[str]) -> list[str]:
    """Returns a name as one word, starting at each of its words in turn: Ann Lee gives annlee and leeann."""
    return ["".join(parts[at:] + parts[:at]) for at in range(len(parts))]


class NameIndex(Generic[T]):
    """Finds people by name. A typed decision, a gradebook's row and a readme are all matched through this."""

    def __init__(self) -> None:
        self._index: dict[tuple[str, str], dict[T, None]] = defaultdict(dict)

    def add(self, person: T, name: str) -> None:
        self.add_words(person, name)
        self._index["squashed", squashed(name)][person] = None
        for form in one_word_forms(words(name)[:MAX_NAME_WORDS]):
            self._index["turned", form][person] = None

    def add_words(self, person: T, name: str) -> None:
        """Add a name that only `with_words` will find."""
        self._index["words", name_key(name)][person] = None

    def with_words(self, name: str) -> list[T]:
        """Returns the people whose name has the same words, in any order."""
        return self._having("words", name_key(name))

    def with_words_joined(self, parts: list[str]) -> list[T]:
        """Returns the people whose name is these words run together, family name first or last: leeann is Ann Lee."""
        turned = (
            person for form in one_word_forms(parts[:MAX_NAME_WORDS]) for person in self._having("squashed", form)
        )
        return list(dict.fromkeys([*self._having("turned", "".join(parts)), *turned]))

    def _having(self, kind: str, text: str) -> list[T]:
        return list(self._index.get((kind, text), ())) if text else []


def is_same_name(short: str, full: str) -> bool:
    return name_key(short) == name_key(full) or squashed(short) in one_word_forms(words(full))

"""Suggests that two students may be partners when the readme of one names the other."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from midway.instructor.classroom.folder.saved import Saved
from midway.instructor.classroom.marks.final import Mark, spelled
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.notices import Remark, Topic
from midway.instructor.classroom.reports.documents import plain_text
from midway.instructor.handins.history import Kept
from midway.instructor.handins.listing import MB, Refused, zip_files
from midway.instructor.names import NameIndex, words

MAX_WORDS = 3000  # of a readme
MAX_NAME_WORDS = 4
CUES = {"partner", "partners", "partnered", "with", "teammate", "author", "authors", "pair"}
CUE_REACH = 4  # words


class Readmes:
    """The classmates whom the readmes name. The search is slow, so one serves for as long as the hand-ins stay."""

    def __init__(self, everybody: list[Mark], saved: Saved) -> None:
        texts = {mark: readme_text(readme, saved) for mark in everybody if (readme := mark.person.history.readme)}
        names, pairs = Mentions(everybody), dict[frozenset[Person], tuple[Person, Person]]()
        for mark, text in texts.items():
            for other in (other for other in names.within(text or "") if not are_one(mark.person, other.person)):
                pairs.setdefault(frozenset([mark.person, other.person]), (mark.person, other.person))
        self._pairs, self.remarks = list(pairs.values()), []
        if unread := [mark.label for mark, text in texts.items() if text is None]:
            why = "since they are not UTF-8 text, .docx or .odt. Look in them for a partner"
            self.remarks = [
                Remark(Topic.PARTNERS, f"These students' readmes were not read, {why}: {'; '.join(unread)}.")
            ]

    def open_pairs(self, everybody: list[Mark]) -> list[tuple[Mark, Mark]]:
        """Returns each student whose readme names a classmate who is not their partner, with that classmate."""
        marks = {mark.person: mark for mark in everybody}
        pairs = [(marks[one], marks[two]) for one, two in self._pairs if one in marks and two in marks]
        return [(one, two) for one, two in pairs if two.person not in one.partners]


def likely_pairs(everybody: list[Mark], readmes: Readmes) -> Iterator[Remark]:
    yield from readmes.remarks
    for mark, other in readmes.open_pairs(everybody):
        scores = f"{spelled(mark.score)} and {spelled(other.score)}"
        differ = f" Their marks differ: {scores}." if mark.score != other.score else ""
        advice = "If they are a pair, give one as the other's partner."
        yield Remark(Topic.PARTNERS, f"The readme of {mark.label} names {other.label}.{differ} {advice}")


def are_one(one: Person, two: Person) -> bool:
    """Returns whether the two are the same student, a namesake, or members of one team."""
    return one.submitters == two.submitters or one.identity.name == two.identity.name


def readme_text(readme: Kept, saved: Saved) -> str | None:
    """Returns the words of a readme, or None if it cannot be read."""
    content = saved.read(readme.digest)
    if readme.name.endswith((".docx", ".odt")):
        with suppress(Refused):
            parts = zip_files(io.BytesIO(content), readme.name, 1000, 100 * MB)
            body = b"".join([part.read(MB) for part in parts if part.name in ("word/document.xml", "content.xml")][:1])
            return re.sub(r"<[^<>]*>", "", re.sub(r"</\w+:p>", " ", body.decode(errors="replace")))
    return plain_text(readme.name, content)


class Mentions:
    """Finds the students whom a text mentions by name or login.

    One short word, such as Will, counts only after a cue such as "partner".
    """

    def __init__(self, everybody: list[Mark]) -> None:
        self._full: dict[str, list[Mark]] = defaultdict(list)
        self._index = NameIndex[Mark]()
        self._single: dict[str, list[Mark]] = defaultdict(list)
        for mark in everybody:
            forms = {"".join(words(alias.partition("@")[0])) for alias in mark.person.aliases}
            last, _, first = mark.person.identity.name.rpartition(",")
            name = words(f"{first} {last}")
            for form in forms | {"".join(name[:1] + name[1:][-1:])}:  # without middle names too
                if form and not form.isdecimal():
                    self._full[form].append(mark)
                    self._index.add(mark, form)
            self._index.add(mark, " ".join(name))
            for word in set(name):
                self._single[word].append(mark)

    def within(self, text: str) -> list[Mark]:
        found: list[Mark] = []
        said, used = words(text[: 20 * MAX_WORDS])[:MAX_WORDS], set[int]()
        for length in range(MAX_NAME_WORDS, 1, -1):
            for at in range(len(said) - length + 1):
                if named := self._index.with_words_joined(said[at : at + length]):
                    found += named
                    used.update(range(at, at + length))
        for at, word in enumerate(said):
            is_cued = not CUES.isdisjoint(said[max(0, at - CUE_REACH) : at])
            named = self._full.get(word, []) if is_cued or len(word) > 4 else []
            named = named or (self._single.get(word, []) if is_cued and not word.isdecimal() and len(word) > 1 else [])
            found += named if len(named) == 1 and at not in used else []
        return list(dict.fromkeys(found))

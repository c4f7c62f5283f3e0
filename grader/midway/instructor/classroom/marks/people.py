"""Decides whose each hand-in is: by same_as, or else by the gradebook. A team becomes its members."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from midway.base.errors import InputError
from midway.instructor.classroom.directory import Directory, Unknown
from midway.instructor.classroom.marks.lines import Line, apply_each
from midway.instructor.classroom.marks.submitters import Submitter
from midway.instructor.classroom.notices import Answer, Notice, Question, Remark, Topic
from midway.instructor.classroom.sheet import is_decoded
from midway.instructor.classroom.sites.gradebook import Gradebook, Match, Row
from midway.instructor.handins.history import History, in_order
from midway.instructor.names import Identity, folded, words

NOBODY = "nobody"


@dataclass(eq=False)
class Person:
    identity: Identity
    submitters: list[Submitter]
    row: Row | None = None
    team: str = ""
    moved: list[Submitter] = field(default_factory=list)  # those of the submitters that same_as brought

    @cached_property
    def history(self) -> History:
        handins = [handin for submitter in self.submitters for handin in submitter.handins]
        return in_order(sorted(handins, key=lambda handin: handin.download))

    @property
    def keys(self) -> list[str]:
        """Under any of these the folder may have remembered something about them."""
        rows = [f"row {self.row.identity.key}"] if self.row else []
        return list(dict.fromkeys(rows + [name.key for submitter in self.submitters for name in submitter.names]))

    @property
    def aliases(self) -> list[str]:
        names = [] if self.team else [submitter.identity for submitter in self.submitters]
        if self.row:  # on the gradebook's own site, any other id is another student's
            own = self.row.identity
            names = [*(name._replace(id="") if name.site == own.site else name for name in names), own]
        texts = [text for name in names for text in (name.name, name.id, name.login, name.alias)]
        texts += [id for submitter in self.submitters for id in submitter.former_ids]
        return list(dict.fromkeys(filter(None, texts + (self.row.aliases if self.row else []))))


def directory_of(people: list[Person]) -> Directory[Person]:
    return Directory((person, person.identity, person.aliases) for person in people)


def gather(submitters: list[Submitter], book: Gradebook | None, lines: list[Line]) -> tuple[list[Person], list[Notice]]:
    """Everybody in the downloads or the gradebook, by name."""
    names = Directory(
        (submitter, submitter.identity, [*submitter.former_ids, submitter.identity.alias]) for submitter in submitters
    )
    moves = read_moves(lines, names)
    staying = [submitter for submitter in submitters if submitter not in moves]
    matches = without_rivals({submitter: match_of(submitter, book) for submitter in staying}, book)
    people = with_moves(placed(matches, book), moves, names)
    notices = [
        notice
        for submitter in staying
        for notice in doubts(submitter, matches[submitter], names.handle(submitter.identity))
    ]
    notices += regrouped(matches, names)
    for submitter, line in moves.items():
        if is_dropped(line):
            notices.append(Remark(Topic.IDENTITY, f"{submitter.identity.label} is dropped, by {line.place}."))
    return sorted(people, key=lambda person: (words(person.identity.name), person.identity)), notices


def is_dropped(line: Line) -> bool:
    return folded(line.cells.get("same_as", "")) == NOBODY


def read_moves(lines: list[Line], names: Directory[Submitter]) -> dict[Submitter, Line]:
    moves: dict[Submitter, Line] = {}

    def note(line: Line) -> None:
        first = moves.setdefault(names.find(line.cells["student"]), line)
        if folded(first.cells["same_as"]) != folded(line.cells["same_as"]):
            raise InputError(f"same_as is already given for that student in {first.place}. Keep one")

    apply_each(
        (line for line in lines if "same_as" in line.cells), note, "With same_as, student is a name in a download."
    )
    return moves


def match_of(submitter: Submitter, book: Gradebook | None) -> Match:
    if submitter.namesakes:
        return Match([], doubt=f"is in no section, and could be {' or '.join(submitter.namesakes)}")
    if book is None:
        return Match([])
    matches = [
        book.match(name) for name in (submitter.identity, *submitter.names) if name.key == submitter.identity.key
    ]
    return next((match for match in matches if match.rows), matches[0])


def without_rivals(matches: dict[Submitter, Match], book: Gradebook | None) -> dict[Submitter, Match]:
    """Of two submitters that fit one row and may be two people, only the one that came first stays there."""
    claims: dict[Row, list[Submitter]] = defaultdict(list)
    for submitter, match in matches.items():
        for row in match.rows:
            claims[row].append(submitter)

    def rank(submitter: Submitter) -> tuple[bool, int]:
        return book is not None and submitter.identity.site != book.site, min(submitter.downloads)

    settled = dict(matches)
    for row, submitters in claims.items():
        for submitter in submitters:
            rivals = [other for other in submitters if may_be_two(submitter, other) and rank(other) <= rank(submitter)]
            if rivals:
                doubt = f"fits {row.identity.label} in the gradebook, and so does {rivals[0].identity.label}"
                settled[submitter] = Match([], doubt=doubt)
    return settled


def may_be_two(one: Submitter, other: Submitter) -> bool:
    first, second = one.identity, other.identity
    have_other_ids = first.site == second.site != "" or bool(first.section and second.section)
    return one is not other and (have_other_ids or not one.downloads.isdisjoint(other.downloads))


def placed(matches: dict[Submitter, Match], book: Gradebook | None) -> list[Person]:
    by_row: dict[Row, list[Submitter]] = {row: [] for row in book.rows} if book else {}
    for submitter, match in matches.items():
        for row in match.rows:
            by_row[row].append(submitter)
    people = [Person(submitter.identity, [submitter]) for submitter, match in matches.items() if not match.rows]
    for row, submitters in by_row.items():
        team = next((matches[submitter].team for submitter in submitters if matches[submitter].team), "")
        people.append(Person(row.identity if team else identity_at(row, submitters), submitters, row, team))
    return people


def identity_at(row: Row, submitters: list[Submitter]) -> Identity:
    """The gradebook's name, with the id by which the download knows them."""
    own = [submitter.identity for submitter in submitters]
    identity = next((each for each in own if each.site == row.identity.site), own[0] if own else row.identity)
    return (
        identity._replace(name=row.identity.name) if row.identity.name and is_decoded(row.identity.name) else identity
    )


def with_moves(people: list[Person], moves: dict[Submitter, Line], names: Directory[Submitter]) -> list[Person]:
    directory, submitters = directory_of(people if moves else []), {line.place: each for each, line in moves.items()}
    apart: dict[Submitter, Person] = {}  # those whom same_as confirms as themselves

    def owner(submitter: Submitter, passed: list[Submitter]) -> Person:
        text = moves[submitter].cells["same_as"]
        try:
            return directory.find(text)
        except Unknown:
            other = names.find(text)  # who has a same_as too
        if other is submitter:
            return apart.setdefault(submitter, Person(submitter.identity, []))
        if other in passed or other not in moves or is_dropped(moves[other]):
            raise InputError(f"same_as leads to no student by way of {text!r}")
        return owner(other, [*passed, submitter])

    def move(line: Line) -> None:
        person = owner(submitters[line.place], [])
        person.submitters.append(submitters[line.place])
        person.moved.append(submitters[line.place])
        if not is_decoded(person.identity.name):
            person.identity = person.identity._replace(name=submitters[line.place].identity.name)

    apply_each((line for line in moves.values() if not is_dropped(line)), move)
    return people + list(apart.values())


def doubts(submitter: Submitter, match: Match, handle: str) -> list[Notice]:
    label, is_new = submitter.identity.label, submitter.is_new
    if match.rows:
        return [Remark(Topic.IDENTITY, f"{label} {match.doubt}.")] if match.doubt else []
    if match.doubt:
        answers = (
            Answer("to say whose it is", {"student": handle, "same_as": "STUDENT"}),
            Answer("to drop it", {"student": handle, "same_as": NOBODY}),
        )
        return [Question(f"{label} {'is new, and ' if is_new else ''}{match.doubt}.", answers)]
    text = f"{label} is new: the first download did not have that name. If it is not a new student, give same_as."
    return [Remark(Topic.NEW, text)] if is_new else []


def regrouped(matches: dict[Submitter, Match], names: Directory[Submitter]) -> Iterator[Question]:
    """A group's files have one member's id, and a later download may have another's."""
    first_of: dict[str, Submitter] = {}
    for submitter in (submitter for submitter, match in matches.items() if match.rows and match.doubt):
        first = first_of.setdefault(submitter.identity.name, submitter)
        if first is not submitter and first.downloads.isdisjoint(submitter.downloads):
            own, other = names.handle(submitter.identity), names.handle(first.identity)
            answers = (
                Answer("if they are one group", {"student": own, "same_as": other}),
                Answer("if they are not", {"student": own, "same_as": own}),
            )
            yield Question(
                f"{submitter.identity.label} has the name of {first.identity.label}, which came earlier.", answers
            )

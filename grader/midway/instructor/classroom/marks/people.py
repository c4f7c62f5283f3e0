"""Decides whose each hand-in is: by same_as, or else by the gradebook. A team becomes its members."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from midway.instructor.classroom.directory import Directory
from midway.instructor.classroom.marks.record import NOBODY, Decision, Who, agreed, differ, standing
from midway.instructor.classroom.marks.submitters import Submitter
from midway.instructor.classroom.notices import STUDENT, Answer, Notice, Question, Remark, Topic
from midway.instructor.classroom.sheet import is_decoded
from midway.instructor.classroom.sites.gradebook import Gradebook, Match, Row
from midway.instructor.handins.history import History, in_order
from midway.instructor.names import Identity, folded, words

ROW = "row "  # begins the key of a gradebook's row, whose id a submitter or a team may have too


@dataclass(eq=False)
class Person:
    identity: Identity
    submitters: list[Submitter]
    row: Row | None = None
    team: str = ""

    @cached_property
    def history(self) -> History:
        handins = [handin for submitter in self.submitters for handin in submitter.handins]
        return in_order(sorted(handins, key=lambda handin: handin.download))

    @property
    def keys(self) -> list[str]:
        """The keys under which a decision or an earlier run may know this person, the surest first."""
        rows = [ROW + self.row.identity.key] if self.row else []
        return list(dict.fromkeys(rows + [key for submitter in self.submitters for key in submitter.keys]))

    @property
    def who(self) -> Who:
        return Who(self.identity.label, tuple(self.keys))

    @property
    def aliases(self) -> list[str]:
        names = [] if self.team else [submitter.identity for submitter in self.submitters]
        if self.row:  # on the gradebook's own site, any other id is another student's
            own = self.row.identity
            names = [*(name._replace(id="") if name.site == own.site else name for name in names), own]
        texts = [text for name in names for text in (name.name, name.id, name.login, name.alias)]
        texts += [id for submitter in self.submitters for id in submitter.former_ids]
        return list(dict.fromkeys(filter(None, texts + (self.row.aliases if self.row else []))))


class Roster:
    """Everybody in the downloads or the gradebook. `moves` has all the decisions on same_as."""

    def __init__(self, submitters: list[Submitter], book: Gradebook | None, moves: list[Decision]) -> None:
        self.names = Directory((each, each.identity, [*each.former_ids, each.identity.alias]) for each in submitters)
        by_key = {key: submitter for submitter in submitters for key in submitter.keys}
        self.moves: dict[Submitter, list[Decision]] = defaultdict(list)
        for move in moves:
            if submitter := by_key.get(move.student.keys[0]):
                self.moves[submitter].append(move)
        self.moved = moved = {each: one for each, own in self.moves.items() if (one := agreed(standing(own)))}
        self.dropped = [submitter for submitter, move in moved.items() if move.value == NOBODY]
        matches = without_rivals({each: match_of(each, book) for each in submitters if each not in moved}, book)
        self.people = placed(matches, book)
        self._by_key: dict[str, list[Person]] = defaultdict(list)
        for person in self.people:
            self._index(person, person.keys)
        self._move({submitter: move.others[0] for submitter, move in moved.items() if move.others}, matches)
        self.people.sort(key=lambda person: (words(person.identity.name), person.identity))
        self.directory = Directory((person, person.identity, person.aliases) for person in self.people)
        self.handles = {person: self.directory.handle(person.identity) for person in self.people}
        self.with_handle = {handle: person for person, handle in self.handles.items()}
        self._teams: dict[str, list[Person]] = defaultdict(list)
        for person in (person for person in self.people if person.team):
            self._teams[folded(person.team)].append(person)
        self.questions = dict([*self._doubts(matches), *self._regrouped(matches), *self._disputes()])
        self.notices: list[Notice] = [*self.questions.values(), *self._remarks(matches)]

    def find(self, text: str) -> list[Person]:
        """Returns the student whom the text names, or the members of the team. Raises InputError if it names none."""
        return self._teams.get(folded(text)) or [self.directory.find(text)]

    def having(self, who: Who) -> list[Person]:
        """Returns whom a decision is about now. That is several people for a team, and nobody for a student who left.

        A decision about a row that has gone never passes to the student of another row.
        """
        found = next((self._by_key[key] for key in who.keys if key in self._by_key), [])
        return [each for each in found if not (each.row and who.keys[0].startswith(ROW)) or each.keys[0] == who.keys[0]]

    def is_dropped(self, text: str) -> bool:
        """Returns whether the text names only a submitter that same_as has dropped."""
        return not self.directory.knows(text) and self.names.knows(text) and self.names.find(text) in self.dropped

    def _index(self, person: Person, keys: list[str]) -> None:
        for key in keys:
            self._by_key[key].append(person)

    def _move(self, owners: dict[Submitter, Who], matches: dict[Submitter, Match]) -> None:
        """Gives each submitter to its owner, who may be known only by a name that has to be moved first."""
        while owners:
            ready = next((each for each, owner in owners.items() if self.having(owner)), next(iter(owners)))
            owner = owners.pop(ready)
            if not (people := self.having(owner)):
                people = [Person(ready.identity, [])]
                self.people += people
                if owner.keys[0] not in ready.keys:  # or else same_as says that the name is a student of its own
                    matches[ready] = Match([], doubt=f"was given to {owner.label}, who is no longer in the class")
            for person in people:
                person.submitters.append(ready)
                self._index(person, ready.keys)
                if not is_decoded(person.identity.name):
                    person.identity = person.identity._replace(name=ready.identity.name)

    def _ask(self, submitter: Submitter, text: str, *choices: tuple[str, str]) -> tuple[Submitter, Question]:
        answers = tuple(Answer(purpose, "same_as", value) for purpose, value in choices)
        return submitter, Question(
            f"{submitter.identity.label} {text}.", self.names.handle(submitter.identity), answers
        )

    def _doubts(self, matches: dict[Submitter, Match]) -> Iterator[tuple[Submitter, Question]]:
        for submitter, match in matches.items():
            if match.doubt and not match.rows:
                text = f"is new, and {match.doubt}" if submitter.is_new else match.doubt
                yield self._ask(submitter, text, ("to say whose it is", STUDENT), ("to drop it", NOBODY))

    def _regrouped(self, matches: dict[Submitter, Match]) -> Iterator[tuple[Submitter, Question]]:
        """Asks about a group that comes twice. Its files have one member's id, and may later have another's."""
        first_of: dict[str, Submitter] = {}
        for submitter in (submitter for submitter, match in matches.items() if match.rows and match.doubt):
            first = first_of.setdefault(submitter.identity.name, submitter)
            if first is not submitter and first.downloads.isdisjoint(submitter.downloads):
                own, other = (self.names.handle(each.identity) for each in (submitter, first))
                text = f"has the name of {first.identity.label}, which came earlier"
                yield self._ask(submitter, text, ("if they are one group", other), ("if they are not", own))

    def _disputes(self) -> Iterator[tuple[Submitter, Question]]:
        for submitter, moves in self.moves.items():
            if differ(rivals := standing(moves)):
                choices = ((f"as {each.marker} has it", self.spelled(each)) for each in rivals)
                yield self._ask(submitter, f"has {' and '.join(map(str, rivals))}, which disagree", *choices)

    def _remarks(self, matches: dict[Submitter, Match]) -> Iterator[Remark]:
        for submitter, match in matches.items():
            if match.rows and match.doubt:
                yield Remark(Topic.IDENTITY, f"{submitter.identity.label} {match.doubt}.")
            elif submitter.is_new and not (match.rows or match.doubt):
                text = "is new: the first download did not have that name. If it is not a new student, give same_as"
                yield Remark(Topic.NEW, f"{submitter.identity.label} {text}.")
        for each in self.dropped:
            yield Remark(Topic.IDENTITY, f"What {each.identity.label} handed in is dropped, by same_as.")

    def spelled(self, decision: Decision) -> str:
        """Returns the value that a marker would give to make this decision again."""
        return "; ".join(self.handles[each] for who in decision.others for each in self.having(who)) or decision.value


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
    """Where two submitters fit one row and may be two people, leaves the row only to the one that came first."""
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
    """Returns the gradebook's name for a student, with the id by which the download knows them."""
    own = [submitter.identity for submitter in submitters]
    identity = next((each for each in own if each.site == row.identity.site), own[0] if own else row.identity)
    return (
        identity._replace(name=row.identity.name) if row.identity.name and is_decoded(row.identity.name) else identity
    )

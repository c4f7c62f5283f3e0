"""Compares each mark with the last run's. The cause of a change is the decision, hand-in or rubric that is new."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from midway.instructor.classroom.marks.final import Mark, spelled
from midway.instructor.classroom.marks.people import Person
from midway.instructor.classroom.marks.record import SHARED, Decision
from midway.instructor.classroom.marks.term import Term
from midway.instructor.names import Identity

OTHERWISE = "the gradebook, or a new try at grading"  # the only other things that a mark depends on


@dataclass
class Result:
    """A mark as a run left it."""

    identity: Identity
    keys: list[str]
    folder: str
    status: str
    score: float | None
    auto: float | None
    source: str  # the digest of the file that its feedback is about
    grounds: list[str] = field(default_factory=list)  # the ids of the hand-ins and decisions that bore on it
    aliases: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    team: str = ""
    comment: str = ""
    entry: str = ""  # the digest of their entry to the challenge


def history_of(person: Person, term: Term) -> list[Decision]:
    """Returns every decision that bears or has borne on a student's mark, the oldest first."""
    shared = [each for member in term.groups[person] for each in term.decided[member].records if each.field in SHARED]
    moves = [move for submitter in person.submitters for move in term.roster.moves.get(submitter, [])]
    distinct = {each.id: each for each in (*moves, *term.decided[person].records, *shared)}
    return sorted(distinct.values(), key=lambda each: each.time)


def grounds_of(person: Person, term: Term) -> list[str]:
    handins = [handin.id for member in term.groups[person] for handin in member.history.handins]
    return handins + [decision.id for decision in history_of(person, term)]


def result_of(mark: Mark, folder: str, term: Term) -> Result:
    person, shown, extra = mark.person, mark.shown, mark.assessed.extra
    auto, source = shown.auto.score if shown.auto else None, shown.file.digest if shown.file else ""
    told = person.aliases, list(mark.steps), shown.notes, person.team, mark.comment, extra.file if extra else ""
    grounds = grounds_of(person, term)
    return Result(person.identity, person.keys, folder, mark.status, mark.score, auto, source, grounds, *told)


class LastRun:
    def __init__(self, results: list[Result]) -> None:
        self._results = results
        self._by_key = {key: result for result in reversed(results) for key in result.keys}

    def result(self, mark: Mark, term: Term) -> Result | None:
        """Returns a student's own last result, and not that of a name whose hand-ins same_as has since given them."""
        person = mark.person
        moved = {key for each in person.submitters if each in term.roster.moves and person.row for key in each.keys}
        return next((self._by_key[key] for key in person.keys if key in self._by_key and key not in moved), None)

    def changes(self, now: dict[Mark, Result], term: Term, conditions: list[str]) -> Iterator[str]:
        """Yields a sentence for each mark that has changed. `conditions` names what is new for the whole class."""
        before = {mark: self.result(mark, term) for mark in now}
        known = {id for result in self._results for id in result.grounds}
        for mark, old in before.items() if self._results else ():
            if (was := old.score if old else None) != mark.score:
                new = [id for id in now[mark].grounds if id not in known]
                files = ["a new file"] if any(id not in term.decisions for id in new) else []
                decisions = [f"the decision {term.decisions[id]}" for id in new if id in term.decisions]
                is_regrouped = old and set(old.grounds) - set(now[mark].grounds)
                causes = [*files, *decisions, *(["a change of whose work counts"] if is_regrouped else []), *conditions]
                yield f"{mark.label}: from {spelled(was)} to {spelled(mark.score)}; {', '.join(causes) or OTHERWISE}."
        continued = set(map(id, before.values()))
        for old in (old for old in self._results if id(old) not in continued and old.score is not None):
            yield f"{old.identity.label}: from {spelled(old.score)} to no mark; that name is no longer a student's."

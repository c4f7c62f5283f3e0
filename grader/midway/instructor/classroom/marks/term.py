"""The whole function: from the hand-ins, the decisions, the rubric and the grades to the marks and the questions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from midway.base.text import counted
from midway.instructor.classroom.marks.decisions import Decided, allotted, groups_of
from midway.instructor.classroom.marks.final import Mark, mark_of
from midway.instructor.classroom.marks.inputs import MarkingRules, Scores
from midway.instructor.classroom.marks.lateness import Timings, with_new_timings
from midway.instructor.classroom.marks.people import Person, Roster
from midway.instructor.classroom.marks.questions import Asker
from midway.instructor.classroom.marks.record import NONE, SHARED, Decision, standing
from midway.instructor.classroom.marks.submitters import submitters_of, withdrawn
from midway.instructor.classroom.marks.work import Assessment, Assessor
from midway.instructor.classroom.notices import Notice, Question, Remark, Topic
from midway.instructor.classroom.sites.gradebook import Gradebook
from midway.instructor.handins.history import Download, HandIn


class Facts(NamedTuple):
    handins: list[HandIn]
    downloads: list[Download]
    book: Gradebook | None
    rules: MarkingRules
    timings: Timings  # what earlier gradebooks said
    downloaded: str = ""  # when the last download came, if no export came with it


class Reckoning(NamedTuple):
    term: "Term"
    marks: list[Mark]  # for everybody in the downloads or the gradebook
    questions: dict[Mark, list[Question]]  # a mark that has any is not uploaded
    notices: list[Notice]  # those questions again, and all else


class Term:
    """The class and all the decisions about it. It needs no grade until it is asked for marks."""

    roster: Roster
    timings: Timings
    decided: dict[Person, Decided]
    moves: list[Decision]
    _downloaded: dict[Person, list[HandIn]]
    _left_a_group: list[str]
    _known: dict[tuple[Decided, ...], dict[Mark, list[Notice]]]

    def __init__(self, facts: Facts, decisions: Iterable[Decision], earlier: "Term | None" = None) -> None:
        """`earlier` is the same class with fewer decisions. Whatever they do not touch is not worked out again."""
        self.facts, self.rules, self.decisions = facts, facts.rules, {each.id: each for each in decisions}
        self.moves = [each for each in self.decisions.values() if each.field == "same_as"]
        if earlier and earlier.moves == self.moves:
            self.roster, self.timings, self._known = earlier.roster, earlier.timings, earlier._known
            self._downloaded, self._left_a_group = earlier._downloaded, earlier._left_a_group
        else:
            self._gather()
        records, self._unused = allotted(self.roster, self.decisions.values())
        before, self.decided = earlier.decided if earlier else {}, {}
        for person in self.roster.people:
            is_same = person in before and before[person].records == records[person]
            self.decided[person] = before[person] if is_same else Decided(person, records[person])
        self.groups = groups_of(self.roster, self.decided)

    def _gather(self) -> None:
        facts = self.facts
        gone = withdrawn(facts.handins, facts.downloads)
        submitters = submitters_of([each for each in facts.handins if each not in gone], facts.downloads)
        self.roster, self._known = Roster(submitters, facts.book, self.moves), {}
        self.timings = with_new_timings(self.roster.people, facts.timings, facts.downloaded)
        self._downloaded = latest_by_download(self.roster.people, facts.downloads)
        self._left_a_group = sorted({each.submitter.label for each in gone})

    def plus(self, decisions: list[Decision]) -> "Term":
        return Term(self.facts, [*self.decisions.values(), *decisions], self) if decisions else self

    def assess(self, person: Person, scores: Scores) -> Assessment:
        """Returns what a person's own work earns. Until its files are graded, it says which of them are wanted."""
        settled = sorted({each.id for each in self._downloaded[person]}, key=person.history.place)
        is_moot = all(self.decided[each].score for each in self.groups[person])
        return Assessor(self.decided[person], self.rules, scores, self.timings, is_moot).assess(settled)

    def unreckoned(self) -> list[Person]:
        """Returns the people whose marks have yet to be worked out."""
        return [person for person in self.roster.people if self._group_of(person) not in self._known]

    def reckon(self, scores: Scores) -> Reckoning:
        shown = {id: score for download in self.facts.downloads for id, score in download.scores}
        told: dict[Mark, list[Notice]] = {}
        for group in dict.fromkeys(map(self._group_of, self.roster.people)):
            if group not in self._known:
                self._known[group] = dict(self._reckon_group(group, scores, shown))
            told |= self._known[group]
        by_person = {mark.person: mark for mark in told}
        marks = [by_person[person] for person in self.roster.people]
        notices = [*self.roster.notices, *(notice for mark in marks for notice in told[mark])]
        questions = {mark: self._questions_on(mark, told) for mark in marks}
        return Reckoning(self, marks, questions, [*notices, *self._remarks(), *late_remarks(marks, self.facts)])

    def _group_of(self, person: Person) -> tuple[Decided, ...]:
        return tuple(self.decided[each] for each in self.groups[person])

    def _reckon_group(
        self, group: tuple[Decided, ...], scores: Scores, shown: dict[str, float]
    ) -> Iterator[tuple[Mark, list[Notice]]]:
        assessed = {each: self.assess(each.person, scores) for each in group}
        for mark in (mark_of(each, assessed, self.rules) for each in group):
            last = next(reversed(self._downloaded[mark.person]), None)
            asker = Asker(mark, self.roster, self.rules, self.timings)
            yield mark, list(asker.notices(last, shown.get(last.id) if last else None))

    def _questions_on(self, mark: Mark, told: dict[Mark, list[Notice]]) -> list[Question]:
        """Returns the open questions about a student, and those about a partner that bear on the work they share."""
        questions = [self.roster.questions[each] for each in mark.person.submitters if each in self.roster.questions]
        for other in self._known[tuple(mark.group)]:
            own = [each for each in told[other] if isinstance(each, Question)]
            questions += own if other is mark else [each for each in own if is_about_the_work(each)]
        return questions

    def _remarks(self) -> Iterator[Remark]:
        for label in self._left_a_group:
            text = f"{label} was taken out of a group on the course site, so its work counts only by partner."
            yield Remark(Topic.PARTNERS, text)
        for each in (each for each in standing(self._unused) if each.value != NONE):
            yield Remark(Topic.DECISIONS, f"{each.student.label}: {each} is unused, because they are not in the class.")


def is_about_the_work(question: Question) -> bool:
    return any(answer.field in SHARED for answer in question.answers)


def latest_by_download(people: list[Person], downloads: list[Download]) -> dict[Person, list[HandIn]]:
    """Returns each person's latest hand-in in each download that has any of theirs."""
    held_by = defaultdict(list)
    for at, download in enumerate(downloads):
        for id in download.handins:
            held_by[id].append(at)
    latest = {}
    for person in people:
        by_download = {at: handin for handin in person.history.handins for at in held_by[handin.id]}
        latest[person] = [by_download[at] for at in sorted(by_download)]
    return latest


def late_remarks(marks: list[Mark], facts: Facts) -> Iterator[Remark]:
    rule, book = facts.rules.late, facts.book
    untold = [mark for mark in marks if mark.work.points and mark.work.lateness.late is None and not mark.decided.score]
    if rule.deducts and untold:
        yield Remark(
            Topic.DECISIONS,
            f"Nothing tells when {counted(len(untold), 'student')} handed in, so they have no late penalty. Give "
            "late_days for any who were late. A Moodle download needs its worksheet as --gradebook, and one with times "
            "in its names needs due under [course].",
        )
    if rule.deducts and book and book.has_late_policy and any(mark.lateness.days for mark in marks):
        text = f"{book.site} can take off a late penalty of its own, on top of midway's. If your course has one there,"
        yield Remark(Topic.DECISIONS, f"{text} set by_site = true under [late].")
    if rule.by_site and (past := [mark.label for mark in marks if (mark.lateness.days or 0) > rule.max_days]):
        text = "Under by_site, max_days is for the course site to apply. Check there the marks of"
        yield Remark(Topic.DECISIONS, f"{text}: {'; '.join(past)}.")

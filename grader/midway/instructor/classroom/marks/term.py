"""The whole function: from all that the folder knows to the marks, the questions, and what may be uploaded."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from midway.base.text import counted, number
from midway.instructor.classroom.marks.cells import CellMemory, Clerk
from midway.instructor.classroom.marks.decisions import Decider
from midway.instructor.classroom.marks.final import Dossier, Mark, marks_of, spelled
from midway.instructor.classroom.marks.inputs import MarkingRules, Scores
from midway.instructor.classroom.marks.lateness import Timings, with_new_timings
from midway.instructor.classroom.marks.lines import Line
from midway.instructor.classroom.marks.people import Person, directory_of, gather
from midway.instructor.classroom.marks.questions import Asker
from midway.instructor.classroom.marks.rulings import Basis, rule_on
from midway.instructor.classroom.marks.submitters import submitters_of, withdrawn
from midway.instructor.classroom.marks.work import Assessor
from midway.instructor.classroom.notices import Notice, Remark, Topic
from midway.instructor.classroom.sites.gradebook import Gradebook, Parcel
from midway.instructor.handins.history import Download, HandIn


class Facts(NamedTuple):
    handins: list[HandIn]
    downloads: list[Download]
    sheets: list[str]  # the names of the adjustments files
    lines: list[Line]
    book: Gradebook | None
    rules: MarkingRules
    bases: dict[str, Basis]  # these three are what earlier runs saw
    timings: Timings
    cells: CellMemory


class Reckoning(NamedTuple):
    marks: list[Mark]  # for everybody in the downloads or the gradebook
    parcels: dict[Mark, Parcel]
    notices: list[Notice]
    cells: CellMemory
    handles: dict[Mark, str]  # what to write under student


class Term:
    """Making one checks every decision, which needs no grade. `bases` and `timings` are then for the folder to keep."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        gone = withdrawn(facts.handins, facts.downloads)
        submitters = submitters_of([each for each in facts.handins if each not in gone], facts.downloads)
        self.people, self._notices = gather(submitters, facts.book, facts.lines)
        for label in sorted({each.submitter.label for each in gone}):
            text = f"{label} was taken out of a group on the course site, so its work counts only by partner."
            self._notices.append(Remark(Topic.PARTNERS, text))
        self._directory = directory_of(self.people)
        decider = Decider(self.people, self._directory, facts.rules.by_hand)
        decider.read(facts.lines)
        self._notices += decider.notices
        total, worths = facts.rules.total, facts.rules.by_hand
        self._rulings, self.bases = rule_on(decider.decided, facts.bases, total, worths, facts.sheets)
        self.timings = with_new_timings(self.people, facts.timings)
        self._latest = latest_by_download(self.people, facts.downloads)

    def marks(self, scores: Scores) -> list[Mark]:
        """One whose files are not all graded is blank, and its work says which are wanted."""
        marks: dict[Person, Mark] = {}
        for person in (person for person in self.people if person not in marks):
            group = [self._dossier(each, scores) for each in (person, *self._rulings[person].decided.partners)]
            marks |= {mark.person: mark for mark in marks_of(group, self._facts.rules)}
        return [marks[person] for person in self.people]

    def _dossier(self, person: Person, scores: Scores) -> Dossier:
        settled = sorted({each.id for each in self._latest[person]}, key=person.history.place)
        assessor = Assessor(person, self._rulings[person], self._facts.rules, scores, self.timings)
        return Dossier(person, self._rulings[person], assessor.assess(settled))

    def reckon(self, scores: Scores) -> Reckoning:
        facts, marks = self._facts, self.marks(scores)
        clerk, notices, parcels = Clerk(facts.book, facts.rules.total, facts.cells), list(self._notices), {}
        handles = {mark: self._directory.handle(mark.person.identity) for mark in marks}
        for mark, handle in handles.items():
            parcels[mark] = clerk.parcel(mark, handle)
            if mark.is_listed:
                last = next(reversed(self._latest[mark.person]), None)
                notices += Asker(mark, handle, facts.rules).notices(last, self.timings)
        notices += [*class_remarks(marks, facts), *clerk.notices, *partner_remarks(marks)]
        return Reckoning(marks, parcels, notices, clerk.memory, handles)


def latest_by_download(people: list[Person], downloads: list[Download]) -> dict[Person, list[HandIn]]:
    """For each download that has any of a person's hand-ins, the latest of them."""
    held_by = defaultdict(list)
    for at, download in enumerate(downloads):
        for id in download.handins:
            held_by[id].append(at)
    latest = {}
    for person in people:
        by_download = {at: handin for handin in person.history.handins for at in held_by[handin.id]}
        latest[person] = [by_download[at] for at in sorted(by_download)]
    return latest


def class_remarks(marks: list[Mark], facts: Facts) -> Iterator[Remark]:
    untold = [mark for mark in marks if mark.work.points and mark.work.lateness.late is None and not mark.ruling.score]
    if facts.rules.late.deducts and untold:
        yield Remark(
            Topic.DECISIONS,
            f"Nothing tells when {counted(len(untold), 'student')} handed in, so they have no late penalty. Give "
            "late_days for any who were late. A Moodle download needs its worksheet as --gradebook, and one with times "
            "in its names needs due under [course].",
        )
    rule = facts.rules.late
    if rule.by_site and (past := [mark.label for mark in marks if (mark.lateness.days or 0) > rule.max_days]):
        text = "Under by_site, max_days is for the course site to apply. Check there the marks of"
        yield Remark(Topic.DECISIONS, f"{text}: {'; '.join(past)}.")
    if facts.book is None:
        for mark in (mark for mark in marks if mark.ruling.decided.on_cells):
            yield Remark(Topic.DECISIONS, f"{mark.label}: the column gradebook does nothing without --gradebook.")
        return
    yield Remark(Topic.GRADEBOOK, f"The marks go into the {facts.book.site} column {facts.book.title!r}.")
    for maximum in {row.maximum for row in facts.book.rows if row.maximum} - {facts.rules.total}:
        yield Remark(Topic.GRADEBOOK, f"The gradebook's maximum is {number(maximum)}, so the marks are scaled to it.")
    if absent := [mark.label for mark in marks if not mark.is_listed]:
        yield Remark(Topic.GRADEBOOK, f"In the gradebook, and in no download: {'; '.join(absent)}.")


def partner_remarks(marks: list[Mark]) -> Iterator[Remark]:
    waiting = {mark.person: mark for mark in marks}
    for mark in (mark for mark in marks if mark.person in waiting):
        group = [waiting.pop(person) for person in (mark.person, *mark.ruling.decided.partners)]
        if len({each.own for each in group}) > 1:
            own = " and ".join(f"{each.label} {spelled(each.own)}" for each in group)
            final = " and ".join(spelled(each.score) for each in group)
            yield Remark(Topic.PARTNERS, f"Partners whose own marks differ: {own}. They get {final}.")

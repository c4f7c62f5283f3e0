"""The files for the course site: the cells that change, and the feedback of those whose cell shows their mark."""

import time
from collections.abc import Iterator
from functools import partial

from midway.base.text import counted, number
from midway.instructor.classroom.marking import Marking
from midway.instructor.classroom.marks.cells import Clerk, Entry
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.marks.term import Reckoning
from midway.instructor.classroom.notices import Notice, Remark, Topic
from midway.instructor.classroom.reports.feedback import Teller
from midway.instructor.classroom.sheet import cell_number
from midway.instructor.classroom.sites.gradebook import Parcel, Upload
from midway.instructor.classroom.sites.reading import site_named
from midway.instructor.classroom.sites.site import Feedback

EXPORT_AGAIN = "Export the gradebook again, and give it to midway class as --gradebook."
SAME_EXPORT = (
    "This export does not show midway's last upload. If you did import that one, this is a copy of an old export, "
    "and its upload could undo a regrade. Export again."
)
AT_ONCE = "Upload before anybody changes a grade on the site. midway's next run removes these files."


class Uploader:
    def __init__(self, marking: Marking, reckoning: Reckoning) -> None:
        self._marking, self._reckoning = marking, reckoning
        self.entries: dict[Mark, Entry] = {}
        term = reckoning.term
        unread = (each for each in marking.log.waiting if each.id not in term.decisions)
        awaited = {
            member for each in unread for person in term.roster.having(each.student) for member in term.groups[person]
        }
        self.held = {mark for mark in reckoning.marks if reckoning.questions[mark] or mark.person in awaited}
        if book := marking.book:
            ledger, handles = marking.ledger, reckoning.term.roster.handles
            self._clerk = Clerk(book, ledger.exported, marking.rules.total, ledger.uploaded)
            for mark, row in ((mark, mark.person.row) for mark in reckoning.marks if mark.person.row):
                self.entries[mark] = self._clerk.entry(mark, row, handles[mark.person], mark in self.held)

    @property
    def warning(self) -> str:
        return SAME_EXPORT if self.entries and self._clerk.is_behind(list(self.entries.values())) else ""

    def notices(self) -> Iterator[Notice]:
        book, marks = self._marking.book, self._reckoning.marks
        if book is None:
            return
        yield Remark(Topic.GRADEBOOK, f"The marks go into the {book.site} column {book.title!r}.")
        for maximum in {row.maximum for row in book.rows if row.maximum} - {self._marking.rules.total}:
            yield Remark(
                Topic.GRADEBOOK, f"The gradebook's maximum is {number(maximum)}, so the marks are scaled to it."
            )
        if absent := [mark.label for mark in marks if not mark.is_listed]:
            yield Remark(Topic.GRADEBOOK, f"In the gradebook, and in no download: {'; '.join(absent)}.")
        for mark, entry in self.entries.items():
            yield from self._clerk.notices(mark, entry)

    def why_none(self) -> Remark:
        """Returns what a run without a fresh export says in place of the steps of an upload."""
        if self._marking.book is None:
            return Remark(
                Topic.UPLOAD, "Nothing yet. Export the gradebook, and give it to midway class as --gradebook."
            )
        why = "An upload needs an export that is newer than the last upload, so that it cannot undo a regrade."
        return Remark(Topic.UPLOAD, f"Nothing. {why} {EXPORT_AGAIN}")

    def files(self, teller: Teller, pages: dict[Mark, bytes]) -> tuple[list[Upload], list[Remark]]:
        """Returns the files of an upload, in the order to upload them, and what to say of them."""
        marking = self._marking
        agreeing = [mark for mark, entry in self.entries.items() if entry.agrees and mark not in self.held]
        parcels = {mark: parcel_of(mark, self.entries[mark]) for mark in agreeing}
        changing = [parcel_of(mark, entry) for mark, entry in self.entries.items() if entry.why or entry.comment]
        uploads = [marking.book.filled(changing)] if marking.book and changing else []
        sites = (site_named(handin.submitter.site) for handin in reversed(marking.ledger.handins))
        if site := next(filter(None, sites), None):  # the site of the latest hand-in that came from one
            returned = [feedback_of(mark, parcel, teller, pages[mark]) for mark, parcel in parcels.items()]
            uploads += filter(None, [site.feedback_zip(returned, marking.book, marking.assignment.main.file)])
        remarks = []
        if self.warning:
            remarks.append(Remark(Topic.UPLOAD, self.warning))
        if not changing:
            remarks.append(Remark(Topic.UPLOAD, "No cell of the gradebook changes."))
        if held := [mark for mark in self.entries if mark.score is not None and mark in self.held]:
            text = f"The marks of {counted(len(held), 'student')} are left out until their questions are answered."
            remarks.append(Remark(Topic.UPLOAD, text))
        return uploads, remarks

    def write(self, uploads: list[Upload]) -> Iterator[Remark]:
        """Writes the files, and yields the steps to take. They are recorded first, in case of a kill."""
        marking = self._marking
        if any(upload.content is not None for upload in uploads):
            entries = list(self.entries.values())
            marking.ledger.uploaded = self._clerk.after(entries, time.time_ns(), marking.export_saved_at)
            marking.store.save()
            yield Remark(Topic.UPLOAD, AT_ONCE)
        for upload in uploads:
            used = upload.name if upload.content is None else marking.store.write(upload.name, upload.content)
            yield from (Remark(Topic.UPLOAD, step.replace(upload.name, used)) for step in upload.steps)


def parcel_of(mark: Mark, entry: Entry) -> Parcel:
    person, value = mark.person, entry.value if entry.why else cell_number(entry.holds)
    submitters = [submitter.identity for submitter in person.submitters]
    return Parcel(person.identity, submitters, person.row, value, entry.comment, bool(mark.partners), person.team)


def feedback_of(mark: Mark, parcel: Parcel, teller: Teller, page: bytes) -> Feedback:
    code, text = partial(teller.code, mark), partial(teller.text, mark)
    return Feedback(
        parcel, mark.person.history.handins, page, code, mark.shown.file.digest if mark.shown.file else "", text
    )

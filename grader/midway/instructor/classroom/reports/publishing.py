"""Writes all that a run leaves for the instructor and the students."""

import unicodedata
from functools import partial
from pathlib import PurePosixPath

from midway.base.files import digest
from midway.base.text import one_line
from midway.grading.interface import Assignment
from midway.instructor.classroom.folder.adjustments import fingerprint, open_sheet
from midway.instructor.classroom.folder.inputs import rules_of
from midway.instructor.classroom.folder.store import Store
from midway.instructor.classroom.grader import Grader
from midway.instructor.classroom.marks.changes import LastRun, Record, record_of
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.marks.lines import MAIN_SHEET
from midway.instructor.classroom.marks.term import Reckoning
from midway.instructor.classroom.notices import Notice, Remark, Topic
from midway.instructor.classroom.reports.feedback import Teller
from midway.instructor.classroom.reports.leaderboard import leaderboard_rows
from midway.instructor.classroom.reports.lecture import lecture_page
from midway.instructor.classroom.reports.markers import write_sheet
from midway.instructor.classroom.reports.mistakes import common_mistakes
from midway.instructor.classroom.reports.pages import FAILURE_PAGE, index_page, render, write_explained
from midway.instructor.classroom.reports.readmes import likely_pairs
from midway.instructor.classroom.reports.sameness import same_work
from midway.instructor.classroom.reports.summary import Form, Summary
from midway.instructor.classroom.reports.tables import grades_csv
from midway.instructor.classroom.sheet import as_csv
from midway.instructor.classroom.sites.gradebook import Gradebook, Upload
from midway.instructor.classroom.sites.reading import SITES, site_named
from midway.instructor.classroom.sites.site import Feedback, Wanted
from midway.instructor.names import Identity, words


class Publisher:
    def __init__(
        self, store: Store, assignment: Assignment, book: Gradebook | None, grader: Grader, reckoning: Reckoning
    ) -> None:
        self._store, self._assignment, self._book, self._grader = store, assignment, book, grader
        self._reckoning, self._marks = reckoning, [mark for mark in reckoning.marks if mark.is_listed]
        self._notices: list[Notice] = list(reckoning.notices)
        self._pages: dict[Mark, str] = {}

    def publish(self, notices: list[Notice]) -> None:
        """Writes every report, prints the summary and saves the ledger. `notices` are those about the inputs."""
        store, ledger, last_run = self._store, self._store.ledger, LastRun(self._store.ledger.records)
        folders, rules = folders_of(self._marks, last_run), rules_of(self._assignment)
        records = {m: record_of(m, folders.get(m, ""), self._grader.conditions, rules) for m in self._reckoning.marks}
        self._notices += [*notices, *(Remark(Topic.CHANGES, line) for line in last_run.changes(records))]
        self._notices += likely_pairs(self._reckoning.marks, store.saved)
        self._notices += same_work(self._marks, store.saved, self._grader.conditions["version"])

        store.write("grades.csv", grades_csv(folders, self._assignment, ledger.seed))
        if rules.by_hand:
            self._notices += write_sheet(store, self._reckoning.handles, folders, rules)
        self._write_gradebooks()
        self._write_feedback(folders)
        has_leaderboard = self._write_leaderboard()
        rubric, mistakes = self._assignment.rubric, common_mistakes(self._marks, self._grader)
        store.write("lecture.html", lecture_page(self._marks, mistakes, rubric))
        index = store.write("index.html", index_page(self._pages, rubric, self._summary(), mistakes, has_leaderboard))
        listed = [records[mark] for mark in self._marks]
        remove_stale(store, listed)
        write_explained(store, listed)
        try:
            print(*self._summary().lines(), "", one_line(f"Open {store.root / index}"), sep="\n", flush=True)
        finally:  # last, so that after a killed run the changes are listed again
            ledger.records, ledger.adjustments = listed, fingerprint(store.root)
            store.save()

    def _summary(self) -> Summary:
        kept = [
            Remark(
                Topic.FILES,
                f"{name} is not as midway wrote it, so it is kept, and this run's is {PurePosixPath(used).name}. "
                f"No edit to it counts: marks and comments go in {MAIN_SHEET}. Move it away to free the name.",
            )
            for name, used in self._store.diverted.items()
        ]
        form = Form(*open_sheet(self._store.root / MAIN_SHEET), list(self._assignment.rubric.by_hand))
        return Summary([*self._notices, *kept], form)

    def _write_upload(self, upload: Upload | None) -> None:
        if upload is None:
            return
        self._notices += [Remark(Topic.FILES, remark) for remark in upload.remarks]
        if upload.content is not None:
            used = self._store.write(upload.name, upload.content)
            self._notices += [Remark(Topic.UPLOAD, step.replace(upload.name, used)) for step in upload.steps]

    def _write_gradebooks(self) -> None:
        parcels, rubric = list(self._reckoning.parcels.values()), self._assignment.rubric
        self._write_upload(self._book.filled(parcels) if self._book else None)
        for site in SITES:
            self._write_upload(site.table(parcels, self._book, Wanted(rubric.title, rubric.total)))

    def _write_feedback(self, folders: dict[Mark, str]) -> None:
        store, main_file, returned = self._store, self._assignment.main.file, []
        teller = Teller(self._assignment, self._grader, store.saved, store.ledger.seed)
        for mark, folder in folders.items():
            page, history = teller.page(mark), mark.person.history
            self._pages[mark] = store.write(f"{folder}/feedback.html", page)
            own = [(main_file, mark.work.file.digest)] if mark.work.file else []
            for name, file in [*own, *filter(None, [history.entry, history.readme])]:
                store.write(f"{folder}/{name}", store.saved.read(file))
            if mark.score is not None:  # a student gets nothing until they have a mark
                code, text = partial(teller.code, mark), partial(teller.text, mark)
                graded = mark.shown.file.digest if mark.shown.file else ""
                returned.append(Feedback(self._reckoning.parcels[mark], history.handins, page, code, graded, text))
        sites = (site_named(handin.submitter.site) for handin in reversed(store.ledger.handins))
        if site := next(filter(None, sites), None):  # the site of the latest hand-in that came from one
            self._write_upload(site.feedback_zip(returned, self._book, main_file))

    def _write_leaderboard(self) -> bool:
        store = self._store
        if invalid := [mark.label for mark in self._marks if mark.credit and not mark.credit.ratio]:
            self._notices.append(
                Remark(Topic.FILES, f"These entries to the challenge are not valid: {'; '.join(invalid)}.")
            )
        if rows := leaderboard_rows(self._marks, self._grader, store.ledger.seed):
            store.write("leaderboard.csv", as_csv(rows))
            store.write("leaderboard.html", render("leaderboard.html", rows=rows, rubric=self._assignment.rubric))
            self._notices.append(
                Remark(Topic.FILES, "leaderboard.html and leaderboard.csv rank the entries, without names.")
            )
        return bool(rows)


def folders_of(marks: list[Mark], last_run: LastRun) -> dict[Mark, str]:
    """Returns the folder of each mark. A student keeps their folder when their name changes."""
    owners: dict[str, Mark] = {}
    for mark in marks:
        record, identity = last_run.record(mark), mark.person.identity
        is_theirs = record and record.folder not in owners and (record.team or not mark.person.team)
        folder = record.folder if record and is_theirs else new_folder(identity)
        while folder in owners:
            folder += "-2"
        owners[folder] = mark
    return {mark: folder for folder, mark in owners.items()}


def new_folder(identity: Identity) -> str:
    """Returns a readable name for a student's folder that is legal on every system.

    It is distinct even for students whose names differ only in case or accents.
    """
    letters = unicodedata.normalize("NFC", " ".join(words(identity.label)))[:50]
    return "students/" + "-".join([*letters.split(), digest(ascii(identity).encode())[:8]])


def remove_stale(store: Store, records: list[Record]) -> None:
    """Removes earlier runs' files, but keeps the pages of `midway explain` while the grade that they show stands."""
    before = {record.folder: (record.source, record.facts) for record in store.ledger.records}
    unchanged = {record.folder for record in records if before.get(record.folder) == (record.source, record.facts)}

    def is_still_true(name: str) -> bool:
        path = PurePosixPath(name)
        return path.name.startswith(FAILURE_PAGE) and str(path.parent) in unchanged

    store.remove_stale(is_still_true)

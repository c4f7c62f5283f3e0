"""Writes all that a run leaves for the instructor and the students."""

import unicodedata
from collections.abc import Callable
from pathlib import PurePosixPath

from midway.base.files import digest
from midway.instructor.classroom.folder.adjustments import create_main_sheet
from midway.instructor.classroom.marks.changes import LastRun, Result, result_of
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.marks.term import Term
from midway.instructor.classroom.notices import Remark, Topic
from midway.instructor.classroom.reports.feedback import Teller
from midway.instructor.classroom.reports.leaderboard import leaderboard_rows
from midway.instructor.classroom.reports.lecture import lecture_page
from midway.instructor.classroom.reports.markers import write_sheet
from midway.instructor.classroom.reports.overview import Overview
from midway.instructor.classroom.reports.pages import FAILURE_PAGE, render
from midway.instructor.classroom.reports.readmes import likely_pairs
from midway.instructor.classroom.reports.summary import Summary
from midway.instructor.classroom.reports.tables import grades_csv
from midway.instructor.classroom.sheet import as_csv
from midway.instructor.names import Identity, words


class Publisher:
    def __init__(self, view: Overview) -> None:
        self._view, self._marking, self._reckoning = view, view.marking, view.reckoning
        self._store, self._grader = view.marking.store, view.marking.grader
        self._marks, self._uploader, self._rubric = view.marks, view.uploader, view.rubric
        self._notices = list(view.notices)

    def publish(self, tell: Callable[[Summary, str], None], with_upload: bool = False) -> None:
        """Writes every report and saves the ledger. `tell` is given the summary, and the name of the index."""
        store, ledger, term, rules = self._store, self._store.ledger, self._reckoning.term, self._marking.rules
        last_run = LastRun(ledger.results)
        folders = folders_of(self._marks, last_run, term)
        results = {mark: result_of(mark, folders.get(mark, ""), term) for mark in self._reckoning.marks}
        new = [name for name, value in self._grader.conditions.items() if ledger.conditions.get(name, value) != value]
        self._notices += [Remark(Topic.CHANGES, line) for line in last_run.changes(results, term, new)]
        self._notices += likely_pairs(self._reckoning.marks, self._view.readmes)

        create_main_sheet(store.root, rules.by_hand, store.saved.scratch)
        store.write("grades.csv", grades_csv(folders, self._marking.assignment, ledger.seed))
        if rules.by_hand:
            self._notices += write_sheet(store, self._reckoning, folders)
        teller = Teller(self._marking, self._uploader.entries)
        pages = {mark: teller.page(mark) for mark in self._marks}
        links = {mark: self._write_student(mark, folders[mark], page) for mark, page in pages.items()}
        has_leaderboard = self._write_leaderboard()
        store.write("lecture.html", lecture_page(self._view))
        if with_upload:
            uploads, remarks = self._uploader.files(teller, pages)
            self._notices += [*remarks, *self._uploader.write(uploads)]
        else:
            self._notices.append(self._uploader.why_none())
        page = render(
            "index.html", view=self._view, links=links, summary=self._summary(), has_leaderboard=has_leaderboard
        )
        index = store.write("index.html", page)
        listed = [results[mark] for mark in self._marks]
        self._remove_stale(listed, is_regraded=bool(new))
        try:
            tell(self._summary(), index)
        finally:  # last, so that after a killed run the changes are listed again
            ledger.results, ledger.conditions = listed, self._grader.conditions
            store.save()

    def _summary(self) -> Summary:
        store = self._store
        kept = [
            f"{name} is not as midway wrote it, so it is kept, and this run's is {PurePosixPath(used).name}. "
            "No edit to it counts: marks and comments are decisions. Move it away to free the name."
            for name, used in store.diverted.items()
        ]
        edited = [f"{name} was edited, so it is kept. It is out of date: do not upload it." for name in store.uploads()
                  if store.is_foreign(name)]  # fmt: skip
        remarks = [*(Remark(Topic.FILES, text) for text in kept), *(Remark(Topic.UPLOAD, text) for text in edited)]
        return Summary([*self._notices, *remarks], store.root)

    def _write_student(self, mark: Mark, folder: str, page: bytes) -> str:
        """Writes a student's own files and their feedback, and returns the name of the latter."""
        store, history = self._store, mark.person.history
        own = [(self._marking.assignment.main.file, mark.work.file.digest)] if mark.work.file else []
        for name, file in [*own, *filter(None, [history.entry, history.readme])]:
            store.write(f"{folder}/{name}", store.saved.read(file))
        return store.write(f"{folder}/feedback.html", page)

    def _remove_stale(self, results: list[Result], is_regraded: bool) -> None:
        """Removes earlier runs' files, but keeps the pages of `midway explain` while their grade stands."""
        before = {(each.folder, each.source) for each in self._store.ledger.results if not is_regraded}
        unchanged = {each.folder for each in results if (each.folder, each.source) in before}

        def is_still_true(name: str) -> bool:
            path = PurePosixPath(name)
            return path.name.startswith(FAILURE_PAGE) and str(path.parent) in unchanged

        self._store.remove_stale(is_still_true)

    def _write_leaderboard(self) -> bool:
        store = self._store
        if invalid := [mark.label for mark in self._marks if mark.credit and not mark.credit.ratio]:
            self._notices.append(
                Remark(Topic.FILES, f"These entries to the challenge are not valid: {'; '.join(invalid)}.")
            )
        if rows := leaderboard_rows(self._marks, self._grader, store.ledger.seed):
            store.write("leaderboard.csv", as_csv(rows))
            store.write("leaderboard.html", render("leaderboard.html", rows=rows, rubric=self._rubric))
            self._notices.append(
                Remark(Topic.FILES, "leaderboard.html and leaderboard.csv rank the entries, without names.")
            )
        return bool(rows)


def folders_of(marks: list[Mark], last_run: LastRun, term: Term) -> dict[Mark, str]:
    """Returns the folder of each mark. A student keeps their folder when their name changes."""
    owners: dict[str, Mark] = {}
    for mark in marks:
        last = last_run.result(mark, term)
        is_theirs = last and last.folder not in owners and (last.team or not mark.person.team)
        folder = last.folder if last and is_theirs else new_folder(mark.person.identity)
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

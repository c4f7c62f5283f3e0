"""Writes all that a run leaves for the instructor and the students."""

from pathlib import PurePosixPath

from midway.assignment import Assignment
from midway.classroom.autograde import Autograder
from midway.classroom.filling import Filler, note_given
from midway.classroom.gradebook import Gradebook
from midway.classroom.leaderboard import leaderboard_rows
from midway.classroom.marks import Mark
from midway.classroom.notices import Notices, Topic
from midway.classroom.pages import feedback_page, render
from midway.classroom.returning import FeedbackZip
from midway.classroom.state import Remembered
from midway.classroom.store import Store
from midway.classroom.tables import as_csv, canvas_csv, edited_scores, grades_csv
from midway.rubric import Rubric


def write_tables(
    store: Store, everybody: list[Mark], assignment: Assignment, book: Gradebook | None, notices: Notices
) -> None:
    marks, rubric, state = [mark for mark in everybody if mark.is_listed], assignment.rubric, store.state
    filled = Filler(book, state, rubric.total, notices).fill(everybody) if book else None
    note_given(marks, state, rubric.total)
    store.save()  # before any mark can be uploaded, it must be known as midway's own
    if filled:
        state.filled = Remembered(store.write("gradebook.csv", filled), store.saved.keep(filled))
        store.save()
    if store.write("grades.csv", grades_csv(marks, assignment)) != "grades.csv":
        notices.add(Topic.FILES, *edited_scores(store.root / "grades.csv", marks))
    if upload := canvas_csv(everybody, rubric, book, notices):
        store.write("canvas.csv", upload)


def write_feedback(
    store: Store, marks: list[Mark], assignment: Assignment, grader: Autograder, notices: Notices
) -> None:
    upload = FeedbackZip(marks, assignment.main, assignment.rubric, store.saved)
    for mark in marks:
        grade = grader.grade_of(mark.author.file)
        page = feedback_page(mark, grade, assignment, store.saved)
        mark.page = store.write(f"{mark.folder}/feedback.html", page)
        upload.add(mark, grade, page)
        if mark.file:
            store.write(f"{mark.folder}/{assignment.main.file}", store.saved.read(mark.file.digest))
        if mark.work and mark.work.entry:
            store.write(f"{mark.folder}/{assignment.parts[-1].file}", store.saved.read(mark.work.entry))
        if mark.work and mark.work.readme:
            store.write(f"{mark.folder}/{mark.work.readme}", store.saved.read(mark.work.readme_digest))
    if content := upload.finish(notices):
        store.write("feedback.zip", content)


def write_leaderboard(store: Store, marks: list[Mark], rubric: Rubric, notices: Notices) -> None:
    if invalid := [mark.label for mark in marks if mark.entry and not mark.entry.valid]:
        notices.add(Topic.FILES, f"These entries to the challenge are not valid: {'; '.join(invalid)}.")
    if rows := leaderboard_rows(marks):
        store.write("leaderboard.csv", as_csv(rows, "utf-8"))
        store.write("leaderboard.html", render("leaderboard.html", rows=rows, rubric=rubric))
        notices.add(Topic.FILES, "leaderboard.html and leaderboard.csv rank the challenge's entries, without names.")


def list_diverted(store: Store, notices: Notices) -> None:
    for name, used in store.diverted.items():
        notices.add(
            Topic.FILES,
            f"{name} is not as midway wrote it, so it is kept and is not current; this run's is "
            f"{PurePosixPath(used).name}. Once you delete or move yours, midway uses the name again.",
        )

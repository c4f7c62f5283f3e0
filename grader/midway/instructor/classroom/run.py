"""midway class: take in the inputs, grade what has no saved grade, work out the marks and write the reports."""

import argparse
from pathlib import Path

from midway.base.errors import InputError
from midway.base.text import counted
from midway.course.rubric import DECISIONS
from midway.grading.interface import Assignment
from midway.instructor.classroom.folder import adjustments
from midway.instructor.classroom.folder.inputs import Source, choose_assignment, open_assignment, rules_of, source_of
from midway.instructor.classroom.folder.intake import take_in
from midway.instructor.classroom.folder.ledger import FILE
from midway.instructor.classroom.folder.store import Store, locked
from midway.instructor.classroom.grader import Grader
from midway.instructor.classroom.marks.lines import MAIN_SHEET
from midway.instructor.classroom.marks.term import Facts, Term
from midway.instructor.classroom.notices import Notice, Remark, Topic
from midway.instructor.classroom.pool import cores
from midway.instructor.classroom.reports.publishing import Publisher
from midway.instructor.classroom.sites.gradebook import Gradebook
from midway.instructor.classroom.sites.reading import read_gradebook
from midway.instructor.classroom.sites.site import Clues, Wanted


def grade_class(options: argparse.Namespace) -> int:
    check_places(options.input, options.out)
    with locked(options.out, options.rubric) as store:
        ledger = store.ledger
        ledger.seed = ledger.seed if options.seed is None else options.seed
        assignment, book, notices = read_inputs(store, options)
        term = read_decisions(store, assignment, book, notices)
        grader = Grader(assignment, ledger.seed, options.mode, store.saved, options.jobs or cores())
        store.save()  # only now, when every input is known to be good
        header = [*DECISIONS, *assignment.rubric.by_hand]
        if adjustments.create_sheet(store.root / MAIN_SHEET, [header], store.saved) and ledger.adjustments:
            notices.append(Remark(Topic.DECISIONS, f"{MAIN_SHEET} was missing, so an empty one was made."))

        grade_what_is_wanted(term, grader)
        reckoning = term.reckon(grader.scores)
        ledger.cells = reckoning.cells
        store.save()  # before a mark can be uploaded, it must be known as midway's own
        Publisher(store, assignment, book, grader, reckoning).publish(notices)
    return 3 if grader.scores.faults else 0


def check_places(download: Path | None, out: Path) -> None:
    if download is None:
        if not (out / FILE).is_file():
            raise InputError(f"{out} holds no class yet, so give a download")
        return
    source, root = download.resolve(), out.resolve()
    if source == root or any(source.is_relative_to(root / own) for own in ("students", "saved", "feedback.zip")):
        raise InputError("--out must be a folder of its own, not the one with the submissions")


def read_inputs(store: Store, options: argparse.Namespace) -> tuple[Assignment, Gradebook | None, list[Notice]]:
    """Reads the rubric, the gradebook and the download, and notes them in the ledger without saving it."""
    ledger, root, saved = store.ledger, store.root, store.saved
    rubric = source_of(options.rubric, ledger.rubric, root)
    export = source_of(options.gradebook, ledger.gradebook, root)
    choose_assignment(options.assignment, rubric, ledger)
    assignment = open_assignment(rubric, ledger, saved)
    ledger.families = {name: saved.keep(content) for name, content in assignment.rubric.files.items()}
    notices: list[Notice] = [
        what_was_read("rubric", rubric) if rubric else Remark(Topic.FILES, "Used the default rubric.")
    ]
    if rubric:
        ledger.rubric = rubric.remembered(saved)
    book = open_gradebook(store, export, assignment, options.column)
    if export and book:
        ledger.gradebook, ledger.column = export.remembered(saved), book.title
        notices.append(what_was_read("gradebook", export))
    if options.input:
        clues = Clues([each.submitter for each in ledger.handins if not each.trace], book, options.site, options.level)
        notices.append(Remark(Topic.FILES, f"Read the download {options.input}."))
        notices += take_in(options.input, ledger, root, assignment, clues, is_sure=bool(options.assignment))
    return assignment, book, notices


def open_gradebook(store: Store, export: Source | None, assignment: Assignment, column: str | None) -> Gradebook | None:
    if export is None:
        if column:
            raise InputError("--column names a column of the gradebook, so give --gradebook too")
        return None
    if not export.is_copy and export.place in store.ledger.written and not store.is_foreign(export.place):
        raise InputError(f"{export.path} is midway's own upload. Give an export from the course site as --gradebook")
    rubric = assignment.rubric
    return read_gradebook(export.path, Wanted(rubric.title, rubric.total, column or "", store.ledger.column))


def what_was_read(kind: str, source: Source) -> Remark:
    if not source.is_copy:
        return Remark(Topic.FILES, f"Read the {kind} {source.path}.")
    why = f", because {source.place} is gone" if source.place else ""
    return Remark(Topic.FILES, f"Read the folder's own copy of the {kind}{why}.")


def read_decisions(store: Store, assignment: Assignment, book: Gradebook | None, notices: list[Notice]) -> Term:
    ledger, sheets = store.ledger, adjustments.sheets_in(store.root)
    lines = [line for path in sheets for line in adjustments.read_lines(path, assignment.main, store.saved)]
    names, rules = [path.name for path in sheets], rules_of(assignment)
    term = Term(
        Facts(ledger.handins, ledger.downloads, names, lines, book, rules, ledger.bases, ledger.timings, ledger.cells)
    )
    ledger.bases, ledger.timings = term.bases, term.timings
    notices += adjustments.unread_in(store.root)
    if names:
        notices.append(Remark(Topic.FILES, f"Read the decisions in {', '.join(names)}."))
    return term


def grade_what_is_wanted(term: Term, grader: Grader) -> None:
    """Grades the files and challenge entries that the marks need.

    An earlier hand-in is needed only once the latest has turned out to give no mark.
    """
    marks = term.marks(grader.scores)
    wanted = {file: None for mark in marks for file in mark.work.wanted}
    students = counted(sum(mark.is_listed for mark in marks), "student")

    def announce(todo: int) -> None:
        print(f"{students}; {counted(todo, 'file')} to grade, {len(wanted) - todo} graded before.", flush=True)

    grader.grade(wanted, announce)
    while more := {file for mark in term.marks(grader.scores) for file in mark.work.wanted}:
        grader.grade(sorted(more), lambda todo: None)
    grader.judge({file: None for mark in marks if mark.assessed.extra for file in mark.assessed.extra.compared})

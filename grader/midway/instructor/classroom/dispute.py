"""midway explain: grade one student's file again, confined, and show each failure."""

from dataclasses import replace
from pathlib import Path

from midway.assignments.challenge.contest import build_contest
from midway.assignments.challenge.entry import judge_entry
from midway.assignments.challenge.report import report as entry_report
from midway.base.errors import InputError
from midway.base.text import number, one_line
from midway.grading.failure_pages import failure_pages
from midway.grading.feedback.record import Grade
from midway.grading.feedback.report import report
from midway.grading.grade import grade_source
from midway.grading.interface import Assignment
from midway.grading.suite import build_suite
from midway.instructor.classroom.directory import Directory
from midway.instructor.classroom.folder.adjustments import fingerprint
from midway.instructor.classroom.folder.inputs import as_last_graded
from midway.instructor.classroom.folder.ledger import FILE
from midway.instructor.classroom.folder.store import Store, locked
from midway.instructor.classroom.marks.changes import Record
from midway.instructor.classroom.marks.final import headline
from midway.instructor.classroom.reports.pages import FAILURE_PAGE, write_explained
from midway.instructor.classroom.reports.right_to_left import for_terminal
from midway.instructor.names import folded


def explain_mark(root: Path, who: str, mode: str) -> int:
    if not (root / FILE).is_file():
        raise InputError(f"{root} has no {FILE}. Give the --out folder of midway class")
    with locked(root) as store:
        assignment, members = as_last_graded(store.ledger, root), records_of(who, store.ledger.records)
        record = members[0]  # a team has one hand-in
        print(for_terminal("; ".join(member.identity.label for member in members)), flush=True)
        closing_lines = grade_again(store, record, assignment, mode) if record.source else ["No file was graded."]
        if record.entry:
            contest = build_contest(assignment, int(record.facts["seed"]))
            result = judge_entry(store.saved.read(record.entry), contest, mode)
            print(f"\nThe challenge\n{entry_report(result, assignment.rubric)}")
        if store.ledger.adjustments not in ("", fingerprint(root)):
            closing_lines.append("An adjustments file has changed since. Run midway class to apply it.")
    for member in members:
        name = [member.identity.label] if len(members) > 1 else []
        print(*map(for_terminal, ["", *name, *outcome(member, assignment.rubric.total)]), sep="\n")
    print("", *closing_lines, sep="\n")
    return 0


def records_of(who: str, records: list[Record]) -> list[Record]:
    members = [record for record in records if record.team and folded(record.team) == folded(who)]
    return members or [Directory((record, record.identity, record.aliases) for record in records).find(who)]


def outcome(record: Record, total: float) -> list[str]:
    lines = [headline(record.score, record.status, total), *record.steps]
    lines += [f"Note: {note}." for note in record.notes]
    return lines + [f"From the instructor: {line}" for line in record.comment.splitlines()]


def grade_again(store: Store, record: Record, assignment: Assignment, mode: str) -> list[str]:
    """Regrades the file, prints its feedback and writes its failure pages. Returns the closing lines to print."""
    source = store.saved.read(record.source)
    grade = grade_source(source, build_suite(assignment, int(record.facts["seed"])), mode)
    print(report(grade))
    lines = []
    if record.auto not in (None, grade.score):
        lines.append(
            f"The file now scores {number(grade.score)}, and scored {number(record.auto or 0)} when the class was "
            "graded. This command changes no mark."
        )
    named = with_name_and_points(grade, record.team or record.identity.name)
    for at, (title, page) in enumerate(failure_pages(source, named, assignment, mode), 1):
        path = store.root / store.write(f"{record.folder}/{FAILURE_PAGE}{at}.html", page)
        lines.append(f"{title}: {one_line(str(path))}")
    write_explained(store, store.ledger.records)
    return lines


def with_name_and_points(grade: Grade, name: str) -> Grade:
    """Returns the grade with the name and the points lost in each finding's title, which heads its pages."""
    findings = []
    for at, finding in enumerate(grade.findings):
        lost = number(sum(item.lost for item in grade.lost_to(at)))
        cost = f"{for_terminal(name)} lost {lost} of {number(grade.max_score)} points in all to this cause"
        findings.append(replace(finding, title=f"{cost}: {finding.title}"))
    return replace(grade, findings=findings)

"""midway explain: grade one student's file again, confined, and show each failure and the history of the mark."""

from dataclasses import replace
from pathlib import Path

from midway.assignments.challenge.contest import build_contest
from midway.assignments.challenge.entry import judge_entry
from midway.assignments.challenge.report import report as entry_report
from midway.base.text import number, one_line
from midway.grading.failure_pages import failure_pages
from midway.grading.feedback.record import Grade
from midway.grading.feedback.report import report
from midway.grading.grade import grade_source
from midway.grading.interface import Assignment
from midway.grading.suite import build_suite
from midway.instructor.classroom.directory import Directory
from midway.instructor.classroom.folder.inputs import as_last_graded
from midway.instructor.classroom.folder.ledger import Ledger
from midway.instructor.classroom.folder.news import has_news
from midway.instructor.classroom.folder.store import Store, check_is_a_class, locked
from midway.instructor.classroom.marks.changes import Result
from midway.instructor.classroom.marks.final import headline
from midway.instructor.classroom.reports.history import events
from midway.instructor.classroom.reports.pages import FAILURE_PAGE
from midway.instructor.classroom.reports.right_to_left import for_terminal
from midway.instructor.names import folded


def explain_mark(root: Path, who: str, mode: str) -> int:
    check_is_a_class(root)
    with locked(root) as store:
        assignment, members = as_last_graded(store.ledger, root), results_of(who, store.ledger.results)
        result = members[0]  # a team has one hand-in
        print(for_terminal("; ".join(member.identity.label for member in members)), flush=True)
        closing_lines = grade_again(store, result, assignment, mode) if result.source else ["No file was graded."]
        if result.entry:
            contest = build_contest(assignment, int(store.ledger.conditions["the seed"]))
            judged = judge_entry(store.saved.read(result.entry), contest, mode)
            print(f"\nThe challenge\n{entry_report(judged, assignment.rubric)}")
        if has_news(store):
            closing_lines.append("A sheet or a log has changed since the last run. Run midway class to apply it.")
    for member in members:
        name = [member.identity.label] if len(members) > 1 else []
        print(*map(for_terminal, ["", *name, *outcome(member, assignment.rubric.total)]), sep="\n")
        print(*map(for_terminal, history(member, store.ledger)), sep="\n")
    print("", *closing_lines, sep="\n")
    return 0


def results_of(who: str, results: list[Result]) -> list[Result]:
    members = [result for result in results if result.team and folded(result.team) == folded(who)]
    return members or [Directory((result, result.identity, result.aliases) for result in results).find(who)]


def outcome(result: Result, total: float) -> list[str]:
    lines = [headline(result.score, result.status, total), *result.steps]
    lines += [f"Note: {note}." for note in result.notes]
    return lines + [f"From the instructor: {line}" for line in result.comment.splitlines()]


def history(result: Result, ledger: Ledger) -> list[str]:
    decisions = {each.id: each for each in ledger.decisions}
    own = [each.id for each in ledger.handins if each.submitter.key in result.keys]
    handins = [id for id in result.grounds if id in own]
    told = events([decisions[id] for id in result.grounds if id in decisions], handins, result.identity.label)
    lines = [f"  {e.time}  {e.decision.marker}: {e.what}{' (replaced)' if e.is_replaced else ''}" for e in told]
    return ["", "Decisions, for the staff only:", *lines] if lines else ["", "Nobody has made a decision on this mark."]


def grade_again(store: Store, result: Result, assignment: Assignment, mode: str) -> list[str]:
    """Regrades the file, prints its feedback and writes its failure pages. Returns the closing lines to print."""
    source = store.saved.read(result.source)
    grade = grade_source(source, build_suite(assignment, int(store.ledger.conditions["the seed"])), mode)
    print(report(grade))
    lines = []
    if result.auto not in (None, grade.score):
        lines.append(
            f"The file now scores {number(grade.score)}, and scored {number(result.auto or 0)} when the class was "
            "graded. This command changes no mark."
        )
    named = with_name_and_points(grade, result.team or result.identity.name)
    for at, (title, page) in enumerate(failure_pages(source, named, assignment, mode), 1):
        path = store.root / store.write(f"{result.folder}/{FAILURE_PAGE}{at}.html", page)
        lines.append(f"{title}: {one_line(str(path))}")
    return lines


def with_name_and_points(grade: Grade, name: str) -> Grade:
    """Returns the grade with the name and the points lost in each finding's title, which heads its pages."""
    findings = []
    for at, finding in enumerate(grade.findings):
        lost = number(sum(item.lost for item in grade.lost_to(at)))
        cost = f"{for_terminal(name)} lost {lost} of {number(grade.max_score)} points in all to this cause"
        findings.append(replace(finding, title=f"{cost}: {finding.title}"))
    return replace(grade, findings=findings)

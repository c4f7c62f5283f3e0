"""What one student is told, as a page and as text."""

from difflib import unified_diff

from midway.assignments.challenge.report import report as entry_report
from midway.base.text import number, one_line
from midway.course.late import by_hand_sentence
from midway.grading.feedback.report import report
from midway.instructor.classroom.marking import Marking
from midway.instructor.classroom.marks.cells import Entry
from midway.instructor.classroom.marks.final import Mark, headline
from midway.instructor.classroom.marks.work import REPAIRED
from midway.instructor.classroom.reports.documents import code_document, readme_document
from midway.instructor.classroom.reports.leaderboard import alias_of
from midway.instructor.classroom.reports.pages import render

HOW_TO_READ_CHANGES = "The repair took out the lines marked -, and put in those marked +:"
MAX_COMPARED = 2_000  # lines, since a comparison can take time that grows with their square


class Teller:
    def __init__(self, marking: Marking, entries: dict[Mark, Entry]) -> None:
        self._assignment, self._grader, self._entries = marking.assignment, marking.grader, entries
        self._saved, self._seed = marking.store.saved, marking.ledger.seed

    def page(self, mark: Mark) -> bytes:
        file, readme, extra = mark.shown.file, mark.person.history.readme, mark.assessed.extra
        rubric, result = self._assignment.rubric, self._grader.results.get(extra.file) if extra else None
        return render(
            "feedback.html",
            mark=mark,
            is_overruled=self._is_overruled(mark),
            rubric=rubric,
            grade=self._grader.grades.get(file.digest) if file else None,
            entry=result,
            entry_text=entry_report(result, rubric) if result else "",
            by_hand_sentence=by_hand_sentence(rubric.late),
            remarks=self._remarks(mark),
            changes=self._changes(mark),
            how_to_read_changes=HOW_TO_READ_CHANGES,
            code=code_document(self._assignment.main.file, self._saved.read(file.digest)) if file else None,
            readme=readme_document(readme.name, self._saved.read(readme.digest)) if readme else None,
        )

    def text(self, mark: Mark, is_personal: bool) -> str:
        rubric, file = self._assignment.rubric, mark.shown.file
        parts = [", ".join(filter(None, [rubric.course.name, rubric.title]))]
        if is_personal:
            outcome = [headline(mark.score, mark.status, rubric.total), *mark.steps, *self._remarks(mark)]
            parts += ["\n".join(map(one_line, outcome)), mark.comment and f"From the instructor: {mark.comment}"]
        else:
            parts.append("This is about the code alone. Your own mark is in the gradebook.")
        if changes := self._changes(mark):
            parts.append("\n".join([HOW_TO_READ_CHANGES, *changes]))
        parts += [self._report(file.digest) if file else "", rubric.course.policy]
        return "\n\n".join(filter(None, parts))

    def code(self, mark: Mark) -> tuple[str, bytes]:
        """Returns a phrase that describes the graded file to the student, and the file's content."""
        file = mark.shown.file
        if file is None:
            return "", b""
        whose = "your other file" if file == mark.work.file else "your partner's"
        what = "a copy repaired by the instructor" if file.kind == REPAIRED else f"{whose} {file.name}"
        return what, self._saved.read(file.digest)

    def _changes(self, mark: Mark) -> list[str]:
        """Returns the lines that a repair took out and put in, if it is known which file it began from."""
        repair, own = mark.author.file, {each.digest for each in mark.author.person.history.all_finds if each.digest}
        if repair is None or repair.original not in own:
            return []
        old, new = (code_document("", self._saved.read(file)).lines for file in (repair.original, repair.file))
        if not old or len(old) + len(new) > MAX_COMPARED:
            return []
        return [line for line in list(unified_diff(old, new, n=0))[2:] if not line.startswith("@@")]

    def _is_overruled(self, mark: Mark) -> bool:
        """Returns whether the gradebook holds somebody else's mark for the student. Then the page gives none."""
        entry = self._entries.get(mark)
        return bool(entry and entry.holds and entry.value is not None and not (entry.agrees or entry.is_own))

    def _remarks(self, mark: Mark) -> list[str]:
        remarks = [f"Note: {note}." for note in mark.shown.notes]
        entry = self._entries.get(mark)
        if entry and entry.agrees and entry.value not in (None, mark.score) and entry.row.maximum:
            remarks.append(f"The gradebook shows this as {number(entry.value or 0)} of {number(entry.row.maximum)}.")
        if self._assignment.rubric.late.by_site and mark.lateness.late:
            remarks.append("This is the mark before the late penalty, which the course site takes off.")
        if credit := mark.credit:
            listed = f" On the leaderboard it is {alias_of(mark, self._seed)}." if credit.ratio else ""
            remarks.append(f"The challenge: {credit.summary}{listed}")
        return remarks

    def _report(self, file: str) -> str:
        grade = self._grader.grades.get(file)
        return f"The autograder's report:\n\n{report(grade)}" if grade else ""

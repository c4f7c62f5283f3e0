"""Builds grades.csv, the table of the class's marks."""

from midway.base.text import number
from midway.grading.interface import Assignment
from midway.instructor.classroom.marks.final import Mark
from midway.instructor.classroom.reports.leaderboard import alias_of
from midway.instructor.classroom.sheet import as_csv, text_cell


def number_cell(value: float | None) -> str:
    return "" if value is None else number(value)


def grades_csv(folders: dict[Mark, str], assignment: Assignment, seed: int) -> bytes:
    """Returns the content of grades.csv. Add any new column at the end, since scripts may read columns by position."""
    header = ["student", "id", "score", "status", "late", "readme", *map(" ".join, assignment.items), "note"]
    header += ["auto", "mistakes", "late_days", "how", "comment"]
    header += ["challenge", "ratio", "alias"] if assignment.challenge else []
    worths, rows = assignment.rubric.by_hand, []
    for mark, folder in folders.items():
        row = grades_row(mark, assignment.items) + (challenge_cells(mark, seed) if assignment.challenge else [])
        rows.append([*row, folder, *(number_cell(mark.by_hand.get(item)) for item in worths)])
    header += ["folder", *(f"by_hand {item}" for item in worths)]
    return as_csv([header, *rows], "utf-8-sig")  # without the BOM, Excel garbles accents


def grades_row(mark: Mark, items: list[tuple[str, str]]) -> list[str]:
    person, auto, late = mark.person, mark.work.auto, mark.lateness
    row = [text_cell(person.identity.name), text_cell(person.identity.id), number_cell(mark.score), mark.status]
    row += [{True: "yes", False: "no", None: ""}[late.late], "yes" if person.history.readme else "no"]
    row += [number(auto.points[item]) if auto else "" for item in items]
    row.append(text_cell("; ".join(mark.work.notes)))
    row += [number(auto.score), text_cell("; ".join(auto.mistakes))] if auto else ["", ""]
    return [*row, number_cell(late.days), text_cell(" ".join(mark.steps)), text_cell(mark.comment)]


def challenge_cells(mark: Mark, seed: int) -> list[str]:
    if credit := mark.credit:
        return [number(credit.points), f"{credit.ratio:.3f}" if credit.ratio else "", alias_of(mark, seed)]
    return ["", "", ""]

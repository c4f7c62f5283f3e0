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
    header += ["auto", "mistakes", "late_days", "how", "comment", "challenge", "ratio", "alias", "folder"]
    worths = assignment.rubric.by_hand
    header += [f"by_hand {item}" for item in worths]
    rows = [[*grades_row(mark, assignment.items, seed), folders[mark], *hand_cells(mark, worths)] for mark in folders]
    return as_csv([header, *rows], "utf-8-sig")  # without the BOM, Excel garbles accents


def hand_cells(mark: Mark, worths: dict[str, float]) -> list[str]:
    given = mark.ruling.by_hand
    return [number(given[item].points(worth)) if item in given else "" for item, worth in worths.items()]


def grades_row(mark: Mark, items: list[tuple[str, str]], seed: int) -> list[str]:
    person, auto, late = mark.person, mark.work.auto, mark.lateness
    row = [text_cell(person.identity.name), text_cell(person.identity.id), number_cell(mark.score), mark.status]
    row += [{True: "yes", False: "no", None: ""}[late.late], "yes" if person.history.readme else "no"]
    row += [number(auto.points[item]) if auto else "" for item in items]
    row.append(text_cell("; ".join(mark.work.notes)))
    row += [number(auto.score), text_cell("; ".join(auto.mistakes))] if auto else ["", ""]
    row += [number_cell(late.days), text_cell(" ".join(mark.steps)), text_cell(mark.comment)]
    if credit := mark.credit:
        return [*row, number(credit.points), f"{credit.ratio:.3f}" if credit.ratio else "", alias_of(mark, seed)]
    return [*row, "", "", ""]

"""Packs student.zip and gradescope.zip."""

import secrets
import zipfile
import zlib
from pathlib import Path

from midway.assignments import COURSE_RUBRIC, load_assignment
from midway.base.errors import InputError
from midway.base.files import read_bytes, read_text, write_whole
from midway.base.zips import zip_of
from midway.course.rubric import DEFAULT_ASSIGNMENT, assignment_in, default_rubric
from midway.grading.interface import Assignment
from midway.grading.suite import build_suite
from midway.instructor import gradescope
from midway.instructor.determinism.check import check_determinism
from midway.instructor.determinism.fingerprints import fingerprints
from midway.instructor.handins.readme import kit_readme
from midway.instructor.release.contents import all_files, by_name, handout_files, kit_files
from midway.instructor.release.framework import types_only
from midway.instructor.release.pages import handout_markdown, handout_page
from midway.instructor.release.proving import Kit, prove
from midway.judging.workload import Workload
from midway.problems.family import PUBLIC_SEED

STUDENT_FILES = Path(__file__).with_name("templates") / "student"
GRADESCOPE_FILES = Path(gradescope.__file__).with_name("templates")
SLOWNESS = 2  # how many times slower a student's laptop or Gradescope's machine may be
GRADESCOPE_STATES = 200_000  # the cases' states that fit in its 768 MB, beside a submission


def release(out: Path, rubric_path: Path | None, name: str) -> list[str]:
    """Write both zips. Returns what to tell the instructor."""
    assignment = load_assignment(rubric_path, name=name)
    kept = earlier_seed(out / "gradescope.zip")
    for path in (out / "student.zip", out / "gradescope.zip"):
        if path.exists() and not is_a_release(path):
            raise InputError(
                f"{path} was not written by midway release, or has been changed since, so it is left as it is. "
                "Move it, or choose another --out"
            )
        if path.exists() and not zipfile.Path(path, f"starter/{assignment.main.file}").exists():
            raise InputError(f"{path} is another assignment's. Give the {assignment.name} one an --out of its own")
    seed = secrets.randbits(128) if kept is None else kept
    student, autograder = kit_contents(assignment, rubric_path)
    autograder["seed.txt"] = f"{seed}\n".encode()
    kits = [
        checked_kit("student.zip", student, assignment, PUBLIC_SEED),
        checked_kit("gradescope.zip", autograder, assignment, seed),
    ]
    prove(kits, assignment.rubric.families)
    for kit in kits:
        write_whole(out / kit.name, kit.zip)
    seed_note = "a new secret seed" if kept is None else "the secret seed of the earlier release there"
    return [f"Wrote {out / 'student.zip'}", f"Wrote {out / 'gradescope.zip'}, with {seed_note}"]


def checked_kit(name: str, files: dict[str, bytes], assignment: Assignment, seed: int) -> Kit:
    suite = build_suite(assignment, seed, Workload(assignment.rubric, SLOWNESS, GRADESCOPE_STATES))
    check_determinism(suite)
    scripts = [path for path, content in files.items() if content.startswith(b"#!")]
    return Kit(name, zip_of(dict(sorted(files.items())), scripts), seed, fingerprints(suite))


def kit_contents(assignment: Assignment, rubric_path: Path | None) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Returns the contents of student.zip and of gradescope.zip, each keyed by file name."""
    course = {COURSE_RUBRIC.name: shipped_rubric(rubric_path, assignment), **assignment.rubric.files}
    course = {f"{COURSE_RUBRIC.parent.name}/{name}": content for name, content in course.items()}
    student = contents(kit_files(assignment)) | templates(STUDENT_FILES)
    if not assignment.ships_searches:
        student["starter/solvers.py"] = types_only(student["starter/solvers.py"].decode()).encode()
    student[".vscode/launch.json"] = read_text(STUDENT_FILES.with_name("launch.json")).encode()
    student["README.md"] = kit_readme(assignment)
    for name, page in by_name(handout_files(assignment)).items():
        student[name] = handout_markdown(page, assignment).encode()
        student[f"{page.stem}.html"] = handout_page(page, assignment)
    autograder = contents(all_files(assignment)) | templates(GRADESCOPE_FILES)
    return student | course, autograder | course


def shipped_rubric(path: Path | None, assignment: Assignment) -> bytes:
    """Returns the rubric to ship, adding its assignment's name if only the command line gave it."""
    path = path or default_rubric(assignment.name)
    if assignment.name == DEFAULT_ASSIGNMENT or assignment_in(path):
        return read_bytes(path)
    return f'assignment = "{assignment.name}"\n{read_text(path)}'.encode()


def is_a_release(path: Path) -> bool:
    """Returns whether the zip is as `midway release` wrote it.

    `zip_of` gives its files no date, whereas a file that someone has added or packed again has one.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            dates = {entry.date_time for entry in archive.infolist()}
            return dates == {zipfile.ZipInfo().date_time} and "starter/solvers.py" in archive.namelist()
    except zipfile.BadZipFile:
        return False


def earlier_seed(path: Path) -> int | None:
    """Returns the seed in an earlier gradescope.zip, or None if there is no such zip.

    With a new seed, students graded before and after a second release would get different cases.
    """
    if not path.exists():
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            return int(archive.read("seed.txt"))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError):
        raise InputError(f"{path} has no seed to keep. Restore it, or delete it to draw a new seed") from None


def contents(files: dict[str, Path]) -> dict[str, bytes]:
    return {name: read_bytes(path) for name, path in files.items()}


def templates(folder: Path) -> dict[str, bytes]:
    """Returns the folder's files by name, with LF line ends, whatever a checkout on Windows made of them."""
    paths = (path for path in folder.iterdir() if not path.name.startswith("."))
    return {path.name: path.read_text(encoding="utf-8").encode() for path in paths}

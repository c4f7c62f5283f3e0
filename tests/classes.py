"""A course's folder of marks, driven through the real commands."""

import csv
import io
import os
import shlex
import shutil
import time
import zipfile
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from functools import cache
from unittest import mock

import pytest

from midway import cli
from midway.assignments.challenge.result import Result, Tally
from midway.base.errors import InputError
from midway.grading.feedback.record import Grade, Item
from midway.instructor.classroom import grader
from support import QUICK_RUBRIC, SOLUTION, STUB, midway, wrong

FULL, PART, ZERO = SOLUTION.read_bytes(), wrong("cost_unfinished").read_bytes(), STUB.read_bytes()  # 50, 32 and 0
ENTRY = b"def search(solver):\n    return []\n"  # valid, to the stand-in
COLUMN = "Bidirectional search (12)"
PENALTY = "[course]\ndue = 2026-10-05\n[late]\npercent_per_day = 10\n"
THE_DAYS = "0 if it was on time, or for an extension"  # the purpose of the command that gives them
ADJUSTMENTS = "student,score,add,late_days,partner,file,comment,same_as,confirm,gradebook\n"
CANVAS_EXPORT = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Bidirectional search (12)
    Points Possible,,,,,10.00,50.00
"Lee, Ann",6,007,alee,A,9.00,{}
"Chen, Bo",4,008,bchen,A,8.00,{}
"Díaz, Cy",5,009,cdiaz,A,8.00,{}
"Egan, Di",7,010,degan,A,,{}
"""


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def table(path, **dialect):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"), newline=""), **dialect))


def scores(rows):
    return {id: row["score"] or row["status"] for id, row in rows.items()}


def stand_in_judge(assignment, seed, mode):
    """A file that is unfinished, as PART is, loses the items under cost, and the stub loses all."""

    def judge(source):
        if b"FAULT" in source:
            raise RuntimeError("the stand-in failed")
        lost = ["cost"] if b"raise NotImplementedError" in source else []
        lost = assignment.categories if assignment.main.is_stub(source) else lost
        worths = [(style, key, assignment.rubric.points[style][key]) for style, key in assignment.items]
        items = [Item(style, key, key, 0 if style in lost else worth, worth, {}) for style, key, worth in worths]
        return asdict(Grade(items, [], 1))

    return judge


def in_this_process(todo, make_judge, saved, jobs):
    judge, faults = make_judge(), {}
    for file, key in todo.items():
        try:
            saved.save(key, judge(saved.read(file)))
        except RuntimeError as error:
            faults[file] = str(error)
    return faults


@contextmanager
def stand_in():
    """No student code is run, so a run of the command takes milliseconds."""
    with mock.patch.multiple(
        grader,
        grade_all=in_this_process,
        main_judge=stand_in_judge,
        entry_judge=lambda contest, mode: lambda source: asdict(Result({"maps": Tally(20, 10, 20)})),
        build_suite=mock.DEFAULT,
        check_determinism=mock.DEFAULT,
        build_contest=mock.DEFAULT,
        working_mode=lambda mode, memory: mode,
        grader_version=cache(grader.grader_version),
    ):
        yield


class Course:
    """`is_real` runs each command as a program, with the real grader. Any other needs `stand_in`."""

    def __init__(self, folder, is_real=False):
        self.is_real, self.status = is_real, None
        self.folder, self.out = folder, folder / "out"
        self.download = folder / "download.zip"
        self.printed, self.has_exported = "", False

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def rubric(self, more=""):
        return ["--rubric", self.write("rubric.toml", QUICK_RUBRIC + more)]

    def gradebook(self, text):
        self.write("export.csv", text)
        return self.export_again()

    def export_again(self):
        """The same export, saved now. A file's own clock can be some milliseconds slow."""
        os.utime(self.folder / "export.csv", ns=(time.time_ns(),) * 2)
        return ["--gradebook", self.folder / "export.csv"]

    def canvas(self, *cells):
        """An export with these in the assignment's column, for Ann, Bo, Cy and Di."""
        return self.gradebook(CANVAS_EXPORT.format(*cells, "", "", "", ""))

    def adjust(self, *lines):
        self.write("out/adjustments.csv", ADJUSTMENTS + "\n".join(lines))

    def decide(self, student, field, value, *options, marker="Tam"):
        self.printed = self.run("decide", self.out, student, field, value, *options, "--as", marker)
        self.has_exported = False
        return self.rows()

    def answer(self, purpose, **values):
        """Runs the command that the last run offered for that purpose, with its capitals filled in."""
        lines = [line.strip() for line in self.printed.splitlines()]
        words = shlex.split(lines[lines.index(f"{purpose}:") + 1])[1:]
        self.printed, self.has_exported = self.run(*(({"NAME": "Tam"} | values).get(w, w) for w in words)), False
        return self.rows()

    def with_an_upload(self):
        """Gives the last export again as a fresh one, unless the last run had an export."""
        if not self.has_exported:
            self(None, *self.export_again())
        return self.out

    def hand_in(self, files, as_zip=True):
        self.download = self.folder / ("download.zip" if as_zip else "download")
        if as_zip:
            self.download.write_bytes(zipped(files))
        for name, content in {} if as_zip else files.items():
            (self.download / name).parent.mkdir(parents=True, exist_ok=True)
            (self.download / name).write_bytes(content)

    def __call__(self, files=None, *arguments, as_zip=True):
        """Runs on a download of these files, or on what the folder holds. Returns the rows of grades.csv by id."""
        if files:
            self.hand_in(files, as_zip)
        first = [] if (self.out / "class.json").exists() or "--rubric" in arguments else self.rubric()
        self.printed = self.run("class", *([self.download] if files else []), "--out", self.out, *first, *arguments)
        self.has_exported = "--gradebook" in arguments
        return self.rows()

    def run(self, *command):
        if self.is_real:
            return midway(*command).stdout
        options = cli.make_parser().parse_args(list(map(str, command)))
        with redirect_stdout(io.StringIO()) as printed:
            self.status = options.command(options)
        return printed.getvalue()

    def refused(self, files=None, *arguments):
        """The message. Nothing may have changed."""
        before = [path.read_bytes() for name in ("class.json", "grades.csv") for path in self.out.glob(name)]
        with pytest.raises(InputError) as refusal:
            self(files, *arguments)
        assert before == [path.read_bytes() for name in ("class.json", "grades.csv") for path in self.out.glob(name)]
        return str(refusal.value)

    def rows(self, name="grades.csv"):
        header, *rows = table(self.out / name)
        return {row[1]: dict(zip(header, row, strict=True)) for row in rows}

    def column(self, title, name="gradebook.csv"):
        header, *rows = table(path) if (path := self.with_an_upload() / name).exists() else [[]]
        return [row[header.index(title)] for row in rows if "Points Possible" not in row[0]]

    def page(self, name):
        return (self.out / name).read_text("utf-8")

    def feedback(self):
        return unzipped((self.with_an_upload() / "feedback.zip").read_bytes())

    def section(self, heading):
        """The lines that the last run printed under it."""
        _, _, rest = self.printed.partition(f"\n{heading}")
        return [line.strip() for line in rest.partition("\n\n")[0].splitlines()[1:]]

    def questions(self):
        """Without the commands that answer them."""
        lines = self.printed.partition("\nOpen questions")[2].partition("\n\n")[0].splitlines()[1:]
        return [line.strip() for line in lines if not line.startswith("   ")]

    def question(self):
        (only,) = self.questions()
        return only

    def upload(self):
        """The cells of a Canvas gradebook.csv, by id: those that the upload changes."""
        return dict(zip(self.column("ID"), self.column(COLUMN), strict=True))

    def changes(self):
        return self.section("Marks that changed")

    def edit(self, name, old, new):
        content = (self.out / name).read_bytes()
        assert old.encode() in content
        (self.out / name).write_bytes(content.replace(old.encode(), new.encode()))

    def start_from(self, folder):
        shutil.copytree(folder, self.out)

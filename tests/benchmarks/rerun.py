"""A rerun of a very large class, in processor seconds."""

import os
import tempfile
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from unittest import mock

from classes import COLUMN, Course, stand_in
from midway.assignments import load_assignment
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.instructor.classroom import grader
from support import RIGHT, midway, wrong

STUDENTS = 3000
SOURCES = [path.read_bytes() for path in [*RIGHT[:6], *map(wrong, ["first_touch", "last_meeting", "takes_turns"])]]


@contextmanager
def large_class(students, rubric=""):
    """To spare an hour, the first run copies nine real grades to files that differ only in a last comment."""
    suite = build_suite(load_assignment(), 1)
    grades = {source: asdict(grade_source(source, suite, "kernel")) for source in SOURCES}
    files = {f"student{n}_{n}_{n}_bidirectional.py": SOURCES[n % 9] + b"#%d" % n for n in range(1, students + 1)}
    files |= {
        f"student{n}_{n}_{n + students}_readme.txt": b"I worked alone, for %d hours." % n
        for n in range(1, students + 1)
    }
    rows = "".join(f"Student{n},{n},\n" for n in range(1, students + 1))
    with tempfile.TemporaryDirectory() as folder:
        course = Course(Path(folder))
        inputs = ["--rubric", course.write("rubric.toml", rubric), *course.gradebook(f"Student,ID,{COLUMN}\n{rows}")]
        with stand_in(), mock.patch.object(grader, "main_judge", lambda *_: lambda s: grades[s.rpartition(b"#")[0]]):
            course.write(
                "out/adjustments.csv",
                "student,add,comment\n" + "".join(f"{n},1,Remark {n % 40}.\n" for n in range(1, students + 1)),
            )
            course(files, *inputs, "--seed", 1)
        yield course


def times():
    """Each student has a readme, a row in the gradebook, and two decisions."""
    with large_class(STUDENTS) as course:
        for work, download in (("with no download", []), ("with the download given again", [course.download])):
            before = os.times()
            assert "0 files to grade" in midway("class", *download, "--out", course.out).stdout
            seconds = sum(os.times()[2:4]) - sum(before[2:4])
            yield {"Students": STUDENTS, "A rerun": work, "Processor seconds": f"{seconds:.1f}"}

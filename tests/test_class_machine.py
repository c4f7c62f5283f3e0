"""Whole terms in any order, against a model that is short enough to trust."""

import re
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from classes import COLUMN, FULL, PART, PENALTY, Course, stand_in

STUDENTS = {"6": "Ann Lee", "4": "Bo Chen"}
students = st.sampled_from(list(STUDENTS))


class Attempt(NamedTuple):
    number: int
    is_right: bool
    days: int


class Decided(NamedTuple):
    value: int
    attempt: Attempt
    total: int


def file_name(site, id, attempt):
    first, last = STUDENTS[id].split()
    time = f"2026-10-{5 + attempt.days:02}-10-{attempt.number:02}-00"
    return {
        "canvas": f"{last}{first}_".lower() + f"{'LATE_' if attempt.days else ''}{id}_{900 + attempt.number}_",
        "blackboard": f"HW_{first}{id}_attempt_{time}_",
        "moodle": f"{first} {last}_{id}_assignsubmission_file/",
        "folders": f"{first} {last}/",
    }[site] + "bidirectional.py"


def listed(name):
    return ", ".join(name.split()[::-1])


def added_up(how):
    """The mark that a student would work out from the sentences that they are shown."""
    mark = 0
    for verb, amount in re.findall(r"(gave|set the mark to|added|adds|takes off|took off) (\d+(?:\.\d+)?)", how):
        if verb in ("gave", "set the mark to"):
            mark = float(amount)
        else:
            mark += float(amount) if verb.startswith("add") else -float(amount)
    return mark


class Term(RuleBasedStateMachine):
    @initialize(site=st.sampled_from(["canvas", "blackboard", "moodle", "folders"]))
    def begin(self, site):
        self.scratch = tempfile.TemporaryDirectory()
        self.course, self.site, self.total = Course(Path(self.scratch.name)), site, 50
        self.attempts = {id: Attempt(0, False, 0) for id in STUDENTS}  # the latest on the site
        self.counted = dict(self.attempts)  # the latest that midway was given
        self.downloads = [dict(self.attempts)]
        self.decided = {id: {} for id in STUDENTS}
        self.cells = dict.fromkeys(STUDENTS, "")
        self.run(self.files(self.attempts), *self.rubric(), *self.export())

    def teardown(self):
        if hasattr(self, "scratch"):
            self.scratch.cleanup()

    def rubric(self):
        return self.course.rubric(f"{PENALTY}[points.bfs]\npaths = {self.total - 46}")

    def export(self):
        self.exported = dict(self.cells)
        rows = [f'"{listed(name)}",{id},{name.split()[0]}{id},{self.cells[id]}' for id, name in STUDENTS.items()]
        return self.course.gradebook("\n".join([f"Student,ID,SIS Login ID,{COLUMN}", "Points Possible,,,100", *rows]))

    def files(self, download):
        return {
            file_name(self.site, id, attempt): (FULL if attempt.is_right else PART) + b"#%d" % attempt.number
            for id, attempt in download.items()
        }

    @rule(id=students, is_right=st.booleans(), delay=st.sampled_from([0, 1]), is_mislaid=st.booleans())
    def hand_in_again(self, id, is_right, delay, is_mislaid):
        """A download whose names tell their age may be mislaid, and given after a later one."""
        last = self.attempts[id]
        self.attempts[id] = Attempt(last.number + 1, is_right, min(5, last.days + delay))
        self.downloads.append({id: self.attempts[id]})
        if not (is_mislaid and self.site in ("canvas", "blackboard")):
            self.give(self.downloads[-1])

    @rule(data=st.data())
    def give_an_earlier_download(self, data):
        self.give(data.draw(st.sampled_from(self.downloads)))

    def give(self, download):
        for id, attempt in download.items():
            self.counted[id] = max(self.counted[id], attempt)
        self.run(self.files(download))

    @rule(id=students, column=st.sampled_from(["score", "add", "late_days"]), value=st.sampled_from([None, 1, 2]))
    def decide(self, id, column, value):
        decided = self.decided[id]
        if value is None:
            decided.pop(column, None)
        elif column not in decided or decided[column].value != value:
            decided[column] = Decided(value, self.counted[id], self.total)
        rows = [
            ",".join([name, *(str(self.decided[id].get(key, [""])[0]) for key in ("score", "add", "late_days"))])
            for id, name in STUDENTS.items()
        ]
        self.course.adjust(*rows)
        self.run(None)

    @rule(total=st.sampled_from([50, 60]))
    def change_the_rubric(self, total):
        self.total = total
        self.run(None, *self.rubric())

    @rule(id=students, filled=st.sampled_from([None, "7.77", "EX"]))
    def upload_and_export(self, id, filled):
        self.cells |= self.course.upload()
        if filled:
            self.cells[id] = filled
        self.run(None, *self.export())

    def expected(self, id):
        """None where midway must ask."""
        attempt, decided = self.counted[id], self.decided[id]
        if "score" in decided:
            return decided["score"].value if decided["score"][1:] == (attempt, self.total) else None
        if any(each.attempt != attempt for each in decided.values()):
            return None
        if "add" in decided and decided["add"].total != self.total:
            return None
        days = {"canvas": None if attempt.days else 0, "blackboard": attempt.days}.get(self.site, 0)
        days = decided["late_days"].value if "late_days" in decided else days
        auto = self.total if attempt.is_right else self.total - 18
        return None if days is None else auto * (1 - days / 10) + decided.get("add", [0])[0]

    def run(self, files, *arguments):
        rows = self.course(files, *arguments)
        questions, printed = self.course.questions(), self.course.printed
        assert len(rows) == len(STUDENTS)
        for id, name in STUDENTS.items():
            label = listed(name)
            (row,) = (row for row in rows.values() if row["student"] == label)
            if self.expected(id) is None:
                assert any(label in question for question in questions)
            else:
                assert float(row["score"]) == pytest.approx(self.expected(id))
            if row["score"]:
                assert added_up(row["how"]) == pytest.approx(float(row["score"]))
            self.check_upload(id, label, printed)
        assert self.course() == rows and self.course.changes() == []
        assert self.course.questions() == questions

    def check_upload(self, id, label, printed):
        cell, sent = self.exported[id], self.course.upload().get(id)
        assert sent != ""
        if cell and sent not in (None, cell):
            assert cell not in ("7.77", "EX") and f"{cell} to {sent}" in printed and label in printed


def test_any_term():
    with stand_in():
        Term.TestCase.settings = settings(max_examples=25, stateful_step_count=10)
        Term.TestCase().runTest()

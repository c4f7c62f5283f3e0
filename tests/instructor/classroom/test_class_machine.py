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
from support import sweep

STUDENTS = {"6": "Ann Lee", "4": "Bo Chen"}
COLUMNS = ["score", "add", "late_days", "quiz"]
LATE_KEYS = {"grace_minutes": 720, "max_days": 2, "best_attempt": "true", "by_site": "true"}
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
    @initialize(
        site=st.sampled_from(["canvas", "blackboard", "moodle", "folders"]),
        keys=st.sets(st.sampled_from(list(LATE_KEYS))),
        quiz=st.sampled_from([0, 0, 6]),
    )
    def begin(self, site, keys, quiz):
        self.keys, self.quiz = keys, quiz
        self.scratch = tempfile.TemporaryDirectory()
        self.course, self.site, self.total = Course(Path(self.scratch.name)), site, 50
        self.attempts = {id: Attempt(0, False, 0) for id in STUDENTS}  # the latest on the site
        self.counted = dict(self.attempts)  # the latest that midway was given
        self.given = {id: {attempt} for id, attempt in self.attempts.items()}
        self.downloads = [dict(self.attempts)]
        self.decided = {id: {} for id in STUDENTS}
        self.cells = dict.fromkeys(STUDENTS, "")
        self.run(self.files(self.attempts), *self.rubric(), *self.export())

    def teardown(self):
        if hasattr(self, "scratch"):
            self.scratch.cleanup()

    def rubric(self):
        late = PENALTY + "".join(f"{key} = {LATE_KEYS[key]}\n" for key in self.keys)
        return self.course.rubric(f"{late}[points.bfs]\npaths = {self.total - 46}\n[by_hand]\nquiz = {self.quiz}")

    def export(self):
        self.exported = dict(self.cells)
        rows = [f'"{listed(name)}",{id},{name.split()[0]}{id},{self.cells[id]}' for id, name in STUDENTS.items()]
        return self.course.gradebook("\n".join([f"Student,ID,SIS Login ID,{COLUMN}", "Points Possible,,,100", *rows]))

    def files(self, download):
        return {
            file_name(self.site, id, attempt): (FULL if attempt.is_right else PART) + b"#%d" % attempt.number
            for id, attempt in download.items()
        }

    @rule(id=students, is_right=st.booleans(), delay=st.sampled_from([0, 1, 3]), is_mislaid=st.booleans())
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
            self.given[id].add(attempt)
        self.run(self.files(download))

    @rule(id=students, column=st.sampled_from(COLUMNS), value=st.sampled_from([None, 1, 2]))
    def decide(self, id, column, value):
        decided = self.decided[id]
        if value is None or (column == "quiz" and not self.quiz):
            decided.pop(column, None)
        elif column not in decided or decided[column].value != value:
            decided[column] = Decided(value, self.counted[id], self.total)
        rows = [
            ",".join([name, *(str(self.decided[id].get(key, [""])[0]) for key in COLUMNS)])
            for id, name in STUDENTS.items()
        ]
        self.course.write("out/adjustments.csv", "\n".join([",".join(["student", *COLUMNS]), *rows]))
        self.run(None)

    @rule(total=st.sampled_from([50, 60]))
    def change_the_rubric(self, total):
        self.total = total
        self.run(None, *self.rubric())

    @rule(key=st.sampled_from(list(LATE_KEYS)))
    def change_the_late_rule(self, key):
        self.keys = self.keys ^ {key}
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
        tied = [each for column, each in decided.items() if column != "late_days" or "by_site" not in self.keys]
        if any(each.attempt != attempt for each in tied) or (self.quiz and "quiz" not in decided):
            return None
        if "add" in decided and decided["add"].total != self.total:
            return None
        earned = {
            each: self.earned(id, each) for each in (self.given[id] if "best_attempt" in self.keys else [attempt])
        }
        best = max((points for points in earned.values() if points is not None), default=-1)
        if any(points is None and self.auto(each) > best for each, points in earned.items()):
            return None
        return best + sum(decided[column].value for column in ("add", "quiz") if column in decided)

    def auto(self, attempt):
        return self.total if attempt.is_right else self.total - 18

    def earned(self, id, attempt):
        """None if the days are needed and not known."""
        if "by_site" in self.keys:
            return self.auto(attempt)
        timed = 0 if attempt.days == 1 and "grace_minutes" in self.keys else attempt.days  # it came at ten
        days = {"canvas": None if attempt.days else 0, "blackboard": timed}.get(self.site)
        if decided := self.decided[id].get("late_days"):
            if attempt == decided.attempt:
                days = decided.value
            elif days is not None:
                days = min(days, decided.value)
        if days is None:
            return None if self.site == "canvas" or decided else self.auto(attempt)
        return 0 if days > 2 and "max_days" in self.keys else self.auto(attempt) * (1 - days / 10)

    def run(self, files, *arguments):
        rows = self.course(files, *arguments)
        questions, printed = self.course.questions(), self.course.printed
        assert len(rows) == len(STUDENTS)
        for id, name in STUDENTS.items():
            label = listed(name)
            (row,) = (row for row in rows.values() if row["student"] == label)
            if self.expected(id) is None:
                is_left = not row["score"] and any("still to be given" in question for question in questions)
                assert is_left or any(label in question for question in questions)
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


@pytest.mark.parametrize("terms", [10, sweep(25)])
def test_any_term(terms):
    with stand_in():
        Term.TestCase.settings = settings(max_examples=terms, stateful_step_count=10)
        Term.TestCase().runTest()

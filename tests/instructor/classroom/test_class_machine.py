"""Whole terms in any order, against a model that is short enough to trust.

Two markers work on copies of the folder, students pair up, and somebody else edits the course site's cells.

1. Each mark is its owner's, or is in question.
2. The same decisions, hand-ins and rubric give the same marks, however many runs lay between them.
3. Giving a download, a sheet or a marker's log again changes nothing.
4. No upload changes a cell that somebody else set, unless a decision says to.
5. The steps that a student is shown add up to the mark in the gradebook.
"""

import re
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from classes import COLUMN, FULL, PART, PENALTY, Course, stand_in
from support import sweep

STUDENTS = {"6": "Ann Lee", "4": "Bo Chen"}
LATE_KEYS = {"grace_minutes": 720, "max_days": 2, "best_attempt": "true", "by_site": "true"}
students, fields = st.sampled_from(list(STUDENTS)), st.sampled_from(["score", "add", "late_days", "quiz"])
values = st.sampled_from(["none", 1, 2])
ACTS = ["decide", "type_into_a_sheet", "type_into_another_sheet", "decide_on_a_copy", "decide_on_a_copy_and_send"]


class Attempt(NamedTuple):
    number: int
    is_right: bool
    days: int


class Record(NamedTuple):
    number: int
    slot: tuple  # the student, the field, and for late_days the attempt
    value: object
    marker: str
    ground: tuple  # the attempts and the total that it was made on
    replaces: frozenset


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


def standing(records, slot):
    replaced = {number for each in records for number in each.replaces}
    return sorted(each for each in records if each.slot == slot and each.number not in replaced)


class Term(RuleBasedStateMachine):
    @initialize(
        site=st.sampled_from(["canvas", "blackboard", "moodle", "folders"]),
        keys=st.sets(st.sampled_from(list(LATE_KEYS))),
        quiz=st.sampled_from([0, 0, 6]),
        are_partners=st.booleans(),
    )
    def begin(self, site, keys, quiz, are_partners):
        self.site, self.keys, self.quiz, self.total = site, keys, quiz, 50
        self.scratch = tempfile.TemporaryDirectory()
        self.course, self.copy = Course(Path(self.scratch.name) / "main"), None
        self.attempts = {id: Attempt(0, id == "6", 0) for id in STUDENTS}  # the latest on the site
        self.counted = dict(self.attempts)  # the latest that midway was given
        self.given = {id: {attempt} for id, attempt in self.attempts.items()}
        self.downloads, self.sheets, self.logs = [dict(self.attempts)], [], []
        self.records, self.made, self.group = set(), 0, list(STUDENTS) if are_partners else []
        self.cells, self.written, self.replaceable = dict.fromkeys(STUDENTS, ""), {}, set()
        self.course(self.files(self.attempts), *self.rubric(), *self.export())
        self.upload()
        if are_partners:
            self.course.decide("6", "partner", "4")
        self.paired_on = dict(self.counted)
        self.run(None)

    def teardown(self):
        if hasattr(self, "scratch"):
            self.scratch.cleanup()

    def rubric(self):
        late = PENALTY + "".join(f"{key} = {LATE_KEYS[key]}\n" for key in self.keys)
        return self.course.rubric(f"{late}[points.bfs]\npaths = {self.total - 46}\n[by_hand]\nquiz = {self.quiz}")

    def export(self):
        rows = [f'"{listed(name)}",{id},{name.split()[0]}{id},{self.cells[id]}' for id, name in STUDENTS.items()]
        return self.course.gradebook("\n".join([f"Student,ID,SIS Login ID,{COLUMN}", "Points Possible,,,100", *rows]))

    def files(self, download):
        return {
            file_name(self.site, id, attempt): (FULL if attempt.is_right else PART) + f"#{id} {attempt.number}".encode()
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

    def ground(self, id, field, counted, total):
        return tuple(counted[each] for each in self.group or [id]), total if field != "quiz" else self.quiz

    def record(self, records, id, field, value, marker, counted, total):
        slot, self.made = (id, field, counted[id] if field == "late_days" else None), self.made + 1
        rivals = standing(records, slot)
        if marker.endswith(".csv"):
            rivals = [each for each in rivals if each.marker == marker or each.value == "none"]
        replaced = frozenset(each.number for each in rivals)
        records.add(Record(self.made, slot, value, marker, self.ground(id, field, counted, total), replaced))

    @rule(acts=st.lists(st.tuples(st.sampled_from(ACTS), values), min_size=1, max_size=6), id=students, field=fields)
    def work_on_one_field(self, acts, id, field):
        """Decisions collide only on one student's one field, so several acts in a row are about the same."""
        for act, value in acts if field != "quiz" or self.quiz else ():
            getattr(self, act)(id, field, value)

    def decide(self, id, field, value):
        self.course.decide(STUDENTS[id], field, value)
        self.record(self.records, id, field, value, "Tam", self.counted, self.total)
        self.run(None)

    def type_into_a_sheet(self, id, field, value, sheet="adjustments.csv"):
        if not any(each.slot[:2] == (id, field) and each.value == value for each in self.records):
            self.record(self.records, id, field, value, sheet, self.counted, self.total)
        self.sheets.append(f"student,{field}\n{STUDENTS[id]},{value}")
        self.course.write(f"out/{sheet}", self.sheets[-1])
        self.run(None)

    def type_into_another_sheet(self, id, field, value):
        self.type_into_a_sheet(id, field, value, "adjustments-vi.csv")

    def decide_on_a_copy(self, id, field, value):
        if self.copy is None:
            self.make_a_copy()
        records, counted, total = self.in_the_copy
        self.copy.decide(STUDENTS[id], field, value, marker="Uma")
        self.record(records, id, field, value, "Uma", counted, total)
        self.logs.append((self.copy.page("decisions/Uma.jsonl"), {each for each in records if each.marker == "Uma"}))

    def decide_on_a_copy_and_send(self, id, field, value):
        self.decide_on_a_copy(id, field, value)
        self.send(*self.logs[-1])

    def send(self, text, records):
        self.course.write("out/decisions/Uma.jsonl", text)
        self.records |= records
        self.run(None)

    @rule()
    def make_a_copy(self):
        self.copy = Course(Path(shutil.copytree(self.course.folder, tempfile.mkdtemp(dir=self.scratch.name) + "/c")))
        self.in_the_copy = set(self.records), dict(self.counted), self.total

    @rule(data=st.data(), name=st.sampled_from(["adjustments.csv", "adjustments - Copy.csv"]))
    def bring_back_older_files(self, data, name):
        if self.sheets:
            self.course.write(f"out/{name}", data.draw(st.sampled_from(self.sheets)))
        self.send(*data.draw(st.sampled_from(self.logs))) if self.logs else self.run(None)

    @rule(total=st.sampled_from([50, 60]), key=st.sampled_from([None, *LATE_KEYS]))
    def change_the_rubric(self, total, key):
        self.total, self.keys = total, self.keys ^ {key} - {None}
        self.run(None, *self.rubric())

    @rule(id=students, cell=st.sampled_from(["7.77", "EX", "0", "64", ""]))
    def edit_a_cell_on_the_site(self, id, cell):
        self.cells[id] = cell

    @rule(id=students)
    def choose_to_replace_a_cell(self, id):
        if self.cells[id]:
            self.course.decide(STUDENTS[id], "gradebook", f"replace {self.cells[id]}")
            self.replaceable.add((id, self.cells[id]))

    @rule(is_imported=st.sampled_from([True, True, False]))
    def export_and_upload(self, is_imported):
        self.course(None, *self.export())
        self.upload(is_imported)
        self.run(None, "--gradebook", self.course.folder / "export.csv")

    def upload(self, is_imported=True):
        sent, rows = self.course.upload(), self.rows()
        for id, cell in self.cells.items():
            expected = self.expected(id) if hasattr(self, "paired_on") else None
            is_free = cell in ("", self.written.get(id)) or (id, cell) in self.replaceable
            if id in sent:
                assert is_free and sent[id] != cell
                assert float(sent[id]) == pytest.approx(
                    added_up(rows[id]["how"]) * 100 / (self.total + self.quiz), abs=0.01
                )
                self.replaceable.discard((id, cell) if cell != self.written.get(id) else None)
            elif expected is not None and cell != f"{round(expected * 100 / (self.total + self.quiz), 2):g}":
                assert self.is_asked(id)
        self.written |= sent
        self.cells |= sent if is_imported else {}

    def in_force(self, id, field, attempt=None):
        """Raises LookupError if markers disagree."""
        rivals = standing(self.records, (id, field, attempt))
        if len({each.value for each in rivals}) > 1:
            raise LookupError
        return rivals[-1] if rivals and rivals[-1].value != "none" else None

    def expected(self, id):
        """None where midway must ask."""
        try:
            score = self.in_force(id, "score")
            points = [score] if score else [self.in_force(id, field) for field in ("add", "quiz")]
            work = [0] if score else [self.work(each) for each in self.group or [id]]
        except LookupError:
            return None
        if any(each and each.ground != self.ground(id, each.slot[1], self.counted, self.total) for each in points):
            return None
        if not score and (
            None in work or (self.quiz and not points[1]) or (self.group and self.paired_on != self.counted)
        ):
            return None
        return max(work) + sum(each.value for each in points if each)

    def work(self, id):
        days = {each: record.value for each in self.given[id] if (record := self.in_force(id, "late_days", each))}
        attempts = self.given[id] if "best_attempt" in self.keys else [self.counted[id]]
        earned = {each: self.earned(each, days) for each in attempts}
        best = max((points for points in earned.values() if points is not None), default=-1)
        return None if any(points is None and self.auto(each) > best for each, points in earned.items()) else best

    def auto(self, attempt):
        return self.total if attempt.is_right else self.total - 18

    def earned(self, attempt, decided):
        """None if the days are needed and not known."""
        if "by_site" in self.keys:
            return self.auto(attempt)
        timed = 0 if attempt.days == 1 and "grace_minutes" in self.keys else attempt.days  # it came at ten
        days = {"canvas": None if attempt.days else 0, "blackboard": timed}.get(self.site)
        later = [value for each, value in decided.items() if each > attempt]
        if attempt in decided:
            days = decided[attempt]
        elif decided:
            days = min(days, *later) if later and days is not None else None
        if days is None:
            return None if self.site == "canvas" or decided else self.auto(attempt)
        return 0 if days > 2 and "max_days" in self.keys else self.auto(attempt) * (1 - days / 10)

    def rows(self):
        by_name = {row["student"]: row for row in self.course.rows().values()}
        assert len(by_name) == len(STUDENTS)
        return {id: by_name[listed(name)] for id, name in STUDENTS.items()}

    def is_asked(self, id):
        names = [listed(STUDENTS[each]) for each in self.group or [id]]
        return any(name in question for name in names for question in self.course.questions())

    def run(self, files, *arguments):
        before = self.course(files, *arguments)
        questions = self.course.questions()
        for id, row in self.rows().items():
            if self.expected(id) is None:
                assert self.is_asked(id)
            else:
                assert float(row["score"]) == pytest.approx(self.expected(id))
            if row["score"]:
                assert added_up(row["how"]) == pytest.approx(float(row["score"]))
        assert self.course() == before and self.course.changes() == [] and self.course.questions() == questions
        assert not (self.course.out / "gradebook.csv").exists()


@pytest.mark.parametrize("terms", [10, sweep(120)])
def test_any_term(terms):
    with stand_in():
        Term.TestCase.settings = settings(max_examples=terms, stateful_step_count=15, phases=[Phase.generate])
        Term.TestCase().runTest()

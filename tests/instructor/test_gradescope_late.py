"""The late rule in Gradescope's autograder, and a class that reads Gradescope's export."""

import json
import re
from html import unescape

import cattrs
import pytest
import yaml

from classes import COLUMN, FULL, PART, PENALTY, stand_in_judge
from midway.assignments import load_assignment
from midway.base.errors import BusyMachine
from midway.grading.feedback.record import Grade
from midway.grading.feedback.results import illustrated
from midway.instructor.gradescope import autograder

DUE = "2026-10-05T23:59:00.000000-04:00"
ANN = {":name": "Ann Lee", ":sid": "007", ":email": "ann@example.edu"}
BO = {":name": "Bobby Chen", ":sid": "008", ":email": "bo@example.edu"}
CY = {":name": "Cy Díaz", ":email": "cy@example.edu"}


class Account:
    """Ann's submissions, each run through the autograder with the stand-in's grades."""

    def __init__(self, course, monkeypatch, keys):
        self.course, self.submissions, self.error = course, [], None
        self.rubric = course.rubric(PENALTY + keys)
        assignment = load_assignment(self.rubric[1])
        judge = stand_in_judge(assignment, 1, "none")
        monkeypatch.setattr(autograder, "course_assignment", lambda: assignment)
        monkeypatch.setattr(autograder, "build_suite", lambda *_: None)
        monkeypatch.setattr(
            autograder, "grade_source", lambda source, *_: self.trouble() or cattrs.structure(judge(source), Grade)
        )
        course.write("source/seed.txt", "1")

    def trouble(self):
        if self.error:
            raise self.error

    def submit(self, code, time, own_due=None, error=None):
        """As Gradescope documents it, only the latest earlier submission has its results."""
        self.error = error
        self.code, time = code, f"2026-10-{time}.123456-04:00"
        users = [{"name": "Bo Chen"}, {"name": "Ann Lee", "assignment": {"due_date": own_due or DUE}}]
        metadata = {"created_at": time, "assignment": {"due_date": DUE}, "users": users}
        older = [{key: each[key] for key in ("submission_time", "score")} for each in self.submissions[:-1]]
        earlier = older + self.submissions[-1:]
        self.course.write("submission_metadata.json", json.dumps(metadata | {"previous_submissions": earlier}))
        self.course.write("submission/bidirectional.py", code.decode())
        results = autograded(self.course.folder)
        self.submissions.append({"submission_time": time, "results": results, "score": results.get("score", 0)})
        return results

    def mark_in_a_class(self):
        time, results, score = self.submissions[-1].values()
        entry = {":submitters": [ANN], ":created_at": time, ":score": score, ":results": results}
        return float(self.course(export({1: (entry, self.code)}), *self.rubric)["ann@example.edu"]["score"])


def autograded(folder):
    autograder.main(folder)
    return json.loads((folder / "results/results.json").read_text())


def export(submissions):
    metadata = "...\n".join(yaml.safe_dump({f"submission_{id}": entry}) for id, (entry, _) in submissions.items())
    files = {f"submission_{id}/bidirectional.py": code for id, (_, code) in submissions.items()}
    return {f"export/{name}": each for name, each in (files | {"submission_metadata.yml": metadata.encode()}).items()}


@pytest.mark.parametrize(
    ("keys", "submissions", "score"),
    [
        ("", [(FULL, "05T23:59:41")], 50),
        ("", [(FULL, "06T00:00:00")], 45),
        ("grace_minutes = 15", [(FULL, "06T00:14:00")], 50),
        ("max_days = 2", [(FULL, "08T00:00:00")], 0),
        ("by_site = true", [(FULL, "08T00:00:00")], 50),
        ("", [(FULL, "08T12:00:00", "2026-10-08T03:59:00Z")], 45),
        ("", [(FULL, "04T12:00:00"), (PART, "05T12:00:00"), (FULL, "09T12:00:00")], 50),
        ("", [(FULL, "04T12:00:00"), (FULL + b"\r\n", "09T12:00:00")], 50),
        ("", [(FULL, "04T12:00:00"), (FULL, "06T12:00:00"), (FULL, "07T12:00:00"), (FULL, "07T13:00:00")], 50),
        ("", [(FULL, "05T12:00:00", None, BusyMachine()), (FULL, "07T12:00:00")], 50),
        ("", [(FULL, "04T12:00:00"), (PART, "06T12:00:00", None, RuntimeError()), (FULL, "07T12:00:00")], 50),
        ("", [(PART, "05T12:00:00", None, BusyMachine()), (FULL, "07T12:00:00")], 40),
        ("best_attempt = true", [(FULL, "06T12:00:00"), (PART, "07T12:00:00"), (PART, "08T12:00:00")], 45),
        ("", [(PART, "04T12:00:00"), (FULL, "10T12:00:00")], 25),
        ("best_attempt = true", [(PART, "04T12:00:00"), (FULL, "10T12:00:00")], 32),
        ("best_attempt = true", [(FULL, "07T12:00:00"), (PART, "08T12:00:00", "2026-10-09T00:00:00-04:00")], 50),
    ],
)
def test_the_autograder_and_a_class_agree(course, monkeypatch, keys, submissions, score):
    account = Account(course, monkeypatch, keys)
    *_, results = [account.submit(*each) for each in submissions]
    assert results["score"] == score == account.mark_in_a_class() and not course.questions()
    is_plain_sum = score == sum(test["score"] for test in results["tests"])
    assert is_plain_sum or f"The score that counts is {score}." in results["output"]


def test_a_failed_result_has_no_score_and_a_class_still_knows_when_its_code_first_came(course, monkeypatch):
    account = Account(course, monkeypatch, "")
    account.submit(FULL, "04T12:00:00")
    results = account.submit(FULL, "07T12:00:00", error=BusyMachine())
    assert "score" not in results and "too busy" in results["output"] and account.mark_in_a_class() == 50


def test_the_history_outlives_an_autograder_that_is_killed(course, monkeypatch):
    account = Account(course, monkeypatch, "")
    with pytest.raises(KeyboardInterrupt):
        account.submit(FULL, "05T12:00:00", error=KeyboardInterrupt())
    results = json.loads((course.folder / "results/results.json").read_text())
    account.submissions.append({"submission_time": "2026-10-05T12:00:00.123456-04:00", "results": results, "score": 0})
    assert account.submit(FULL, "07T12:00:00")["score"] == 50


def test_a_note_from_before_the_history_keeps_the_first_time(course, monkeypatch):
    account = Account(course, monkeypatch, "")
    account.submit(FULL, "06T12:00:00")
    del account.submit(FULL, "07T12:00:00")["extra_data"]["midway"]["attempts"]
    assert [account.submit(FULL, f"0{day}T12:00:00")["score"] for day in (8, 9)] == [45, 45]


def test_a_student_is_told_when_an_earlier_time_counts(course, monkeypatch):
    account = Account(course, monkeypatch, "")
    sent = [(FULL, "04T12:00:00"), (FULL, "05T12:00:00"), (FULL, "07T12:00:00"), (PART, "07T13:00:00")]
    told = ["the time of that one counts" in account.submit(*each)["output"] for each in sent]
    assert told == [False, False, True, False]


def test_a_student_is_told_if_gradescope_kept_no_record(course, monkeypatch):
    account = Account(course, monkeypatch, "")
    account.submissions.append({"submission_time": "2026-10-05T12:00:00-04:00", "score": None, "results": None})
    assert "no record of the code in 1 earlier submission" in account.submit(FULL, "07T12:00:00")["output"]


def test_an_earlier_score_from_another_autograder_can_be_the_best(course, monkeypatch):
    account = Account(course, monkeypatch, "best_attempt = true")
    account.submissions.append({"submission_time": "2026-10-06T12:00:00-04:00", "score": "50.0", "results": {}})
    assert account.submit(PART, "07T12:00:00")["score"] == 45 == account.mark_in_a_class()


def test_work_that_is_on_time_in_every_zone_needs_no_offset(course):
    files = export({
        1: ({":submitters": [ANN], ":created_at": "2026-10-05 09:59:00 Z"}, FULL),
        2: ({":submitters": [CY], ":created_at": "2026-10-05 10:00:00 Z"}, FULL),
    })  # fmt: skip
    course(files, *course.rubric(PENALTY), *course.canvas())
    assert course.upload() == {"6": "50"} and "needs its offset" in course.question()


def test_days_by_hand_cannot_reach_an_attempt_that_the_export_lacks(course, monkeypatch):
    account = Account(course, monkeypatch, "best_attempt = true")
    account.submit(FULL, "07T12:00:00")
    account.submit(PART, "08T12:00:00")
    course.adjust("ann,,,0")
    assert account.mark_in_a_class() == 40 and "Grant the extension on the site" in course.question()


@pytest.mark.parametrize(("number", "upload"), [("300013", {}), ("7", {"6": "50"}), ("", {"6": "50"})])
def test_a_name_fits_only_if_the_student_numbers_do_not_differ(course, number, upload):
    book = course.gradebook(f"Student,ID,SIS User ID,SIS Login ID,Bidirectional search (12)\nAnn Lee,6,{number},al9,")
    course(export({1: ({":submitters": [ANN], ":created_at": "2026-10-01 09:00:00 Z"}, FULL)}), *book)
    assert course.upload() == upload and bool(course.questions()) != bool(upload)


def test_a_member_who_is_moved_to_another_group_leaves_its_work_behind(course):
    def groups(first, second):
        time = {":created_at": "2026-10-01 09:00:00 Z"}
        return export({1: (time | {":submitters": first}, FULL), 2: (time | {":submitters": second}, PART)})

    course(groups([ANN, BO], [CY]), *course.rubric("[late]\nbest_attempt = true"), *course.canvas())
    assert course.upload() == {"6": "50", "4": "50", "5": "32"}
    course(groups([ANN], [CY, BO]))
    assert course.upload() == {"6": "50", "4": "32", "5": "32"} and "taken out of a group" in course.printed


def test_a_partner_who_joins_an_earlier_submission_is_asked_about(course):
    early, late = ({":created_at": f"2026-10-0{day} 09:00:00 Z"} for day in (1, 2))
    course(export({1: (early | {":submitters": [ANN]}, FULL), 2: (late | {":submitters": [BO]}, PART)}))
    course(export({1: (early | {":submitters": [ANN, BO]}, FULL)}))
    assert course.answer("for the older one")["bo@example.edu"]["score"] == "50" and not course.questions()


def test_an_extension_that_is_granted_between_two_exports(course, monkeypatch):
    account = Account(course, monkeypatch, "")
    assert account.submit(FULL, "07T12:00:00")["score"] == 40 == account.mark_in_a_class()
    account.submit(FULL, "07T12:00:00", "2026-10-09T00:00:00-04:00")
    assert account.mark_in_a_class() == 50 and "graded, extension" in course.page("index.html")


def test_without_times_or_with_points_by_hand_the_output_says_so(course, monkeypatch):
    Account(course, monkeypatch, "[by_hand]\nquiz = 6")
    course.write("submission/bidirectional.py", FULL.decode())
    results = autograded(course.folder)
    assert results["score"] == 50 and "no late penalty" in results["output"]
    assert "Score: 50/50\nThe assignment has 56 points. The rest are given by hand: quiz 6." in results["output"]


def test_feedback_is_whole_without_its_picture():
    html = illustrated("S -1-> G <b>", "<svg></svg>")
    assert unescape(re.sub("<[^>]*>", "", html)) == "S -1-> G <b>" and 'alt=""' in html


def test_an_export_with_a_pair_and_times_in_utc(course):
    files = export({
        1: ({":submitters": [ANN, BO], ":created_at": "2026-10-06 03:00:00.123456000 Z"}, FULL),
        2: ({":submitters": [CY], ":created_at": "2026-10-06 04:00:00.123456000 Z"}, FULL),
    })  # fmt: skip
    course(files, *course.rubric(PENALTY), *course.canvas())
    assert course.upload() == {} and all("needs its offset" in each for each in course.questions())
    course.adjust("ann,,1")
    course(None, *course.rubric(PENALTY.replace("2026-10-05", '"2026-10-05 23:59 -04:00"')))
    assert course.upload() == {"6": "51", "4": "50", "5": "45"} and not course.questions()


@pytest.mark.parametrize("text", ["a: [", "- 1", "submission_1: {}", "[" * 200_000], ids=len)
def test_metadata_that_cannot_be_read_is_named(course, text):
    files = {"submission_1/bidirectional.py": FULL, "submission_metadata.yml": text.encode()}
    assert "submission_metadata.yml does not give" in course.refused(files)


@pytest.mark.parametrize(("answer", "score"), [("to take the site's", "35"), ("to keep midway's", "32")])
def test_a_regrade_on_gradescope_is_a_question(course, answer, score):
    entry = {":submitters": [ANN], ":created_at": "2026-10-01 09:00:00 Z", ":results": {"score": 32}}
    course(export({1: (entry | {":score": 32}, PART)}))
    assert not course.questions()
    course(export({1: (entry | {":score": 35}, PART)}))
    assert "shows a score of 35" in course.question()
    assert course.answer(answer)["ann@example.edu"]["score"] == score and not course.questions()


def test_an_answer_on_gradescopes_score_names_what_it_replaces_and_is_not_about_a_cell(course):
    entry = {":submitters": [ANN], ":created_at": "2026-10-01 09:00:00 Z", ":results": {"score": 32}, ":score": 35}
    course(export({1: (entry, PART)}))
    course.decide("ann@example.edu", "add", 1)
    assert "to take the site's, in place of add 1" in course.printed
    course.answer("to keep midway's")
    course(None, *course.gradebook(f"Student,ID,SIS Login ID,{COLUMN}\nAnn Lee,6,ann@example.edu,35\n"))
    assert "holds 35" in course.question() and not (course.out / "gradebook.csv").exists()


def test_metadata_past_the_limit_is_told_its_size(course, monkeypatch):
    monkeypatch.setattr("midway.instructor.classroom.sites.gradescope.MAX_BYTES", 10)
    message = course.refused(export({1: ({":submitters": [ANN], ":created_at": "2026-10-01"}, FULL)}))
    assert message.startswith("submission_metadata.yml is larger than the limit")

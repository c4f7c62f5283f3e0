"""The keys of [late] in a class."""

import pytest

from classes import ENTRY, FULL, PART, PENALTY, THE_DAYS, scores

BEST = f"{PENALTY}best_attempt = true\n"
EXTENDED = " - Extension granted until: 9 October 2026"
ANN = "Ann Lee_1_assignsubmission_file/bidirectional.py"


def attempt(day, file="bidirectional.py"):
    """The work is due at the end of day 5."""
    return f"HW_ann_attempt_2026-10-{day:02}-10-00-00_{file}"


def worksheet(course, status, day=6):
    header = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
    return course.gradebook(f"{header}Participant 1,Ann Lee,Submitted for grading{status},,50,{day} October 2026")


@pytest.mark.parametrize(
    ("keys", "delay", "score"),
    [
        ("", "41 secs", "45"),
        ("grace_minutes = 5", "41 secs", "50"),
        ("grace_minutes = 5", "5 mins 1 sec", "45"),
        ("grace_minutes = 1440", "1 day", "40"),
        ("max_days = 1", "23 hours 59 mins", "45"),
        ("max_days = 1", "1 day", "0"),
        ("by_site = true", "3 days 2 hours", "50"),
    ],
)
def test_moodles_lateness_under_each_key(course, keys, delay, score):
    course({ANN: FULL}, *worksheet(course, f" - {delay} late"))
    assert scores(course(None, *course.rubric(PENALTY + keys))) == {"1": score} and "0 files to grade" in course.printed


def test_canvas_is_offered_by_site_and_then_asks_nothing(course):
    course({"leeann_LATE_6_900_bidirectional.py": FULL}, *course.rubric(PENALTY))
    assert "by_site = true" in course.question()
    row = course(None, *course.rubric(f"{PENALTY}by_site = true"))["6"]
    assert (row["score"], row["late"], course.questions()) == ("50", "yes", [])
    assert course.changes() == ["leeann (6): from no mark to 50; the rubric."]


def test_better_code_that_comes_late_costs_nothing(course):
    assert scores(course({attempt(1): PART, attempt(10): FULL}, *course.rubric(PENALTY))) == {"ann": "25"}
    row = course(None, *course.rubric(BEST))["ann"]
    assert (row["score"], row["late"]) == ("32", "no") and "an earlier hand-in counts" in row["note"]
    assert course.changes() == ["ann: from 25 to 32; the rubric."]
    assert scores(course({attempt(7): FULL})) == {"ann": "40"}  # the same code, with its first time


def test_the_best_entry_counts_too(course):
    files = {attempt(1): FULL, attempt(6, "challenge.py"): ENTRY, attempt(9, "challenge.py"): ENTRY + b"#"}
    assert scores(course(files, *course.rubric(f"{BEST}[challenge]\nvalid = 10"))) == {"ann": "59"}


def test_days_are_asked_for_only_if_the_attempt_could_be_the_best(course):
    course({"leeann_6_900_bidirectional.py": PART}, *course.rubric(BEST))
    assert scores(course({"leeann_LATE_6_910_bidirectional.py": PART + b"#"})) == {"6": "32"} and not course.questions()
    assert scores(course({"leeann_LATE_6_920_bidirectional.py": FULL})) == {"6": "32"} and course.question()
    assert scores(course.answer(THE_DAYS, DAYS=2)) == {"6": "40"} and not course.questions()


def test_days_for_an_earlier_attempt_do_not_go_to_the_latest(course):
    course({ANN: FULL}, *course.rubric(BEST))
    assert scores(course({ANN: PART}, *worksheet(course, " - 2 days 1 hour late"))) == {"1": "days late unknown"}
    assert scores(course.answer(THE_DAYS, DAYS=1)) == {"1": "45"} and not course.questions()


def test_days_for_a_late_push_say_nothing_of_the_earlier_work(course):
    course({"ann/bidirectional.py": PART}, *course.rubric(BEST))
    course({"ann/bidirectional.py": FULL})
    course.adjust("ann,,,7")
    assert scores(course()) == {"ann": "days late unknown"} and "hand-in 1" in course.question()
    assert scores(course.answer(THE_DAYS, DAYS=0)) == {"ann": "32"} and "changes nothing" not in course.printed
    assert scores(course.decide("ann", "late_days", 1, "--hand-in", 1)) == {"ann": "28.8"}
    assert course.changes() == ["ann: from 32 to 28.8; the decision late_days 1 (Tam)."]
    course.adjust("ann,,,7", "ann,,,1 for 3")
    assert "has no hand-in 3" in course.refused()


def test_a_chosen_file_is_not_charged_the_days_of_the_one_that_replaced_it(course):
    course({"ann/a.py": PART}, *course.rubric(PENALTY))
    course({"ann/b.py": FULL})
    course.adjust("ann,,,7")
    assert scores(course()) == {"ann": "15"}
    course.adjust("ann,,,7", "ann,,,,,a.py")
    assert scores(course()) == {"ann": "days late unknown"}
    assert scores(course.answer(THE_DAYS, DAYS=1)) == {"ann": "28.8"} and not course.questions()


def test_more_days_never_raise_a_mark(course):
    course({"ann/bidirectional.py": FULL}, *course.rubric(BEST))
    course.adjust("ann,,,2")
    assert scores(course()) == scores(course({"ann/bidirectional.py": PART})) == {"ann": "40"}
    course.adjust("ann,,,4")
    assert scores(course()) == {"ann": "40"}  # the first hand-in keeps its own days


@pytest.mark.parametrize(("code_days", "score"), [(0, "57"), (2, "47")])
def test_in_plain_folders_the_code_and_a_later_entry_each_have_their_own_days(course, code_days, score):
    course({"ann/bidirectional.py": FULL}, *course.rubric(f"{PENALTY}[challenge]\nvalid = 10"))
    course.adjust("ann,,,2" if code_days else "")
    course()
    course({"ann/bidirectional.py": FULL, "ann/challenge.py": ENTRY})
    if not code_days:
        course.adjust("ann,,,3")
        course()
    assert scores(course.answer(THE_DAYS, DAYS=3 if code_days else 0)) == {"ann": score} and not course.questions()


@pytest.mark.parametrize(
    ("status", "score"), [("", "50"), (EXTENDED, "50"), (f" - 2 hours late{EXTENDED}", "days late unknown")]
)
def test_an_extension_on_moodle_reaches_the_earlier_attempt(course, status, score):
    assert scores(course({ANN: FULL}, *course.rubric(BEST), *worksheet(course, " - 1 day 3 hours late"))) == {"1": "40"}
    assert scores(course({ANN: PART}, *worksheet(course, status, 9))) == {"1": score}


@pytest.mark.parametrize(("answer", "score"), [("to let it stand", "40"), ("to withdraw it", "50")])
def test_days_are_questioned_when_the_due_date_has_moved(course, answer, score):
    course({"leeann_LATE_6_900_bidirectional.py": FULL}, *course.rubric(BEST))
    assert scores(course.answer(THE_DAYS, DAYS=2)) == {"6": "40"}
    assert scores(course({"leeann_6_900_bidirectional.py": FULL})) == {"6": "40"} and "on time" in course.question()
    assert scores(course.answer(answer)) == {"6": score} and not course.questions()


def test_a_due_time_with_slashes_that_can_mean_only_one_day(course):
    assert scores(course({attempt(6): FULL}, *course.rubric(PENALTY.replace("2026-10-05", '"2026/10/05 23:59"')))) == {
        "ann": "45"
    }


@pytest.mark.parametrize("rule", [PENALTY, BEST])
def test_excusing_the_first_hand_in_does_not_excuse_the_second(course, rule):
    course({"leeann_LATE_6_900_bidirectional.py": PART}, *course.rubric(rule))
    course.adjust("6,,,1")
    course()
    course({"leeann_LATE_6_910_bidirectional.py": FULL})
    assert scores(course.answer(THE_DAYS, DAYS=3)) == {"6": "35"} and not course.questions()
    assert scores(course({"leeann_LATE_6_920_bidirectional.py": FULL + b"#"})) == {"6": "35"} and course.question()
    course.answer(THE_DAYS, DAYS=4)
    before = scores(course())
    assert scores(course.decide(6, "late_days", 0, "--hand-in", 1)) == before


def test_confirming_points_leaves_an_extension_with_its_hand_in(course):
    course.adjust("1,,2,0")
    assert scores(course({ANN: FULL}, *course.rubric(BEST), *worksheet(course, " - 1 day 3 hours late"))) == {"1": "52"}
    course({ANN: PART}, *worksheet(course, " - 3 days 3 hours late", 9))
    assert scores(course.answer("to let it stand")) == {"1": "52"} and not course.questions()


def test_an_answer_stays_with_its_hand_in_when_another_has_come_since(course):
    course({"leeann_LATE_6_900_bidirectional.py": PART}, *course.rubric(PENALTY))
    asked = course.printed
    course({"leeann_LATE_6_910_bidirectional.py": FULL})
    course.printed = asked
    assert scores(course.answer(THE_DAYS, DAYS=1)) == {"6": "28.8"} and "hand-in 2" in course.question()


def test_days_settle_the_question_when_earlier_code_comes_again(course):
    course({"leeann_LATE_6_900_bidirectional.py": PART}, *course.rubric(PENALTY))
    course({"leeann_LATE_6_910_bidirectional.py": FULL})
    course.adjust("6,,,2")
    course()
    course({"leeann_LATE_6_920_bidirectional.py": PART})
    assert scores(course.answer(THE_DAYS, DAYS=1)) == {"6": "28.8"} and not course.questions()


def test_days_that_are_written_over_do_not_redate_the_earlier_attempt(course):
    course({"leeann_LATE_6_900_bidirectional.py": PART}, *course.rubric(f"{BEST}max_days = 3"), *course.canvas())
    assert scores(course.answer(THE_DAYS, DAYS=1)) == {"6": "28.8"}
    course({"leeann_LATE_6_910_bidirectional.py": FULL}, *course.canvas("28.80"))
    course.adjust("6,,,4")
    assert scores(course()) == {"6": "28.8"} and not course.questions()


def test_each_late_attempt_that_could_be_the_best_has_its_own_question(course):
    course({"leeann_6_900_bidirectional.py": PART}, *course.rubric(f"{BEST}max_days = 3"))
    course({"leeann_LATE_6_910_bidirectional.py": FULL})
    course({"leeann_LATE_6_920_bidirectional.py": FULL + b"#"})
    assert "hand-in 3" in course.question()
    assert scores(course.answer(THE_DAYS, DAYS=4)) == {"6": "32"} and "hand-in 2" in course.question()
    assert scores(course.answer(THE_DAYS, DAYS=1)) == {"6": "45"} and not course.questions()


def test_the_index_tells_of_extensions_and_of_what_it_does_not_know(course):
    course({ANN: FULL}, *course.rubric(PENALTY))
    assert "handed in late" not in course.page("index.html") and "not known whether" in course.page("index.html")
    course(None, *worksheet(course, " - Extension granted until: 9 October 2026"))
    assert "graded, extension" in course.page("index.html") and "0 handed in late" in course.page("index.html")
    course.adjust("1,,,0")
    assert "extension" not in course()["1"]["how"]


def test_other_line_ends_do_not_make_other_code(course):
    course({attempt(1): FULL + b"\n#\n"}, *course.rubric(PENALTY))
    assert scores(course({attempt(9): FULL.replace(b"\n", b"\r\n") + b"\r\n#"})) == {"ann": "50"}


def test_work_past_a_limit_that_the_site_must_apply_is_listed(course):
    rows = course({attempt(9): FULL}, *course.rubric(f"{PENALTY}by_site = true\nmax_days = 2"))
    assert scores(rows) == {"ann": "50"} and "Check there the marks of: ann." in course.printed

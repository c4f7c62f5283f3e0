"""The rubric's late rule and its points by hand."""

import pytest

from midway.assignments import load_assignment
from midway.base.errors import InputError
from midway.course.late import by_hand_sentence, late_sentences


@pytest.fixture
def rubric(tmp_path):
    def read(text):
        (tmp_path / "rubric.toml").write_text(text, encoding="utf-8")
        return load_assignment(tmp_path / "rubric.toml").rubric

    return read


def test_points_by_hand_count_in_the_total(rubric):
    read = rubric('[by_hand]\n"Code style" = 4\nreadme = 5.5\nquiz = 0')
    assert (read.by_hand, read.auto_total, read.total) == ({"code_style": 4, "readme": 5.5}, 50, 59.5)
    assert "lateness does not cut them" in by_hand_sentence(read.late)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[by_hand]\nScore = 4", "name of a column"),
        ("[by_hand]\nlate-days = 4", "name of a column"),
        ("[by_hand]\nquiz = 4\nQuiz = 2", "given twice"),
        ("[by_hand]\nquiz = -1", "by_hand.quiz must be a number"),
        ('[by_hand]\n"=A1" = 1', "short name"),
        ("by_hand = 4", "must be a table"),
        ("[late]\nmax_days = 1.5", "whole number"),
        ("[late]\ngrace_minutes = inf", "whole number"),
        ('[late]\nby_site = "no"', "true or false"),
    ],
)
def test_a_wrong_key_or_value_is_named(rubric, text, cause):
    with pytest.raises(InputError, match=cause):
        rubric(text)


@pytest.mark.parametrize(
    ("keys", "minutes", "points", "words"),
    [
        ("percent_per_day = 10", 1, 45, "loses 10% of the autograder's score"),
        ("percent_per_day = 10\ngrace_minutes = 15", 15, 50, "up to 15 minutes late is on time"),
        ("percent_per_day = 10\ngrace_minutes = 15", 1441, 40, "counted from the due time"),
        ("percent_per_day = 10\nmax_days = 2", 2880, 40, "latest hand-in counts"),
        ("percent_per_day = 10\nmax_days = 2", 2881, 0, "more than 2 days late gets no points from the autograder"),
        ("max_days = 0", 1, 0, "Late work gets no points from the autograder"),
        ("max_days = 1\nbest_attempt = true", 60, 50, "best score after its late penalty"),
        ("percent_per_day = 10\nmax_days = 1\nby_site = true", 9999, 50, "The course site takes"),
    ],
)
def test_the_late_rule_does_what_it_says(rubric, keys, minutes, points, words):
    rule = rubric(f"[late]\n{keys}").late
    assert rule.after_penalty(50, rule.days(minutes))[0] == points and words in " ".join(late_sentences(rule))


def test_there_is_no_late_rule_by_default(rubric):
    assert late_sentences(rubric("[late]\nmax_days = inf").late) == [] and not rubric("").late.deducts

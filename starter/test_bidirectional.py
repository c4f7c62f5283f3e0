"""Your own check: the grader's cases and judge, one test for each rubric item. Run `pytest`."""

from midway.student.guide.checks import item_test

test_item = item_test("bidirectional")

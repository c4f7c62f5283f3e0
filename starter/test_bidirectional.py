"""Your own check: the grader's cases and judge, one test for each rubric item. Run `pytest`."""

from midway.guide.checks import item_test

test_item = item_test("bidirectional")

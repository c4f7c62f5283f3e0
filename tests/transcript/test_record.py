"""The record of a student's lines is true, changes nothing, is bounded, and is safe to read whatever it holds."""

import io
import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from midway.assignments import load_assignment
from midway.grading.feedback.advice import Showing
from midway.grading.feedback.own_code import own_code
from midway.guest.recorder import MAX_LINES, MAX_TURNS, Entry, Recorder
from midway.guest.submission import Submission
from midway.guest.variables import MAX_TEXT, text_of
from midway.judging.faults import Fault
from midway.judging.referee import Note, run_case
from midway.pictures.player import code_data
from midway.pictures.trace import CodeTracer, ending_lines
from midway.sandbox.in_process.local import LocalRunner
from midway.transcript.remarks import remark
from midway.transcript.steps import STEP_KINDS, Place, Transcript
from midway.transcript.story import Story
from stages import FINISHED
from support import SUBMISSIONS, samples

GRAPH = "graph_S-A-2_A-B-2_B-G-2_S-G-9_S-B-5"
SHAPES = [(name, path) for name in ("bidirectional", "oneway") for path in samples(name) if path.parent.name == "right"]


@cache
def case(name, style, spec):
    return load_assignment(name=name).rulebook.case(style, spec)


def searched(source, on, watch):
    with LocalRunner(Submission(source, "mine.py", "search"), 200) as runner:
        return run_case(runner, on, watch=watch)


def story_of(source):
    """The story of a call of `f`, and what it returned."""
    transcript, function = Transcript(), Submission(source.encode(), "mine.py", "f").load(with_hooks=True)
    with Recorder("mine.py", transcript.add):
        result = function()
    return Story(transcript, source.encode()), result


def remarks(story):
    return [(step.line, remark(story, at)) for at, step in enumerate(story.steps) if remark(story, at)]


@pytest.mark.sweep
@pytest.mark.parametrize(("name", "path"), SHAPES, ids=lambda value: getattr(value, "stem", value))
def test_code_of_any_shape_does_the_same_on_record(name, path):
    for style in load_assignment(name=name).categories:
        plain, recorded = (searched(path.read_bytes(), case(name, style, GRAPH), watch) for watch in ("", "code"))
        assert (recorded.path, recorded.expansions) == (plain.path, plain.expansions) and plain.transcript is None
        showing = Showing(case(name, style, GRAPH), recorded, Fault("early", ""))
        table, lines = own_code(showing, path.read_bytes())
        assert any(" expand " in row for row in table) and sum(" >" in line[:16] for line in lines[1:]) == 1
        assert max(map(len, table + lines)) <= 88


def test_each_side_of_a_comparison_is_worked_out_once_and_only_if_python_would():
    source = """
def f():
    calls = []
    def side(n):
        calls.append(n)
        return n
    if side(1) < side(2) < side(0) < side(9) or not side(3):
        return None
    return calls
"""
    story, result = story_of(source)
    assert result == [1, 2, 0, 3]
    assert (7, "false: side(1) is 1, side(2) is 2, side(0) is 0, side(3) is 3") in remarks(story)


def test_a_change_is_put_down_to_the_line_that_made_it():
    source = """
class Best:
    total = 9
    def note(self, total):
        self.total = total

def totals():
    for each in (4, 3):
        yield each

def f():
    '''Stays a docstring.'''
    best = Best()
    for total in totals():
        best.note(total); last = total
    return f.__doc__
"""
    story, result = story_of(source)
    told = [pair for pair in remarks(story) if re.search("=|is now", pair[1])]
    assert result == "Stays a docstring." and told[:8] == [
        (13, "best = Best(9)"),
        (8, "each = 4"),
        (14, "total = 4"),
        (4, "total = 4"),
        (5, "self.total = 4"),
        (15, "best.total is now 4"),
        (15, "last = 4"),
        (8, "each = 3"),
    ]


def test_a_value_is_short_and_no_method_of_the_students_is_trusted():
    source = """
class Loud(list):
    def __repr__(self):
        raise SystemExit
class Broken(dict):
    def __len__(self):
        raise ValueError
def f():
    loud, broken, ring = Loud([1]), Broken(), []
    ring.append(ring)
    vast = [10**5000, "x" * 10**6, list(range(10**6))]
"""
    known = story_of(source)[0].after(-1 + len(story_of(source)[0].steps))
    assert (known["loud"], known["broken"], known["ring"]) == ("[1]", "?", "[[[[...]]]]")
    assert len(known["vast"]) <= MAX_TEXT and text_of(list(range(100))) == "[0, 1, 2, 3, 4, 5, ... 93 more, 99]"


@pytest.mark.sweep
def test_a_long_search_keeps_its_beginning_a_line_for_each_turn_and_its_end():
    source = (SUBMISSIONS / "wrong/watchdog_after_5000_turns.py").read_bytes()
    long = case("bidirectional", "cost", "road_6000_1")
    run = searched(source, long, "code")
    assert len(run.expansions) >= 5000 and MAX_LINES < len(run.transcript.steps) < 2 * MAX_LINES + 3 * MAX_TURNS
    assert all(note.place.line for note in run.notes)


ENTRIES = st.builds(
    Entry,
    kind=st.sampled_from([*STEP_KINDS, *STEP_KINDS, "call", "set", "value", "test", "result", "behind", "other"]),
    name=st.sampled_from(["", "best", "node", "a.b", "front", "\x1b[2J", "total < best_total"]),
    text=st.sampled_from(["", "true", "false", "[", "1", "\n"]),
    call=st.integers(-1, 3),
    line=st.integers(0, 35),
    column=st.sampled_from([-1, 0, 4, 8, 12]),
)


@given(st.lists(ENTRIES, max_size=40), st.lists(st.integers(0, 40), max_size=3), st.integers(0, 2), st.data())
def test_a_forged_record_cannot_break_the_feedback(entries, places, turn, data):
    transcript, on = Transcript(), case("bidirectional", "cost", GRAPH)
    transcript.onlookers.append(CodeTracer(Story(transcript, FINISHED.encode()), io.StringIO()))
    for entry in [Entry("call", "search"), Entry("line", call=1, line=6, column=0), *entries]:
        transcript.add(entry)
    last = len(transcript.steps) - 1
    notes = [Note("ask", "S", True, Place(1, min(at, last)), n) for n, at in enumerate(sorted(places))]
    run = honest_run()._replace(notes=notes, transcript=transcript)
    kind = data.draw(st.sampled_from(["order", "choice", "early", "illegal", "time", "crashed"]))
    table, lines = own_code(Showing(on, run, Fault(kind, "", turn=turn, chance=turn)), FINISHED.encode())
    story = Story(transcript, FINISHED.encode())
    assert all(line.isprintable() for line in table + lines + ending_lines(story, []))
    assert len(code_data(story)["steps"]) == last + 1


@cache
def honest_run():
    return searched(FINISHED.encode(), case("bidirectional", "cost", GRAPH), "")

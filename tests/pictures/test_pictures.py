"""The trace and the still pictures say what the search did, and can be read."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from midway.assignments import load_assignment
from midway.assignments.bidirectional.narration import FrontNarration
from midway.grading.feedback.showing import case_recording
from midway.guest.submission import Submission
from midway.judging.referee import run_case
from midway.pictures.colours import MEETING
from midway.pictures.svg import picture
from midway.sandbox.in_process.local import LocalRunner
from puzzles.dice import Dice
from support import SOLUTION, SUBMISSIONS, demo, wrong

SVG = "{http://www.w3.org/2000/svg}"
WITHOUT_FRONTS = """
def search(solver):
    problem = solver.problem
    problem.predecessors(problem.goal)
    paths = [[(None, problem.start)]]
    for path in paths:
        if path[-1][1] == problem.goal:
            return path
        problem.successors(path[-1][1])
        paths += [path + [(action, state)] for action, state, _ in problem.successors(path[-1][1])]
"""
BOXES = "texts => texts.map(text => text.getBoundingClientRect().toJSON())"

# The labels behind which some line can be seen.
CROSSED = """texts => texts.filter(text => {
    const { left, top, width, height } = text.getBoundingClientRect();
    const across = Array.from({ length: width }, (_, x) => left + x + 0.5);
    const seen = (x, y) => document.elementsFromPoint(x, y).find(element => element.tagName !== 'text');
    const isCrossedAt = y => across.some(x => seen(x, y).getAttribute('fill') === 'none');
    return [0.25, 0.5, 0.75].some(down => isCrossedAt(top + down * height));
}).map(text => text.textContent)"""


def replay(tmp_path, submission, style, case, status=1):
    """What it printed, and the picture."""
    options = ["--style", style, "--case", case, "-t", "all", "--svg", tmp_path / "a.svg"]
    printed = demo("replay.py", *options, submission=submission, status=status).stdout
    return printed, ElementTree.parse(tmp_path / "a.svg").getroot()


def words(svg):
    return " ".join(text.text for text in svg.iter(f"{SVG}text"))


def meetings(printed):
    return re.findall(r"meet +state=(\w+) .* total=(\d+)", printed)


def test_a_last_meeting_is_told_only_if_the_search_stopped_on_it(tmp_path):
    printed, svg = replay(tmp_path, wrong("sum_of_tops"), "astar", "graph_S-A-3_A-G-1_S-G-5_h-A-1-1")
    assert meetings(printed) == [("G", "5")] and "h 1 | 2" in words(svg)
    printed, _ = replay(tmp_path, SOLUTION, "cost", "graph_S-A-3_A-G-2", status=0)
    assert meetings(printed) == [("A", "5"), ("A", "5")]
    printed, _ = replay(tmp_path, wrong("first_touch"), "cost", "graph_S-A-3_A-G-2", status=0)
    assert meetings(printed) == [("A", "5")]


def test_so_is_the_meeting_on_which_it_crashes(tmp_path):
    (path := tmp_path / "bidirectional.py").write_text(wrong("first_touch").read_text().replace("computeFullPath", "x"))
    assert meetings(replay(tmp_path, path, "astar", "graph_S-A-3_A-G-2")[0]) == [("S", "5")]


def test_the_ring_is_where_the_halves_were_joined(tmp_path):
    _, svg = replay(tmp_path, wrong("last_meeting"), "cost", "graph_S-A-2_A-G-3_S-G-4")
    ring = next(circle for circle in svg.iter(f"{SVG}circle") if circle.get("stroke") == MEETING)
    assert ring.get("cx") == next(text for text in svg.iter(f"{SVG}text") if text.text == "A").get("x")
    assert "returned: S → A → G" in words(svg) and "best: S → G" in words(svg)


@pytest.mark.parametrize(
    ("name", "case", "label"),
    [
        ("patience_of_20_turns", "road_400_1", "400 steps of 1"),
        ("best_of_first_10_candidates", "crowd_25_0", "25 routes"),
    ],
)
def test_a_long_case_is_sketched(tmp_path, name, case, label):
    _, svg = replay(tmp_path, wrong(name), "cost", case)
    assert label in words(svg) and "best path" in words(svg) and float(svg.get("width")) < 600


def test_requests_for_neighbours_are_expansions(tmp_path):
    (tmp_path / "own.py").write_text(WITHOUT_FRONTS)
    expected = [("backward", "G", "1"), ("forward", "S", "2"), ("forward", "A", "3")]
    printed, svg = replay(tmp_path, tmp_path / "own.py", "bfs", "graph_S-A-3_A-G-1", status=0)
    assert re.findall(r"(\w+) +expand +state=(\w) .*expansion=(\d)", printed) == expected and "3 explored" in words(svg)
    (tmp_path / "g.csv").write_text("S,A,3\nA,G,1\n")
    options = [tmp_path / "g.csv", "--start", "S", "--goal", "G", "--directed", "--direction", "bidirectional"]
    printed = demo("shortestpath/graph.py", *options, "-t", "all", submission=tmp_path / "own.py").stdout
    assert re.findall(r"(\w+) +expand +state=(\w) .*expansion=(\d)", printed) == expected


def played_back(path, style, spec):
    case = load_assignment().rulebook.case(style, spec)
    with LocalRunner(Submission(path.read_bytes(), str(path), "search"), 200) as runner:
        run = run_case(runner, case, watch="calls")
    recording = case_recording(case, "a search", playable=True)
    FrontNarration.play_back(run, recording)
    recording.finish(run.path, "")
    return run, recording


@pytest.mark.parametrize(
    "name", ["wrong/pops_candidates", "wrong/solves_one_way_first", "right/neighbours_textbook_stop"]
)
def test_a_playback_has_the_real_pops_and_the_judges_numbers(name):
    run, recording = played_back(SUBMISSIONS / f"{name}.py", "astar", "graph_S-A-2_A-B-2_B-G-2_S-G-9_S-B-5")
    numbered = [(event.state, event.forward) for event in recording.turns if event.expansion]
    assert numbered == [expansion[:2] for expansion in run.expansions]
    pops = [(event.state, event.forward) for event in recording.turns if event.kind == "pop"]
    assert pops == [(note.state, note.forward) for note in run.notes if note.kind == "pop"]


def test_a_fault_in_a_front_that_was_given_up_is_drawn(tmp_path):
    _, svg = replay(tmp_path, wrong("solve_first_as_a_check"), "astar", "board_855335684458_3_3_16")
    assert re.search(r"expansion \d+ breaks a rule$", words(svg))


def test_needless_expansions_get_a_key():
    _, recording = played_back(SOLUTION, "cost", "graph_S-A-2_A-G-3")
    assert "needless" not in picture([recording])
    recording.needless = {("S", True)}
    assert "needless expansion" in picture([recording])


@pytest.mark.parametrize(("name", "direction"), [("always_none", "all"), ("first_touch", "bidirectional")])
def test_a_demo_picture_warns_of_a_wrong_answer(tmp_path, name, direction):
    (tmp_path / "g.csv").write_text("S,A,1\nA,B,1\nB,G,1\nS,G,9\n")
    options = [tmp_path / "g.csv", "--start", "S", "--goal", "G", "--direction", direction, "--svg", tmp_path / "a.svg"]
    demo("shortestpath/graph.py", *options, submission=wrong(name))
    shown = words(ElementTree.parse(tmp_path / "a.svg").getroot())
    assert shown.count("WRONG") == 1 and "best: S → A → B → G" in shown


def dense_graph(seed, names):
    dice = Dice(seed)
    return "".join(f"{dice.pick(names)},{dice.pick(names)},{dice.between(1, 900) / 4}\n" for _ in range(3 * len(names)))


@pytest.mark.sweep
@pytest.mark.parametrize(
    "edges",
    [
        "S,A,1\nS,B,4\nA,G,6\nB,G,3\nS,G,9\nA,B,2\n",
        "".join(f"{a},{b},{10 + at}\n" for at, (a, b) in enumerate(combinations("SABCDEG", 2))),
        "S,G,1\n"
        + dense_graph(1, ["S", "G", "Saint-Rémy-en-Bouzemont-Saint-Genest-et-Isson", "القاهرة", "東京", "WWW"]),
        "S,G,1\n" + dense_graph(2, "SGABCDEFHJKLMNPQ"),
    ],
    ids=["crossing", "complete", "names", "dense"],
)
def test_no_label_is_crossed_or_hides_another_or_leaves_the_picture(page, tmp_path, edges):
    (tmp_path / "g.csv").write_text(edges, encoding="utf-8")
    options = [tmp_path / "g.csv", "--start", "S", "--goal", "G", "--direction", "bidirectional"]
    demo("shortestpath/graph.py", *options, "--svg", tmp_path / "a.svg")
    page.set_viewport_size({"width": 3000, "height": 3000})
    page.goto((tmp_path / "a.svg").as_uri())
    assert page.locator("text").evaluate_all(CROSSED) == []
    boxes, width = page.locator("text").evaluate_all(BOXES), int(page.get_attribute("svg", "width"))
    assert all(box["left"] >= 0 and box["right"] <= width for box in boxes)
    for a, b in combinations(boxes, 2):
        across, down = (
            min(a[far], b[far]) - max(a[near], b[near]) for near, far in (("left", "right"), ("top", "bottom"))
        )
        assert across < 2 or down < 4, (a, b)

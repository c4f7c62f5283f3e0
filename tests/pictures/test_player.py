"""The player, in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

from browsing import wait_for_player
from stages import FINISHED
from support import ROOT, STUB, demo, wrong

EXAMPLE = [ROOT / "demos/shortestpath/example.csv", "--start", "S", "--goal", "G", "--style", "cost"]


def open_player(page, tmp_path, *arguments, **options):
    printed = demo(*arguments, "--html", tmp_path / "run.html", **options).stdout
    page.goto((tmp_path / "run.html").as_uri())
    wait_for_player(page)
    return printed


def drawing(page):
    return page.evaluate("document.querySelector('canvas').toDataURL()")


def test_stepping_through_the_handouts_example(page, tmp_path):
    printed = open_player(
        page, tmp_path, "shortestpath/graph.py", *EXAMPLE, "--direction", "bidirectional", "-t", "all"
    )
    page.keyboard.press("m")
    expect(page.locator("#now")).to_contain_text("at G, for a total of 14")
    page.click("#meeting")
    expect(page.locator("#now")).to_contain_text("at B, for a total of 11")
    assert page.inner_text("#queue-0").split() == ["M", "5", "B", "9", "G", "14"]
    assert page.inner_text("#queue-1").split() == ["B", "2", "M", "7", "S", "14"]
    page.keyboard.press("ArrowRight")
    before = drawing(page)
    page.keyboard.press("ArrowRight")
    assert drawing(page) != before
    page.keyboard.press("ArrowLeft")
    assert drawing(page) == before

    page.keyboard.press("Home")
    lines = []
    for _ in range(8):
        page.click("#step")
        lines += page.text_content("#trace").splitlines()
    assert lines == [line for line in printed.splitlines() if "state=" in line]


@pytest.mark.sweep
def test_play_pause_and_scrub_at_20_000_expansions_cut_off(page, tmp_path):
    options = ["--direction", "bidirectional", "--max-expansions", 20_000]
    open_player(page, tmp_path, "tiles/tiles.py", *options, submission=STUB, status=1)
    expect(page.locator("#outcome")).to_contain_text("cut off")
    page.keyboard.press("Home")
    page.keyboard.press(" ")
    page.wait_for_function("document.querySelector('#scrub').value > 100")
    page.keyboard.press(" ")
    expect(page.locator("#play")).to_contain_text("Play")
    page.locator("#scrub").fill("15000")
    expect(page.locator("#position")).to_contain_text("(step 15000)")
    page.keyboard.press("End")
    expect(page.locator("#explored-1")).to_have_text("10000 explored")


def test_tiles_slide_to_the_goal_and_each_direction_can_be_chosen(page, tmp_path):
    open_player(page, tmp_path, "tiles/tiles.py", "--board", "1 2 0 / 3 4 5")
    page.get_by_role("button", name="backward").click()
    expect(page.locator("#queue-0 .entry")).to_have_count(0)
    page.keyboard.press("s")
    expect(page.locator("#move")).to_have_text("move 2 of 2")
    assert page.locator("#solution-board div").first.evaluate("tile => tile.style.left").startswith("33.3")


def test_a_replay_that_crashes_still_plays(page, tmp_path):
    case = ["--style", "bfs", "--case", "graph_S-A-1_A-G-2"]
    open_player(page, tmp_path, "replay.py", *case, submission=wrong("bfs_crashes"), status=1)
    expect(page.locator("#details")).to_contain_text("AttributeError")
    assert {"S", "A", "G", "1", "2"} == set(page.locator("#labels text").all_text_contents())


def test_names_stay_text(page, tmp_path):
    name = "</script><img src=x onerror=alert(1)>"
    (tmp_path / "edges.csv").write_text(f"{name},G,1\n")
    open_player(page, tmp_path, "shortestpath/graph.py", tmp_path / "edges.csv", "--start", name, "--goal", "G")
    assert name in page.inner_text("#queue-0") and name in page.title() and page.locator("img").count() == 0


def open_replay(page, tmp_path, name, style, case):
    return open_player(page, tmp_path, "replay.py", "--style", style, "--case", case, submission=wrong(name), status=1)


def test_a_candidate_that_was_passed_over(page, tmp_path):
    open_replay(page, tmp_path, "last_meeting", "cost", "graph_S-A-2_A-G-3_S-G-4")
    expect(page.locator("#returned")).to_have_text("S → A → G (cost 5, 2 edges)")
    expect(page.locator("#best-path")).to_have_text("S → G (cost 4, 1 edge)")
    expect(page.locator("#here")).to_contain_text("It went wrong here")
    expect(page.locator("#remark")).to_contain_text("A")
    assert page.is_visible("#path-below") and page.locator("#path-below path").count() == 2


def test_the_expansion_in_a_verdict_is_the_one_on_the_page(page, tmp_path):
    printed = open_replay(page, tmp_path, "takes_turns", "cost", "graph_S-A-1_A-B-1_B-C-1_C-D-9_D-G-9")
    named = re.search(r"Expansion (\d+) took (\w+ \w+)", printed)
    page.keyboard.press("w")
    expect(page.locator("#here")).to_contain_text(f"Next: Expansion {named[1]} takes {named[2]}")
    assert [page.inner_text(f"#queue-{side}").split() for side in (0, 1)] == [["B", "2"], ["D", "9"]]


def test_a_hop_that_cannot_be_followed_is_marked(page, tmp_path):
    open_replay(page, tmp_path, "second_half_reversed", "cost", "graph_S-A-9_A-B-3_B-G-1")
    page.keyboard.press("End")
    expect(page.locator("#returned")).to_contain_text("S → A ✗ G ✗ B")
    expect(page.locator("#path-above text")).to_have_text(["✗ pair 2", "✗ pair 3"])


def test_the_page_opens_on_the_wrong_line_and_steps_by_line_and_by_turn(page, tmp_path):
    (tmp_path / "b.py").write_text(FINISHED.replace("total < best_total", "total < best_total + 2"))
    case = ["--style", "cost", "--case", "graph_S-G-3_S-A-2_A-G-2"]
    open_player(page, tmp_path, "replay.py", *case, submission=tmp_path / "b.py", status=1)
    expect(page.locator(".present")).to_contain_text("best_total, best = total,")
    expect(page.locator("#variables")).to_contain_text("best = (fwd A, bwd A)")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#remark")).to_have_text("Line 23: true: total is 4, best_total + 2 is 6")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#here")).to_contain_text("It went wrong here")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".present")).to_contain_text("front.expandOnce()")
    expect(page.locator("#variables")).to_contain_text("node = fwd A")


@pytest.mark.sweep
def test_a_large_map_has_a_line_for_each_turn(page, tmp_path):
    open_player(page, tmp_path, "shortestpath/euclidean.py", "--nodes", 10_000, "--style", "cost")
    for position, variables in ((1000, "node = "), (4000, "not recorded")):
        page.locator("#scrub").fill(str(position))
        expect(page.locator(".present")).to_contain_text("front.expandOnce()")
        expect(page.locator("#variables")).to_contain_text(variables)


def test_under_dfs_the_frontier_is_listed(page, tmp_path):
    case = ["--assignment", "oneway", "--style", "dfs", "--case", "graph_S-A-2_S-B-2_B-G-2"]
    open_player(page, tmp_path, "replay.py", *case, submission=ROOT / "solution/oneway.py")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#queue-0").split() == ["B", "A"]


def test_the_keys_and_the_meetings(page, tmp_path):
    printed = open_player(page, tmp_path, "shortestpath/euclidean.py", "--direction", "bidirectional", "-t", "meetings")
    meetings = printed.count(" meet ")
    page.focus("#speed")
    page.select_option("#speed", "10")
    for key in ("m", "m", "m", "Shift+M"):
        page.keyboard.press(key)
    expect(page.locator("#meetings")).to_have_text("meeting 2")
    expect(page.locator("#more-0")).to_have_text(re.compile(r"and \d+ more"))
    page.focus("#earlier")
    page.keyboard.press(" ")
    expect(page.locator("#meetings")).to_have_text("meeting 1")
    expect(page.locator("#play")).to_contain_text("Play")
    page.keyboard.press("End")
    expect(page.locator("#meetings")).to_have_text(f"after meeting {meetings} of {meetings}")


def test_the_answer_is_hidden_until_the_end(page, tmp_path):
    open_player(page, tmp_path, "shortestpath/graph.py", *EXAMPLE)
    for key, is_shown in (("ArrowRight", False), ("End", True), ("Home", False)):
        page.keyboard.press(key)
        text = page.inner_text("body")
        assert [each in text for each in ("cost 11", "S → A → B → G", "of 12)", "returned path")] == [is_shown] * 4
        assert page.is_visible("#path-below") == bool(page.get_attribute("#ticks path", "d")) == is_shown


RINGED = """() => {
    const canvas = document.querySelector('canvas'), scale = canvas.width / below.viewBox.baseVal.width;
    return [...document.querySelectorAll('#labels text')].filter(text => {
        const x = text.getAttribute('x') * scale, y = (text.getAttribute('y') - 6.3 - 25) * scale;
        return canvas.getContext('2d').getImageData(x, y, 1, 1).data.join() === '176,36,125,255';
    }).map(text => text.textContent);
}"""


def test_the_ring_is_on_the_meeting_that_the_text_names(page, tmp_path):
    open_player(page, tmp_path, "shortestpath/graph.py", *EXAMPLE)
    for key, state in zip(["m", "m", "m", "m", "End"], "GBMMB", strict=True):
        page.keyboard.press(key)
        assert f" at {state}, for a total" in page.inner_text("#now") and page.evaluate(RINGED) == [state]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "style", "edges", "words"),
    [
        ("last_meeting", "cost", "S,A,2 A,G,3 S,G,4", "at G, for a total of 4. It went wrong here"),
        ("pops_candidates", "cost", "S,A,2 A,B,2 B,G,2 S,B,5 A,G,5", "without expanding it. That is where it goes"),
        ("second_half_reversed", "astar", "S,A,9 A,B,3 B,G,1", "It went wrong here: what it returned"),
        ("first_touch", "cost", "S,A,1 A,B,1 B,G,1 S,G,9", "It went wrong here: it does not return a best path"),
        (None, "cost", "S,A,1 A,G,1", "Next: Expansion 4 takes A backward. That is where it goes wrong"),
    ],
)
def test_where_a_demo_went_wrong(page, tmp_path, name, style, edges, words):
    (tmp_path / "g.csv").write_text(edges.replace(" ", "\n"))
    options = [tmp_path / "g.csv", "--start", "S", "--goal", "G", "--directed", "--style", style]
    open_player(
        page, tmp_path, "shortestpath/graph.py", *options, submission=wrong(name) if name else STUB, status=None
    )
    page.keyboard.press("w")
    expect(page.locator("#now")).to_contain_text(words)


def test_a_replays_page_has_the_line_of_a_crash_and_the_further_faults(page, tmp_path):
    case = ["--style", "cost", "--case", "graph_S-A-1_A-B-1_B-G-9", "--fault", "crashed"]
    printed = open_player(page, tmp_path, "replay.py", *case, submission=STUB, status=1)
    line, code = re.search(r"search, line (\d+):  (.*)", printed).groups()
    crash, *others = page.locator("#details p").all_inner_texts()
    assert crash.startswith(f"Line {line}, `{code}`: EmptyFrontError") and others
    expect(page.locator(".present")).to_contain_text(code)


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (360, 720)])
def test_the_sliding_board_is_in_sight(page, tmp_path, width, height):
    page.set_viewport_size({"width": width, "height": height})
    open_player(page, tmp_path, "tiles/tiles.py", "--board", "5 3 4 1 0 2 6 7 8")
    page.locator("#events").scroll_into_view_if_needed()
    page.keyboard.press("s")
    board = page.locator("#solution-board").bounding_box()
    assert 0 <= board["y"] <= page.locator("footer").bounding_box()["y"] - board["height"]


@pytest.mark.parametrize("address", ["#wrong", "#wrong-embedded"])
def test_a_framed_page_opens_at_the_mistake_and_leaves_the_outer_page_alone(page, tmp_path, address):
    open_replay(page, tmp_path, "takes_turns", "cost", "graph_S-A-1_A-B-1_B-C-1_C-D-9_D-G-9")
    frame = f'<iframe src="run.html{address}" width="1000" height="620" style="margin-top: 2000px"></iframe>'
    (tmp_path / "outer.html").write_text(f"<p><input autofocus></p>{frame}")
    page.goto((tmp_path / "outer.html").as_uri())
    player = page.frame_locator("iframe")
    expect(player.locator("#here")).to_contain_text("Next: Expansion 4 takes D backward")
    assert [player.locator(part).is_visible() for part in ("h1", "#outcome", "#details")] == [address == "#wrong"] * 3
    expect(page.locator("input")).to_be_focused()
    assert page.evaluate("scrollY") == 0

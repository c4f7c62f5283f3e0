"""The handout that a release makes for one course."""

import re
import shlex
import shutil
import sys
from itertools import combinations

import pytest
from markdown_it import MarkdownIt

from browsing import follow
from midway.assignments import load_assignment
from midway.assignments.bidirectional.wording import SECTIONS
from midway.instructor.release.contents import handout_files
from midway.instructor.release.handout import anchor, handout_markdown
from support import QUICK_RUBRIC, ROOT, SOLUTION, demo, midway, run, solution_with, without

SOURCE = (ROOT / "starter/HANDOUT.md").read_text(encoding="utf-8")
STYLES = ("bfs", "cost", "astar")
MENTIONS = {"bfs": r"bfs", "cost": r'[Uu]nder cost|"cost"|style cost|\| cost \|', "astar": r"astar"}
COURSE = """
[course]
name = "AI <b>101</b> *x*"
due = "2026-10-05 23:59"
policy = '''
Work in **pairs**. <script>alert(1)</script> [a](javascript:alert(1)) <!-- /course -->
```
an open fence
'''
[late]
percent_per_day = 12.5
"""


def test_a_courses_handout_and_a_style_worth_nothing(tmp_path, page):
    (tmp_path / "r.toml").write_text(QUICK_RUBRIC + COURSE + without("astar"))
    midway("release", "--out", tmp_path, "--rubric", tmp_path / "r.toml")
    shutil.unpack_archive(tmp_path / "student.zip", kit := tmp_path / "kit")
    shutil.move(kit / "HANDOUT.html", tmp_path)
    page.goto((tmp_path / "HANDOUT.html").as_uri())
    shown = page.inner_text("body")
    assert all(words in shown for words in ("AI <b>101</b> *x*", "2026-10-05, 23:59", "12.5%", "That is 33 points"))
    assert page.inner_text(".course strong") == "pairs" and page.locator("script, .course a").count() == 0
    widths = page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert len(widths) == 2 and all(widths) and "astar" not in shown and page.locator("#what-to-hand-in").count()

    as_viewed = MarkdownIt().render((kit / "starter/HANDOUT.md").read_text(encoding="utf-8"))
    assert "<script" not in as_viewed and "12.5%" in as_viewed and "<h2>The task</h2>" in as_viewed

    (kit / "starter/bidirectional.py").write_text(solution_with("while solver.style == 'astar': pass"))
    printed = run(sys.executable, "-m", "pytest", "-v", cwd=kit).stdout
    assert printed.endswith("Score: 33/33\n") and "astar" not in printed
    assert "astar" not in run(sys.executable, "demos/tiles/test.py", "--trials", 1, cwd=kit).stdout
    replay = ["demos/replay.py", "--style", "astar", "--case", "graph_S-G-3", "--submission", SOLUTION]
    assert "PASSED" in run(sys.executable, *replay, cwd=kit).stdout


def pages_for(tmp_path, rubric):
    (tmp_path / "r.toml").write_text(rubric)
    assignment = load_assignment(tmp_path / "r.toml")
    pages = {page.name: handout_markdown(page.read_text("utf-8"), assignment) for page in handout_files(assignment)}
    anchors = {name: set(map(anchor, re.findall(r"^#+ (.*)", text, re.M))) for name, text in pages.items()}
    for name, text in pages.items():
        for page, section in re.findall(r"\]\((\w+\.md)?#([\w-]+)\)", text):
            assert section in anchors[page or name], (name, section)
    assert set(map(anchor, SECTIONS)) <= anchors["HANDOUT.md"]
    return {name: " ".join(text.split()) for name, text in pages.items()}


@pytest.mark.parametrize("dropped", [*combinations(STYLES, 1), *combinations(STYLES, 2)], ids="-".join)
def test_only_the_graded_styles_are_mentioned(tmp_path, dropped):
    pages = pages_for(tmp_path, without(*dropped))
    for style in STYLES:
        for name in ("HANDOUT.md", "DEMOS.md"):
            assert bool(re.findall(MENTIONS[style], pages[name])) == (style not in dropped), (style, name)
    assert pages["HANDOUT.md"].count("Keep the best candidate") == 1


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("paths", "legal paths"),
        ("random", "optimal on maps"),
        ("traps", r"on trap graphs|that item|odd cases"),
        ("meets", r"no overlap|not overlap"),
        ("order", r"effort|\*\*The order|and the order"),
    ],
)
def test_an_item_worth_nothing_is_not_mentioned(tmp_path, item, words):
    rubric = "".join(f"[points.{style}]\n{item} = 0\n" for style in STYLES)
    assert re.search(words, pages_for(tmp_path, "")["HANDOUT.md"], re.I)
    assert not re.search(words, pages_for(tmp_path, rubric)["HANDOUT.md"], re.I)


def test_points_by_hand_and_the_late_rule_are_stated_within_the_length(tmp_path):
    late = "[late]\npercent_per_day = 10\ngrace_minutes = 15\nmax_days = 3\nbest_attempt = true\n"
    handout = pages_for(tmp_path, late + "[by_hand]\nstyle = 4\nquiz = 6")["HANDOUT.md"]
    assert all(words in handout for words in ("| quiz | 6 |", "60 points in all", "15 minutes", "3 days", "partners"))
    assert max(len(handout.split()), len(SOURCE.split())) <= 2500


@pytest.mark.parametrize("opening", ["\n    ", ""])
def test_an_indented_policy_is_not_code(tmp_path, opening):
    policy = f"{opening}Work in **pairs**.\n\n    - Regrades\n      - take a week\n    "
    (tmp_path / "r.toml").write_text(f"[course]\npolicy = '''{policy}'''")
    shown = MarkdownIt().render(handout_markdown(SOURCE, load_assignment(tmp_path / "r.toml")))
    quoted = shown.partition("</blockquote>")[0]
    assert "<code" not in quoted and quoted.count("<ul>") == 2


def test_the_pages_link_to_each_other_and_fit_a_phone(kit, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((kit / "HANDOUT.html").as_uri())
    follow(page, page.get_by_text("Demos and replays").first)
    boxes = [image.bounding_box() for image in page.locator("img").all()]
    assert len(boxes) == 6 and all(box["width"] > 320 and box["x"] + box["width"] <= 360 for box in boxes)
    follow(page, page.get_by_text("What counts as an expansion").first)
    assert page.inner_text(":target") == "What counts as an expansion"


def test_the_example_with_a_pop_is_what_the_model_answer_does():
    section = SOURCE.partition("## An example with a pop")[2].partition("\n## ")[0]
    printed = demo("replay.py", *shlex.split(re.search(r"replay.py (.*)", section)[1])).stdout
    rows = re.findall(r"^\| \d \| (.*?) \| (.*?) \| (\w) (\w+).*?(expand|pop)\W*$", section, re.M)
    told = [
        (way, action, state, re.search(rf"{state} (\d+)", ahead if way == "forward" else behind)[1])
        for ahead, behind, state, way, action in rows
    ]
    assert told == re.findall(r"(\w+) +(expand|pop) +state=(\w) .*? value=(\d+)", printed) and "pop" in told[3]
    assert re.findall(r"candidate .* = \W*(\d+)", section) == re.findall(r"total=(\d+)", printed)

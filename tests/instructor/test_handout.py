"""The handout that a release makes for one course."""

import re
import shlex
import shutil
import sys

import pytest
from markdown_it import MarkdownIt

from browsing import follow
from midway.assignments import load_assignment
from midway.assignments.bidirectional.wording import SECTIONS
from midway.base.text import anchor, unbroken
from midway.course.rubric import ASSIGNMENTS
from midway.instructor.release.contents import handout_files
from midway.instructor.release.pages import handout_markdown
from support import QUICK_RUBRIC, ROOT, SOLUTION, demo, midway, run, solution_with, without

HANDOUT = ROOT / "starter/HANDOUT.md"
SOURCE = HANDOUT.read_text(encoding="utf-8")
BOX = re.compile("<!-- course -->.*<!-- /course -->", re.S)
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
    shown = page.inner_text("blockquote")
    assert all(words in shown for words in ("AI <b>101</b> *x*", "2026-10-05, 23:59", "12.5%", "33 in all"))
    assert page.inner_text(".course strong") == "pairs" and page.locator("script, .course a").count() == 0
    widths = page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert len(widths) == 4 and all(widths) and "Not graded: astar." in shown
    assert page.locator("blockquote h2").count() == 0 and page.locator("#an-example-with-a-pop").count()

    as_viewed = MarkdownIt().render((kit / "starter/HANDOUT.md").read_text(encoding="utf-8"))
    assert "<script" not in as_viewed and "12.5%" in as_viewed and "<h2>The task</h2>" in as_viewed

    (kit / "starter/bidirectional.py").write_text(solution_with("while solver.style == 'astar': pass"))
    printed = run(sys.executable, "-m", "pytest", "-v", cwd=kit).stdout
    assert printed.endswith("Score: 33/33\n") and "astar" not in printed
    assert "astar" not in run(sys.executable, "demos/tiles/test.py", "--trials", 1, cwd=kit).stdout
    replay = ["demos/replay.py", "--style", "astar", "--case", "graph_S-G-3", "--submission", SOLUTION]
    assert "PASSED" in run(sys.executable, *replay, cwd=kit).stdout


def pages_for(tmp_path, rubric, name="bidirectional"):
    (tmp_path / "r.toml").write_text(rubric)
    assignment = load_assignment(tmp_path / "r.toml", name=name)
    return {page.name: handout_markdown(page, assignment) for page in handout_files(assignment)}


def box_for(tmp_path, rubric, page="HANDOUT.md"):
    return BOX.search(pages_for(tmp_path, rubric)[page])[0]


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_rubric_changes_nothing_outside_the_box_and_every_link_leads_somewhere(tmp_path, name):
    points = load_assignment(name=name).rubric.points
    bare = "".join(f"[points.{category}]\n" + "=0\n".join([*worth, ""]) for category, worth in list(points.items())[1:])
    usual, other = pages_for(tmp_path, "", name), pages_for(tmp_path, f"{COURSE}{bare}[limits]\nmemory_mb=123", name)
    assert usual != other and all(BOX.sub("", usual[page]) == BOX.sub("", other[page]) for page in usual)
    anchors = {page: set(map(anchor, re.findall(r"^#+ (.*)", text, re.M))) for page, text in usual.items()}
    for page, text in usual.items():
        assert "200 MB of memory" not in BOX.sub("", text)
        for target, section in re.findall(r"\]\((?:\.\./docs/)?([\w-]+\.md)?(?:#([\w-]+))?\)", text):
            assert section in {"", *anchors[target or page]}, (page, section)
    assert "grading.md" in usual and set(map(anchor, SECTIONS)) <= anchors.get("HANDOUT.md", set(map(anchor, SECTIONS)))


@pytest.mark.parametrize(
    ("rubric", "words"),
    [
        (without("bfs", "cost"), "`bfs`; `cost`."),
        (
            without("bfs") + "[points.cost]\nmeets=0\n[points.astar]\nmeets=0",
            "`bfs`; “two fronts that do not overlap”.",
        ),
        ("[points.cost]\ntraps=0", "“optimal on trap graphs” for `cost`."),
    ],
)
def test_the_box_says_what_is_not_graded(tmp_path, rubric, words):
    assert f"**Not graded:** {words}" in box_for(tmp_path, rubric) and "Not graded" not in box_for(tmp_path, "")


def test_the_box_has_the_title_the_late_rule_and_points_by_hand_as_they_were_spelled(tmp_path):
    late = "[late]\npercent_per_day = 10\ngrace_minutes = 15\nmax_days = 3\nbest_attempt = true\n"
    box = box_for(tmp_path, f'title = "HW 3"\n{late}[by_hand]\n"README quality" = 4\nquiz = 6')
    facts = (
        "HW 3",
        "| README quality | 4 |",
        "60 in all",
        "15 minutes",
        "3 days late gets no points from the autograder",
    )
    assert all(words in box for words in facts) and "lateness does not cut them" in box
    assert "3 for *near*" in box_for(tmp_path, "[challenge]\nnear = 3", "CHALLENGE.md")


@pytest.mark.parametrize("opening", ["\n    ", ""])
def test_an_indented_policy_is_not_code(tmp_path, opening):
    policy = f"{opening}Work in **pairs**.\n\n    - Regrades\n      - take a week\n    "
    (tmp_path / "r.toml").write_text(f"[course]\npolicy = '''{policy}'''")
    shown = MarkdownIt().render(handout_markdown(HANDOUT, load_assignment(tmp_path / "r.toml")))
    quoted = shown.partition("</blockquote>")[0].rpartition("<blockquote>")[2]
    assert "<code" not in quoted and quoted.count("<ul>") == 2


def test_the_pages_link_to_each_other_and_fit_a_phone(kit, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((kit / "HANDOUT.html").as_uri())
    follow(page, page.get_by_text("Demos and replays").first)
    boxes = [image.bounding_box() for image in page.locator("img").all()]
    assert len(boxes) == 9 and all(box["width"] > 300 and box["x"] + box["width"] <= 360 for box in boxes)
    lines = "words => words.filter(word => word.offsetHeight > 30).map(word => word.innerText)"
    assert page.locator("pre .word").count() and page.locator(".word").evaluate_all(lines) == []
    assert page.locator(".scrolls").evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")
    follow(page, page.get_by_text("What counts as an expansion").first)
    assert page.inner_text(":target") == "What counts as an expansion"
    follow(page, page.get_by_text("How a file is graded"))
    assert page.inner_text("h1") == "How a file is graded" and (kit / "docs/grading.md").exists()


def test_an_option_stays_with_its_value():
    marked = unbroken("a.py --style cost --board &quot;1 0&quot; --json --case graph_S-A-1_A-B-1_B-G-1 -t all")
    words = ["--style cost", "--board &quot;1 0&quot;", "--json", "--case", "graph_S-A-1_A-B-1_B-G-1", "-t all"]
    assert re.findall('"word">(.+?)</span', marked) == words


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

"""Choosing among the three assignments, and taking the one-way and heuristic ones through a whole term."""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import wait_for_player
from classes import zipped
from midway.assignments import load_assignment, named_for
from midway.base.errors import InputError
from midway.course.rubric import ASSIGNMENTS, default_rubric
from midway.instructor.release.contents import kit_files
from support import ROOT, SUBMISSIONS, midway, run

OTHERS = ("oneway", "heuristic")
FEW_CASES = {
    "oneway": "[cases]\nsmall_maps = 4\nlarge_maps = 0\nboards = 1\ntraps_per_family = 2\nlong_turns = 5\n",
    "heuristic": "[cases]\nwalks = 2\n",
}
# A wrong file whose score is the same under every seed, and words from the title of the feedback on it.
SLIPS = {"oneway": "stale_entries_expanded", "heuristic": "every_pair_greedy_tour"}
TITLES = {"oneway": "expanded twice", "heuristic": "not consistent"}


def model(name):
    return (ROOT / f"solution/{name}.py").read_text()


def slipped(name):
    return (SUBMISSIONS / name / f"wrong/{SLIPS[name]}.py").read_text()


@pytest.mark.parametrize(
    ("file", "name"),
    [("OneWay.py", "oneway"), ("heuristic (1)-2.py", "heuristic"), ("oneway.py.py", "oneway"), ("no_heuristic.py", "")],
)
def test_a_files_name(file, name):
    assert named_for(Path(file)) == name


@pytest.mark.parametrize(
    ("text", "asked", "name"),
    [("", "", "bidirectional"), ("", "oneway", "oneway"), ('Assignment = "Heuristic"', "", "heuristic")],
)
def test_a_rubric_or_the_option_chooses(tmp_path, text, asked, name):
    (tmp_path / "r.toml").write_text(text)
    rubric = load_assignment(tmp_path / "r.toml", name=asked).rubric
    assert (rubric.assignment, rubric.total) == (name, 50)


@pytest.mark.parametrize(
    ("text", "asked", "words"),
    [
        ('assignment = "oneway"', "heuristic", "a rubric of the oneway assignment, not of heuristic"),
        ('assignment = "pacman"', "", "must be one of bidirectional, oneway, heuristic"),
        ('[course]\nassignment = "oneway"', "", "must stand at the top"),
        ('assignment = "oneway"\n[points.bfs]\nmeets = 4', "", "oneway/rubric.toml"),
        ('assignment = "heuristic"\n[challenge]\nvalid = 4', "", "unknown key challenge"),
    ],
)
def test_a_rubric_that_does_not_fit_is_refused(tmp_path, text, asked, words):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(InputError, match=words):
        load_assignment(tmp_path / "r.toml", name=asked)


def test_the_default_rubrics_agree_on_the_course():
    sections = {re.search(r"# Shown in the.*?\[by_hand]", default_rubric(n).read_text(), re.S)[0] for n in ASSIGNMENTS}
    assert len(sections) == 1


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_kit_holds_only_its_own(name):
    files = kit_files(load_assignment(name=name))
    assert {other for other in ASSIGNMENTS if any(other in file for file in files)} == {name}
    assert [file for file in files if "HANDOUT" in file] == [f"starter/{load_assignment(name=name).handout.name}"]


@pytest.mark.parametrize("name", OTHERS)
def test_every_section_that_is_named_is_in_the_handout(name):
    assignment, words = load_assignment(name=name), sys.modules[f"midway.assignments.{name}.wording"]
    headings = re.findall(r"^#+ (.*)", assignment.handout.read_text(), re.M)
    assert {*words.SECTIONS, *(step.section for step in assignment.milestones), "What to hand in"} <= set(headings)


def test_grade_goes_by_the_rubric_and_else_by_the_files_name(tmp_path):
    assert midway("grade", ROOT / "solution/heuristic.py").stdout.endswith("estimates. Score: 50/50\n")
    (tmp_path / "heuristic.py").write_text(model("oneway"))
    (tmp_path / "r.toml").write_text('assignment = "oneway"\n' + FEW_CASES["oneway"])
    done = midway("grade", tmp_path / "heuristic.py", "--rubric", tmp_path / "r.toml")
    assert done.stdout.endswith("Score: 50/50\n") and "the rubric is for oneway" in done.stderr
    assert "has no challenge" in midway("challenge", tmp_path / "heuristic.py", *done.args[-2:], status=2).stderr


@pytest.mark.sweep
@pytest.mark.parametrize("name", OTHERS)
def test_a_student_and_gradescope(name, tmp_path, page):
    (tmp_path / "r.toml").write_text(FEW_CASES[name])
    midway("release", "--assignment", name, "--rubric", tmp_path / "r.toml", "--out", tmp_path)
    assert "another assignment's" in midway("release", "--out", tmp_path, status=2).stderr
    kit, source = tmp_path / "kit", tmp_path / "source"
    shutil.unpack_archive(tmp_path / "student.zip", kit)
    assert (kit / re.search(r"\S+\.html", (kit / "README.md").read_text())[0]).exists()

    framework = "".join(path.read_text("utf-8") for path in (kit / "starter").rglob("*.py"))
    assert ("heappush" in framework) == (name != "oneway") and "class Problem:" in framework

    def student(*command, **options):
        return run(sys.executable, *command, cwd=kit, **options).stdout

    assert json.loads(student("demos/next.py", "--json"))["done"] == 0
    (kit / f"starter/{name}.py").write_text(slipped(name))
    printed = student("-m", "pytest", status=1)
    replay = shlex.split(re.search(r"Replay: python (.*)", printed)[1])
    assert TITLES[name] in printed and TITLES[name] in student(*replay, "--html", "a.html", status=1)
    page.goto((kit / "a.html").as_uri() + "#wrong")
    if name == "oneway":
        wait_for_player(page)
        expect(page.locator("#here")).to_contain_text("That is where it goes wrong")
        assert not re.search("ackward|meeting", page.locator("body").inner_text())
    else:
        expect(page.locator("svg")).to_contain_text("before the move")
    (kit / f"starter/{name}.py").write_text(model(name))
    assert student(*replay).endswith("PASSED\n") and "Every step is done" in student("demos/next.py")

    shutil.unpack_archive(tmp_path / "gradescope.zip", source)
    (tmp_path / "submission").mkdir()
    (tmp_path / f"submission/{name}.py").write_text(slipped(name))
    shutil.copy(ROOT / "solution/bidirectional.py", tmp_path / "submission")
    environment = {"PYTHONPATH": f"{source}/grader:{source}/starter"}
    run(sys.executable, "-m", "midway.instructor.gradescope.autograder", tmp_path, env=environment)
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert f"Score: {results['score']:g}/50" in printed and "data:image/svg+xml" in json.dumps(results)


@pytest.mark.parametrize("name", OTHERS)
def test_a_class(name, real_course):
    files = {f"leeann_6_1_{name}.py": model(name), f"chenbo_4_2_{name}.py": slipped(name)}
    files["diazcy_5_3_bidirectional.py"] = model("bidirectional")
    rows = real_course(files, "--rubric", real_course.write("r.toml", FEW_CASES[name]), "--assignment", name)
    assert rows["6"]["score"] == "50" and 0 < float(rows["4"]["score"]) < 50 and rows["5"]["status"] == "no file"
    assert real_course() == rows
    feedback = real_course.page(f"{rows['4']['folder']}/feedback.html")
    assert TITLES[name] in feedback and f"HANDOUT-{name}.md" in feedback
    explained = midway("explain", real_course.out, "4").stdout
    assert Path(re.search(rf"{TITLES[name]}.*: (\S+\.html)", explained)[1]).exists()


def test_a_class_is_not_graded_as_the_wrong_assignment(course):
    files = {"ann/oneway.py": model("oneway"), "bo/oneway.py": model("oneway")}
    assert "Add --assignment oneway" in course.refused(files)
    assert course(files, "--rubric", course.write("r.toml", 'assignment = "oneway"'))["ann"]["score"] == "50"
    assert "Add --assignment heuristic" in course.refused({"ann.zip": zipped({"heuristic.py": model("heuristic")})})
    assert "and no oneway.py" in course.refused({"ann/heuristic.py": "", "ann/readme": ""}, "--assignment", "oneway")
    course.write("r.toml", 'assignment = "heuristic"')
    assert "holds the oneway assignment" in course.refused()


@pytest.mark.sweep
@pytest.mark.parametrize("name", OTHERS)
def test_webassembly_gives_the_same_feedback(name, tmp_path, built):
    (tmp_path / "r.toml").write_text(f'assignment = "{name}"\n{FEW_CASES[name]}')
    (tmp_path / "f.py").write_text(slipped(name))
    command = "grade", tmp_path / "f.py", "--rubric", tmp_path / "r.toml", "--sandbox"
    assert midway(*command, "wasm").stdout == midway(*command, "kernel").stdout

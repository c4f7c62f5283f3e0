"""An instructor's own problems: graded, shipped, and audited first."""

import io
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from midway.assignments import load_assignment
from midway.base.errors import InputError
from midway.grading.grade import grade_source
from midway.grading.suite import build_suite
from midway.instructor.determinism import fingerprints
from midway.instructor.determinism.check import check_determinism, trouble_with
from midway.instructor.release.contents import imports, kit_files, module_files
from midway.instructor.release.proving import Kit, prove
from midway.problems.own import Made
from midway.sandbox.in_process import stuck
from support import QUICK_RUBRIC, ROOT, SOLUTION, SUBMISSIONS, midway, run, solution_with

MANUAL = (ROOT / "docs/own-problems.md").read_text(encoding="utf-8")
PANCAKES, CAMPUS = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
MAP = re.search(r"```csv\n(.*?)```", MANUAL, re.S)[1]
OPEN = 'open("campus.csv", newline="")'
FEW_CASES = QUICK_RUBRIC.replace("small_maps = 5", "small_maps = 1\nown_instances = 4")
CHEAP = """
from puzzles.custom import Custom
def make(seed):
    steps = lambda n: [m for m in (n - 2, n - 1, n + 1, n + 2) if 0 <= m < 30]
    return Custom(seed % 5, 20 + seed % 7, steps, lambda a, b: 0.01 * (1 + (a + b) % 3), predecessors=steps)
"""
GRAPH = """
from puzzles.graph import Graph
def make(seed):
    return Graph([("a", "b", 4), ("b", "c", 4)], "a", "c", estimates={})
"""
# Right, though its states print differently in each process.
LAMPS = """
from puzzles.custom import Custom
class Room:
    pass
ROOM = Room()
def make(seed):
    flips = lambda state: [(ROOM, state[1] ^ {lamp}) for lamp in "abcde"]
    return Custom((ROOM, frozenset()), (ROOM, frozenset("abcd")), flips, predecessors=flips)
"""


@pytest.fixture
def rubric(tmp_path):
    """Writes these families, with the campus's map and a rubric, to a folder of their own."""
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "campus.csv").write_text(MAP, encoding="utf-8-sig", newline="\r\n")  # as Excel saves it

    def write(**files):
        for name, source in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / f"{name}.py").write_text(source, encoding="utf-8")
        (folder / "r.toml").write_text(f"families = {[f'{name}.py' for name in files]}\n{FEW_CASES}")
        return folder / "r.toml"

    return write


def suite_of(rubric):
    return build_suite(load_assignment(rubric), 0)


def refusal_of(rubric):
    with pytest.raises(InputError) as refusal:
        suite_of(rubric)
    return str(refusal.value)


def paths_from_the_cafe(rubric):
    problem = Made(load_assignment(rubric).rubric.families[0], 5).problem()
    return {place: metres for _, place, metres in problem.successors("Café")}


def test_a_file_that_reads_the_roots_keeps_50_without_estimates(rubric):
    suite = suite_of(rubric(pancakes=PANCAKES, cheap=CHEAP))
    assert sum(case.spec().startswith("own-") for case in suite.cases["cost"]["random"]) == 2 * 4
    for name in ("style_from_roots", "style_from_one_root"):
        assert grade_source((SUBMISSIONS / f"right/{name}.py").read_bytes(), suite, "auto").score == 50


def test_their_sums_are_exact_whatever_their_costs(rubric):
    families = {
        f"unit{at}": CHEAP.replace("0.01", unit).replace("predec", f"lambda a, b: abs(a - b) / 2 * {unit}, predec")
        for at, unit in enumerate(["0.01", "0.1", "2**0.5", "1e9 / 3"])
    }
    source = (SUBMISSIONS / "right/checks_its_own_sums.py").read_bytes()
    assert grade_source(source, suite_of(rubric(**families)), "auto").score == 50


@pytest.mark.sweep
def test_they_reach_both_zips_with_their_data(rubric, tmp_path):
    midway("release", "--out", tmp_path, "--rubric", rubric(random=LAMPS, campus=CAMPUS))
    for name in ("student", "gradescope"):
        shutil.unpack_archive(tmp_path / f"{name}.zip", tmp_path / name)
        assert (tmp_path / name / "course/campus.csv").read_bytes() == (tmp_path / "mine/campus.csv").read_bytes()
    shutil.rmtree(tmp_path / "mine")
    kit = tmp_path / "student"
    shutil.copy(SOLUTION, kit / "starter")
    replay = [kit / "demos/replay.py", "--style", "cost", "--case", "own-campus_5", "-t", "all", "--svg", "a.svg"]
    assert "state=Gym" in run(sys.executable, *replay, cwd=tmp_path).stdout
    assert run(sys.executable, "-m", "pytest", kit / "starter", cwd=tmp_path).stdout.endswith("Score: 50/50\n")


@pytest.mark.sweep
def test_a_change_in_the_data_regrades_and_the_folder_keeps_a_copy(rubric, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(SOLUTION, tmp_path / "in/ann.py")
    command = ["class", tmp_path / "in", "--out", tmp_path / "out"]
    assert "1 file to grade" in midway(*command, "--rubric", rubric(campus=CAMPUS)).stdout
    (tmp_path / "mine/campus.csv").write_text(MAP.replace("300", "310"), encoding="utf-8")
    assert "1 file to grade" in midway(*command).stdout
    shutil.rmtree(tmp_path / "mine")
    assert "0 files to grade" in midway(*command).stdout
    assert "Final mark: 50/50" in midway("explain", tmp_path / "out", "ann").stdout


@pytest.mark.parametrize(
    "way",
    [
        OPEN,
        'open("./campus.csv", encoding="utf-8-sig")',
        'open(Path(__file__).with_name("campus.csv"))',
        'open(Path(__file__).resolve().parent / "campus.csv")',
        'open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "campus.csv"))',
        'io.StringIO(open("campus.csv", "rb").read().decode("utf-8-sig"))',
    ],
)
def test_open_reads_the_named_file_from_any_folder(rubric, tmp_path, monkeypatch, way):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "campus.csv").write_text("another file")
    family = "import io, os\nfrom pathlib import Path\n" + CAMPUS.replace(OPEN, way)
    assert paths_from_the_cafe(rubric(campus=family)) == {"Library": 120, "Gym": 150, "Lab": 400}


def test_a_family_in_a_folder_names_its_data_from_there(rubric):
    path = rubric(**{"maps/campus": CAMPUS.replace("campus.csv", "../campus.csv")})
    assert list(load_assignment(path).rubric.files) == ["maps/campus.py", "campus.csv"]
    assert paths_from_the_cafe(path)["Gym"] == 150


@pytest.mark.parametrize(
    "way",
    [
        'open("other.csv")',
        'open(Path("campus.csv").resolve())',
        'Path("campus.csv").open()',
        'Path(__file__).with_name("campus.csv").read_text()',
        'list(Path().glob("*.csv"))',
        "os.listdir()",
        'sqlite3.connect("campus.db")',
    ],
)
def test_nothing_else_is_read_even_if_it_is_there(rubric, tmp_path, monkeypatch, way):
    monkeypatch.chdir(tmp_path / "mine")
    (tmp_path / "mine/other.csv").write_text(MAP, encoding="utf-8")
    refusal = refusal_of(rubric(campus=f"import os, sqlite3\nfrom pathlib import Path\n{way}\n{CAMPUS}"))
    assert re.match(r'campus.py, with seed \d+, line 3: .*Have "\w+\.\w+" in DATA_FILES.* open\("', refusal)


def test_what_make_prints_stays_out_of_the_output(rubric, capsys):
    suite_of(rubric(mine=PANCAKES.replace("def make(seed):", "def make(seed):\n    print('making')")))
    printed = capsys.readouterr()
    assert printed.out == "" and "making" in printed.err


def test_a_family_may_import_and_warn(rubric, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    with pytest.warns(UserWarning):
        suite_of(rubric(mine=f"import colorsys, warnings\nwarnings.warn('old')\n{GRAPH}"))


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ('["gone.csv"]', "cannot read"),
        ('["../campus.csv"]', "must lie in the rubric's folder"),
        ('["/data/campus.csv"]', "must lie in the rubric's folder"),
        (r'[r"C:\data\campus.csv"]', "must lie in the rubric's folder"),
        ('[name + ".csv"]', "names in quotes"),
        (str(["campus.csv"] * 21), "up to 20"),
        ('["large.csv"]', "limit of 5 MB"),
        ('["rubric.toml"]', "another name"),
    ],
    ids=lambda value: value[:20],
)
def test_data_that_is_named_wrongly(rubric, tmp_path, names, message):
    with (tmp_path / "mine/large.csv").open("wb") as file:
        file.truncate(5_000_001)
    refusal = refusal_of(rubric(campus=CAMPUS.replace('["campus.csv"]', names)))
    assert refusal.startswith("campus.py: DATA_FILES: ") and message in refusal


def test_text_in_another_encoding_must_say_so(rubric, tmp_path):
    (tmp_path / "mine/campus.csv").write_text(MAP, encoding="cp1252")
    assert "campus.csv is not UTF-8 text" in refusal_of(rubric(campus=CAMPUS))
    assert paths_from_the_cafe(rubric(campus=CAMPUS.replace('newline=""', 'encoding="cp1252"')))["Gym"] == 150


def test_the_proof_needs_nothing_that_the_smallest_kit_lacks():
    script = Path(fingerprints.__file__)
    needed = {path for module in imports(script.read_bytes()) for path in module_files(module)}
    assert needed <= set(kit_files(load_assignment(name="heuristic")).values())


ONE_EDGE = """
from puzzles.graph import Graph

def make(seed):
    start, goal = {}
    return Graph([(start, goal, {})], start, goal)
"""


def test_a_family_that_follows_the_order_of_a_set_is_not_released(rubric, tmp_path):
    path = rubric(campus=CAMPUS.replace("sorted(", "list("))
    refusal = midway("release", "--out", tmp_path / "out", "--rubric", path, status=2).stderr
    assert re.search(r"campus.py, with seed \d+, makes a different problem.*order of a set", refusal)
    assert not (tmp_path / "out").exists()


@pytest.mark.sweep
def test_nor_is_one_that_differs_only_in_the_unpacked_zip(rubric, tmp_path, monkeypatch):
    monkeypatch.setenv("CAMPUS_METRES", "7")
    path = rubric(mine="import os\n" + ONE_EDGE.format("'A', 'B'", "int(os.environ.get('CAMPUS_METRES', 5))"))
    refusal = midway("release", "--out", tmp_path / "out", "--rubric", path, status=2).stderr
    assert re.search(r"zip failed.* mine.py, with seed \d+, makes a different problem", refusal)


@pytest.mark.parametrize("ends", ["{'Library', 'Museum'}", "{'A', 'B'}"])
def test_a_set_of_only_two_names_is_found_out(rubric, ends):
    suite = build_suite(load_assignment(rubric(mine=ONE_EDGE.format(ends, 5))), 1)
    with pytest.raises(InputError, match="makes a different problem in another process"):
        check_determinism(suite)


def test_a_family_that_follows_the_order_of_a_set_gives_no_mark(rubric, tmp_path):
    path = rubric(campus=CAMPUS.replace("sorted(", "list("))
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ann.py").write_text(SOLUTION.read_text())
    for command in (["class", tmp_path / "in", "--out", tmp_path / "marks"], ["grade", SOLUTION]):
        assert "makes a different problem in another process" in midway(*command, "--rubric", path, status=2).stderr


@pytest.mark.parametrize(
    ("way", "remedy"),
    [
        ("open('data/a b.csv')", 'Have "data/a b.csv" in'),
        ("(Path(__file__).parent / 'data' / 'a.csv').read_text()", 'Have "data/a.csv" in'),
        ("open('/home/ann/a.csv')", 'your machine alone. Keep the file beside the family. Have "a.csv" in'),
        (r"open('C:\\maps\\a.csv')", 'your machine alone. Keep the file beside the family. Have "a.csv" in'),
    ],
)
def test_the_remedy_names_the_file_from_the_familys_folder(rubric, way, remedy):
    assert remedy in refusal_of(rubric(mine=f"from pathlib import Path\n{way}"))


def test_feedback_names_the_case_of_theirs_on_which_a_fault_first_showed(rubric):
    source = solution_with("if any(cost == 120 for *_, cost in solver.problem.successors(solver.problem.start)): 1 / 0")
    finding = grade_source(source.encode(), suite_of(rubric(campus=CAMPUS)), "none", ["cost"]).findings[0]
    assert finding.origin.endswith(f"use --case own-campus_{finding.seed}")


@pytest.mark.parametrize(
    ("old", "new"), [("4)]", "5)]"), ('"b"', '"x"'), ('"a", "c",', '"c", "a",'), ("{}", "{'b': (1, 0)}")]
)
def test_a_fingerprint_has_all_that_a_search_is_shown(rubric, old, new):
    cases = [load_assignment(rubric(g=g)).rulebook.case("astar", "own-g_1") for g in (GRAPH, GRAPH.replace(old, new))]
    assert len(set(map(fingerprints.case_fingerprint, cases))) == 2


def test_a_family_that_fails_only_in_the_kit_is_named(rubric):
    families = load_assignment(rubric(mine=GRAPH)).rubric.families
    trouble = trouble_with("mine.py, with seed 3, line 2: KeyError: 'a'", {}, families)
    assert trouble.startswith("mine.py, with seed 3, line 2") and "likely cause" in trouble


@pytest.mark.parametrize("module", ["midway.instructor", "jinja2"])
def test_a_kit_can_import_only_what_it_holds_or_requires(module):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("requirements.txt", "tabulate>=0.9\n")
        archive.writestr("grader/midway/__init__.py", f"import tabulate, {module}")
    with pytest.raises(InputError, match=f"student.zip failed.*No module named '{module}'"):
        prove([Kit("student.zip", packed.getvalue(), 0, {})], ())


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("while True: pass", "the file's top level"),
        ("def make(seed):\n while True:\n  try:\n   while True: seed += 1\n  except: pass", "make"),
        (PANCAKES.replace("        return [(n", "        while True: pass\n        return [(n"), "successors"),
        ("import time\ndef make(seed):\n time.sleep(1000)", "make"),
    ],
    ids=["top level", "retries", "successors", "sleeps"],
)
def test_a_call_that_never_returns_is_stopped(rubric, monkeypatch, source, named):
    monkeypatch.setattr(stuck, "CALL_SECONDS", 0.1)
    monkeypatch.setattr(stuck, "WAITING_SECONDS", 0.3)
    assert re.match(rf"mine.py, with seed \d+, line \d+: {named} had not finished", refusal_of(rubric(mine=source)))


def test_time_without_the_processor_does_not_count(rubric, monkeypatch):
    monkeypatch.setattr(stuck, "CALL_SECONDS", 0.2)
    assert suite_of(rubric(mine=f"import time\ntime.sleep(0.5)\n{GRAPH}"))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (PANCAKES.replace("Dice(seed)", "Dice(None)"), "one seed must give one instance"),
        (
            PANCAKES.replace("self.successors(stack)  #", "self.successors(stack)[1:]  #"),
            r"mirror.*edge from \(.*\) to \(.*action 2",
        ),
        (PANCAKES.replace(", 1) for", ", -1) for"), r"the edge from \(.*\) to \(.*\) costs -1"),
        (PANCAKES.replace("range(6)", "range(11)"), "too large"),
        (PANCAKES.replace("def predecessors", "def other"), "no method predecessors"),
        (PANCAKES.replace("tuple(stack)", "list(stack)"), "unhashable"),
        (GRAPH.replace("{}", "{'a': (8, 0), 'b': (1, 0)}"), "not consistent.* 8 at a and 1 at b.*edge from a to b"),
        (GRAPH.replace("{}", "{'c': (1, 0)}"), "from the goal c to itself"),
        ("def make(seed):\n    return 1 / 0", "line 2: ZeroDivisionError"),
        ("def make(seed):\n    return 3", "not a solvers.Problem"),
        ("def make(seed)", "SyntaxError"),
        ("import networkx", "line 1 imports networkx"),
        ("", "no function make"),
        ("open('log', 'w')", "may not write"),
    ],
    ids=lambda value: value[-20:],
)
def test_the_audit_names_what_is_wrong(rubric, source, message):
    refusal = refusal_of(rubric(mine=source))
    assert "mine.py" in refusal and re.search(message, refusal)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('families = ["gone.py"]', "cannot read"),
        ('families = ["../a.py"]', "beside the rubric"),
        ('[cases]\nfamilies = ["a.py"]', "above the first [table]"),
    ],
)
def test_a_family_that_is_named_wrongly(tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text)
    assert message in refusal_of(tmp_path / "r.toml")

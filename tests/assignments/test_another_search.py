"""A search with its own way of being called is added as new files alone, and goes through every command."""

import re
import shlex
import shutil
import sys

import pytest

from support import ROOT, run

FOLDER = "grader/midway/assignments/callback"
NEW_FILES = {
    f"{FOLDER}/caller.py": """
from midway.guest.proxy import State, steps_in

def call(search, given):
    start, goal = (State(card[0], card) for card in (given.task.start, given.task.goal))
    return search(start=start, is_goal=goal.__eq__, moves=lambda state: steps_in(given.ask(hash(state), True)))
""",
    f"{FOLDER}/__init__.py": """
from collections import defaultdict
from pathlib import Path

from midway import KIT
from midway.assignments.callback import caller
from midway.assignments.search_base.assignment import SearchAssignment
from midway.assignments.search_base.items import ItemRule, counts_as_trap, own_results
from midway.assignments.search_base.rulebook import Rulebook
from midway.grading.feedback.advice import TITLES, Advice
from midway.grading.interface import Part
from midway.judging.conduct import Conduct
from midway.judging.faults import ANSWER_KINDS
from midway.judging.kind import SearchKind
from midway.judging.style_run import is_ordinary_public
from midway.problems.family import Draw, Family
from midway.problems.maps import SeededMap, MAPS
from midway.problems.smallgraph import parse_small_graph

RANGES = {"cases.towns": (20, 50)}
ITEMS = {"known": ItemRule("known maps", is_ordinary_public, ANSWER_KINDS),
         "other": ItemRule("others", counts_as_trap, ANSWER_KINDS)}
KIND = SearchKind(Path(caller.__file__).read_text(), {True: ""}, True, 7, lambda *_: ("", 0), "never saw {source}")

def maps(sizes, seed):
    recipe = SeededMap(1, sizes["towns"], 0)
    yield Draw(recipe, 1, recipe.problem(), public=True)

def graphs(sizes, seed):
    for spec in ("graph_S-G-9_S-A-2_A-G-2", "graph_G-S-3"):
        yield Draw(parse_small_graph(spec), 0, parse_small_graph(spec).problem())

def assignment(rubric):
    families = Family("random", maps, MAPS.readers), Family("traps", graphs, {"graph": parse_small_graph})
    advice = Advice(TITLES, defaultdict(lambda: "The task"), ())
    score = lambda style_run, points: own_results(ITEMS, style_run, points)
    return SearchAssignment(
        main=Part("callback.py", "search"),
        challenge=None,
        rubric=rubric,
        item_names={key: item.name for key, item in ITEMS.items()},
        handout=KIT / "starter/HANDOUT-callback.md",
        milestones=(),
        rulebook=Rulebook(KIND, families, Conduct, lambda case: case.states, score, (), advice),
    )
""",
    "starter/callback.py": "def search(*, start, is_goal, moves):\n    raise NotImplementedError\n",
    "starter/HANDOUT-callback.md": "# Callbacks\n\n## The task\n\nRun `python demos/replay.py`.\n",
    "starter/test_callback.py": "from midway.student.guide.checks import item_test\n"
    "test_item = item_test('callback')\n",
}
OWN_KEYS = "[points.cost]\nknown = 4\nother = 6\n[cases]\ntowns = 30\n"
RIGHT = """
def search(*, start, is_goal, moves):
    waiting, done = [(0, [(None, start)])], set()
    while waiting:
        waiting.sort(key=lambda entry: entry[0])
        cost, path = waiting.pop(0)
        if is_goal(path[-1][1]):
            return path
        if path[-1][1] not in done:
            done.add(path[-1][1])
            waiting += [(cost + step, [*path, (action, state)]) for action, state, step in moves(path[-1][1])]
"""


@pytest.fixture
def checkout(tmp_path):
    for folder in ("grader", "starter", "demos"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    default = (ROOT / "grader/midway/assignments/oneway/rubric.toml").read_text().replace('"oneway"', '"callback"')
    rubric = re.sub(r"\[points\.dfs\].*(?=\[limits\])", OWN_KEYS, default, flags=re.S)
    for name, text in (NEW_FILES | {f"{FOLDER}/rubric.toml": rubric}).items():
        assert not (tmp_path / name).exists()
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_it_is_graded_released_and_replayed(checkout, built):
    def midway(*arguments, **options):
        return run(sys.executable, "grader", *arguments, "--assignment", "callback", cwd=checkout, **options)

    (checkout / "right.py").write_text(RIGHT)
    for sandbox in ("kernel", "wasm"):
        assert midway("grade", "right.py", "--sandbox", sandbox).stdout.endswith("Score: 10/10\n")
    (checkout / "r.toml").write_text("[cases]\ntowns = 51")
    assert "from 20 to 50" in midway("grade", "right.py", "--rubric", "r.toml", status=2).stderr

    midway("release", "--out", "out")
    shutil.unpack_archive(checkout / "out/student.zip", kit := checkout / "kit")
    (kit / "starter/callback.py").write_text(RIGHT.replace("cost + step", "cost + 1"))
    printed = run(sys.executable, "-m", "pytest", cwd=kit, status=1).stdout
    replay = shlex.split(re.search(r"Replay: python (.*)", printed)[1])
    assert "Your path costs" in printed and "expand  state=S" in run(sys.executable, *replay, cwd=kit, status=1).stdout

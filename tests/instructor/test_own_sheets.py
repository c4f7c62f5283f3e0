"""The keys to sheets on a student's own code, checked by running that code apart from the grader."""

import ast
import re
import sys
from functools import partial
from itertools import combinations, pairwise, permutations, product

import pytest

from midway.assignments import load_assignment
from midway.instructor.quiz import general
from midway.instructor.quiz.making import make_sheet
from midway.instructor.quiz.own import searches
from midway.instructor.quiz.own.listing import code_in, listing
from midway.instructor.quiz.own.reading import Candidate, chosen
from midway.instructor.quiz.sheet import Question, Unfit, marked_up
from puzzles.dice import Dice
from puzzles.graph import Graph
from solvers import GenericSolver
from support import ROOT, SOLUTION, SUBMISSIONS, sweep, sweep_all_but, wrong

TWO_WAY = [SOLUTION, wrong("last_meeting"), wrong("first_touch")]
TWO_WAY += [SUBMISSIONS / "right" / f"{name}.py" for name in ("backward_on_ties", "with_a_class", "beginner_if_chains")]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]


@pytest.fixture
def drawn(monkeypatch):
    """The edges of the graph behind each picture."""
    graphs, draw = {}, searches.graph_picture

    def noting(graph, *others):
        graphs[picture := draw(graph, *others)] = [*graph.edges()]
        return picture

    monkeypatch.setattr(searches, "graph_picture", noting)
    monkeypatch.setattr(general, "graph_picture", noting)
    return graphs


def graph_of(edges):
    return Graph(sorted({*edges, *((b, a, cost) for a, b, cost in edges)}), "S", "G")


def loaded(path, question=""):
    """The file's functions, with the change that the question supposes."""
    lines = path.read_text().split("\n")
    if change := re.match(r"Suppose that line (\d+) were\n +(.*)", question):
        at = int(change[1]) - 1
        lines[at] = re.match(r"\s*", lines[at])[0] + change[2]
    exec(compile("\n".join(lines), "student", "exec"), names := {"__name__": __name__})
    return names


def searched(names, edges):
    """The states of the returned path, its cost if it is a path of the graph, and the expansions."""
    expansions, graph = [], graph_of(edges)

    def listen(event, front, node, reason):
        expansions.extend([f"{node.getState()} {'forward' if front.forward else 'backward'}"] * (event == "expand"))

    states = [state for _, state in names["search"](GenericSolver(graph, "cost", listeners=[listen])) or ()]
    costs = {(a, b): cost for a, b, cost in graph.edges()}
    steps = [costs.get(step) for step in pairwise(states)]
    is_a_path = states[:1] + states[-1:] == ["S", "G"] and None not in steps
    return " ".join(states) or "None", sum(steps) if is_a_path else None, ", ".join(expansions)


def values_after(call, line, name):
    """What the variable holds after each run of a one-line statement, by Python's own tracing."""
    values, last = [], {}

    def trace(frame, event, _):
        if frame.f_code.co_filename == "student" and not frame.f_code.co_name.startswith("<"):
            if last.pop(frame, None) == line:
                values.append(frame.f_locals.get(name))
            if event == "line":
                last[frame] = frame.f_lineno
            return trace
        return None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(earlier)
    return values


def traced_answer(text, call):
    """The answer to a question on a number that a line sets, or on how often it runs. None for any other."""
    if found := re.match(r"How many times does line (\d+) run", text):
        return str(len(values_after(call, int(found[1]), "")))
    if found := re.match(r"What does `(\w+)` hold just after line (\d+) has run for the (\w+)", text):
        value = values_after(call, int(found[2]), found[1])[ORDINALS.index(found[3])]
        return f"{value:g}" if isinstance(value, int | float) else None
    return None


def harmful_edges(changed, edges):
    joined = {frozenset(edge[:2]) for edge in [*edges, ("S", "G")]}
    states = sorted(set().union(*joined))
    absent = [(a, b, cost) for a, b in combinations(states, 2) if {a, b} not in joined for cost in range(1, 6)]
    model = loaded(SOLUTION)
    return [edge for edge in absent if cost_or_none(changed, [*edges, edge]) != searched(model, [*edges, edge])[1]]


def cost_or_none(names, edges):
    try:
        return searched(names, edges)[1]
    except Exception:
        return None


@pytest.mark.parametrize("seed", [1, sweep(2), sweep(3)])
@pytest.mark.parametrize("path", sweep_all_but(TWO_WAY[:2], TWO_WAY), ids=lambda path: path.stem)
def test_a_search_gives_the_answers_in_its_key(path, seed, drawn):
    sheet = make_sheet(load_assignment(), "kernel", path.read_bytes(), seed)
    edges, own, checked = drawn[sheet.picture], loaded(path), 0
    for text, answer in sheet.questions:
        if "Add one two-way edge" in text:
            listed = re.findall(r"(\w)-(\w) at cost ([\d or]+)", answer)
            right = [(a, b, int(cost)) for a, b, costs in listed for cost in re.findall(r"\d", costs)]
            assert right == harmful_edges(loaded(path, text), edges)
            assert searched(loaded(path, text), edges)[1] == searched(loaded(SOLUTION), edges)[1]
        elif "your code return?" in text:
            assert answer == searched(loaded(path, text), edges)[0]
            assert text.startswith("Suppose") == (answer != searched(own, edges)[0])
        elif "does your code expand" in text:
            assert answer == searched(own, edges)[2]
        elif traced := traced_answer(text, lambda: searched(own, edges)):
            assert answer == traced
        else:
            continue
        checked += 1
    assert not sheet.why_general and len(sheet.questions) == 5 and checked >= 3


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(1, 5))
def test_an_estimate_gives_the_answers_in_its_key(seed):
    path = SUBMISSIONS / "heuristic" / "weak" / "manhattan_farthest_maze.py"
    sheet = make_sheet(load_assignment(name="heuristic"), "kernel", path.read_bytes(), seed)
    function, *parts = re.findall("`(.*?)`", sheet.setting)
    if function == "errands":
        position, stops, cells = map(ast.literal_eval, parts)
        arguments = position, frozenset(stops), frozenset(cells)
    else:
        function, arguments = "tiles", ast.literal_eval(function.removeprefix("tiles"))
    returns = [each for each in sheet.questions if "return" in each.text and "From the first" not in each.text]
    for text, answer in returns:
        assert float(answer) == pytest.approx(loaded(path, text)[function](*arguments), abs=0.05)
    assert len(returns) >= 2 and len({answer for _, answer in returns}) == len(returns)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_placeholder_is_not_asked_about(seed):
    real = (SUBMISSIONS / "heuristic" / "weak" / "manhattan_farthest_maze.py").read_bytes()
    sheet = make_sheet(load_assignment(name="heuristic"), "kernel", real + b"def errands(*_):\n    return 1\n", seed)
    assert "`tiles(" in sheet.setting and len({each.answer for each in sheet.questions}) >= 4


ROUND_OF_A_SET = b"""
def tiles(*_):
    return 0
def errands(position, stops, maze):
    total = 0
    for x, y in stops:
        total += abs(x - position[0]) + abs(y - position[1])
        position = x, y
    return total
"""
FRONTIER_IN_A_SET = b"""
def search(problem, style):
    waiting, paths = {problem.start}, {problem.start: [(None, problem.start)]}
    while waiting:
        state = waiting.pop()
        if state == problem.goal:
            continue
        for action, other, _ in problem.successors(state):
            if other not in paths:
                paths[other] = [*paths[state], (action, other)]
                waiting.add(other)
    return paths[problem.goal]
"""


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(1, 9))
def test_a_search_in_the_order_of_a_set_is_not_asked_about(seed):
    assert make_sheet(load_assignment(name="oneway"), "kernel", FRONTIER_IN_A_SET, seed).why_general


@pytest.mark.parametrize("seed", [1, 3, *map(sweep, range(4, 12))])
def test_an_estimate_is_asked_about_only_where_the_order_of_a_set_makes_no_difference(seed, tmp_path):
    (path := tmp_path / "heuristic.py").write_bytes(ROUND_OF_A_SET)
    sheet = make_sheet(load_assignment(name="heuristic"), "kernel", ROUND_OF_A_SET, seed)
    if sheet.why_general:
        assert "gives no call" in sheet.why_general
        return
    position, stops, cells = map(ast.literal_eval, re.findall("`(.*?)`", sheet.setting)[1:])
    for (text, answer), order in product(sheet.questions, permutations(stops)):
        call = partial(loaded(path, text)["errands"], position, order, cells)
        assert "From the first" in text or answer == (traced_answer(text, call) or str(call()))


def test_no_question_repeats_another_or_gives_it_away():
    def asking(subjects, answer, dullness):
        return Candidate("kind", subjects, Question(str(subjects), answer), dullness)

    total, its_count, other = asking(("total", 6), "7", 0), asking((6,), "5", 1), asking((8,), "2", 2)
    candidates = [total, its_count, other, asking(("x", 3), "9", 0), asking(("y", 4), "1", 0)]
    assert chosen(candidates, [asking((4,), "9", 0)], 5, Dice(1)) == [total.question, other.question]


@pytest.mark.parametrize("seed", range(20))
def test_the_general_sheets_agree_with_the_model_answer(seed, drawn):
    model, sheet = loaded(SOLUTION), general.two_way_sheet(Dice(seed))
    path, _, expansions = searched(model, drawn[sheet.picture])
    assert [sheet.questions[at].answer for at in (0, 2)] == [expansions, path]
    assert sheet.questions[3].answer == searched(loaded(wrong("first_touch")), drawn[sheet.picture])[0]

    sheet = general.one_way_sheet(Dice(seed))
    path = searched(model, edges := drawn[sheet.picture])[0]
    rest = [edge for edge in edges if {*edge[:2]} != {*path.split()[-2:]}]
    assert [sheet.questions[at].answer for at in (2, 4)] == [path, str(searched(model, rest)[1])]


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["bidirectional", "oneway", "heuristic"])
def test_both_sandboxes_give_the_same_sheet(name):
    source = (ROOT / "solution" / f"{name}.py").read_bytes()
    kernel, wasm = (make_sheet(load_assignment(name=name), mode, source, 5) for mode in ("kernel", "wasm"))
    assert kernel == wasm and kernel.code


def test_a_listing_keeps_the_line_numbers_and_drops_only_comments():
    source = (
        b'"""One\ntwo"""\n# three\ndef f():  # four\n\t"five"\n\treturn "# six"\nif __name__ == "__main__":\n\tf()\n'
    )
    assert listing(code_in(source), {6}) == [(4, "def f():"), (6, '    return "# six"')]


def test_a_long_file_loses_the_functions_that_never_ran():
    code = code_in(b"def idle():\n" + b"    x = 1\n" * 200 + b"def used():\n    return 1\n")
    assert [at for at, _ in listing(code, {203})] == [202, 203]
    with pytest.raises(Unfit, match="too long"):
        listing(code, {2, 203})


def test_a_students_text_in_a_question_stays_text():
    html = marked_up("Is `a<b` so?\n    x = '<b>`y`'")
    assert html == 'Is <code>a&lt;b</code> so?<code class="changed">x = &#39;&lt;b&gt;`y`&#39;</code>'

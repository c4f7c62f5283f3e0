"""The words of a sheet on a student's own search, and the questions that one run of it can answer."""

import ast
from collections.abc import Iterator

from midway.instructor.quiz.own import reading
from midway.instructor.quiz.own.graphs import ADDED_COSTS
from midway.instructor.quiz.own.listing import span
from midway.instructor.quiz.own.reading import GUESSABLE, SHORT, Candidate
from midway.instructor.quiz.sheet import Question, ordinal
from midway.judging.cases import Case
from midway.judging.referee import Run
from midway.problems import styles
from midway.transcript.story import Story
from midway.transcript.turns import Deed, main_loop

ANSWER_FORM = "Give the states of the path, or None, or the line that raises an error."
MOST_STATES = 8  # of a returned path


def setting(case: Case) -> str:
    words = f'Your code, freshly loaded, searches this graph from S to G, with the style "{case.style}". Every edge '
    words += "is two-way, and a state's neighbours come in alphabetical order. "
    if len(case.kind.fronts) == 1:
        return words + "Each call of `successors` is an expansion."
    return words + (
        "A state is expanded when its neighbours are first asked for in that direction, as by `expandOnce`; a pop is "
        "no expansion. Of equal values in a front, the newest comes first. Write a node as fwd A or bwd A."
    )


def returned(run: Run) -> str:
    """The answer to "what does it return?", or "" if that has no short answer."""
    if run.ending.kind == "crashed" and run.ending.line and run.ending.error != "RecursionError":
        return f"An error at line {run.ending.line} ({run.ending.error})"
    if run.ending.kind != "returned" or len(run.path or ()) > MOST_STATES:
        return ""
    return " ".join(state for _, state in run.path) if run.path else "None"


def expansions_question(case: Case, run: Run) -> Question:
    form = " Say forward or backward for each." * (len(case.kind.fronts) > 1)
    answer = ", ".join(f"{state} {case.kind.fronts[forward]}".rstrip() for state, forward, _ in run.expansions)
    return Question(f"Which states does your code expand, in which order?{form}", answer)


def edge_words(case: Case) -> str:
    best = (
        "a path"
        if case.takes_any_path
        else "a path of fewest edges"
        if styles.counts_edges(case.style)
        else "a cheapest path"
    )
    return (
        f"On this graph the changed code returns {best}. Add one two-way edge so that it does not (an error or an "
        f"endless loop counts). Join two states that no edge joins, but not S and G, at a whole cost from "
        f"{ADDED_COSTS[0]} to {ADDED_COSTS[-1]}."
    )


def candidates(story: Story, deeds: list[Deed], run: Run) -> Iterator[Candidate]:
    known = reading.deciding(story)
    names = {name for statement in known for name in statement.writes + statement.touches}
    in_the_first_answer = {str(len(run.expansions)), *(str(state) for state, _, _ in run.expansions)}
    yield Candidate("result", (), Question(f"What does your code return? {ANSWER_FORM}", returned(run)), 1)
    yield from last_test(story, deeds)
    for each in (
        *reading.assignments(story, known),
        *reading.counts(story, known),
        *at_expansions(story, deeds, names),
    ):
        yield each._replace(dullness=each.dullness + 2 * (each.question.answer.split()[-1] in in_the_first_answer))


def at_expansions(story: Story, deeds: list[Deed], names: set[str]) -> Iterator[Candidate]:
    """What a variable holds at the moment of an expansion, unless that is only the state which is expanded."""
    expansions = [deed for deed in deeds if deed.expansion]
    at_first = story.before(expansions[0].step) if expansions else {}
    for deed in expansions[2:]:
        if story.steps[deed.step].began != deed.step:  # its line has called another function, which may change things
            continue
        for name, text in story.before(deed.step).items():
            is_told = text.split()[-1] in deed.words.split()
            if name in names and name != "_" and SHORT.fullmatch(text) and text != at_first.get(name) and not is_told:
                when = f"as your code begins its {ordinal(deed.expansion)} expansion"
                question = Question(f"What does `{name}` hold in `{story.function(deed.step)}`, {when}?", text)
                yield Candidate("at an expansion", (name,), question, 2 * (text in GUESSABLE or text[0] == "{"))


def last_test(story: Story, deeds: list[Deed]) -> Iterator[Candidate]:
    """Which line ends the search, in words that leave no choice between a `break` and the test before it."""
    loop = main_loop(story, deeds)
    tests = [at for at, step in enumerate(story.steps) if step.test and story.statement(at).is_a(ast.If, ast.While)]
    tests = [at for at in tests if loop and loop.statement in story.statement(at).within()]
    if loop is None or len(set(map(story.statement, tests))) < 2 or not (operands := story.operands(tests[-1])):
        return
    if all(SHORT.fullmatch(text) or text in ("True", "False", "None", "inf") or text[0] == "'" for _, text in operands):
        lines = f"lines {loop.statement.line} to {loop.statement.node.end_lineno}"
        words = f"Which line ends the search: of the `if`, `elif` and `while` tests in {lines}, which runs last? Give "
        words += "its number, and the value of each thing that it compares or tests, other than a constant."
        answer = f"Line {story.steps[tests[-1]].line}: " + ", ".join(f"{name} is {text}" for name, text in operands)
        last = story.statement(tests[-1])
        subjects = tuple(span(last.node)) if last.is_a(ast.If) else (last.line,)
        has_a_value = any(SHORT.fullmatch(text) and text not in GUESSABLE for _, text in operands)
        yield Candidate("stop", subjects, Question(words, answer), 4 * (not has_a_value))

"""Shows a student what their function did on an example's states: its variables side by side, and its lines."""

from midway.assignments.heuristic.examples import FlawExample
from midway.judging.faults import HANG_KINDS
from midway.transcript import telling
from midway.transcript.leads import leads
from midway.transcript.story import Story
from midway.transcript.table import WIDTH, Column, aligned, cell, clipped, first_set, ranked, values_in
from midway.transcript.telling import indented
from midway.transcript.turns import returning_step

MAX_VARIABLES = 7
MAX_IN_CALL = 9  # values that one variable took
MAX_ROWS = 12


def own_code(example: FlawExample, source: bytes) -> list[str]:
    stories = [Story(transcript, source) for transcript in example.transcripts]
    if not stories:
        return []
    story = stories[0]
    if example.flaw.kind in HANG_KINDS:
        return telling.hang_lines(story)
    if telling.raised_steps(story):
        return telling.crash_lines(story)
    end = returning_step(story)
    key = len(story.steps) - 1 if end is None else end
    best = leads(story, {key: 0})
    words = "The function ended without a return. Its last lines" if end is None else "The lines behind the estimate"
    words += " before the move" * (len(stories) > 1) + ", with their values then:"
    return [*side_by_side(stories, best), words, *indented(telling.listing(story, best, key, rows=MAX_ROWS))]


def side_by_side(stories: list[Story], best: list[int]) -> list[str]:
    """A row for each variable, with the values that it took in each call, and for what each helper returned."""
    calls = [values_in(story, range(len(story.steps)), (), MAX_IN_CALL) | results(story) for story in stories]
    order = list(
        dict.fromkeys(
            each for story in stories for each in [*first_set(story, range(len(story.steps))), *results(story)]
        )
    )
    weights = dict(telling.weights(stories[0], best))
    for function, name in order:  # the graded function's own variables come first, though its arguments are drawn
        is_argument = (function, name) in first_set(stories[0], range(1))
        weights[name] = 0.1 if is_argument else weights.get(name, 0) + (function == stories[0].function(0))
    chosen = ranked(calls, [""] * len(calls), weights)[:MAX_VARIABLES]
    if not chosen:
        return []
    width = (WIDTH - max(len(name) for _, name in chosen)) // len(calls) - 2
    rows = [[each[1], *(clipped(call.get(each, ""), width) for call in calls)] for each in order if each in chosen]
    heading = [["", "before the move", "after it"]] * (len(calls) > 1)
    return ["Your variables, with the values that each took in turn:", *indented(aligned(heading + rows))]


def results(story: Story) -> dict[Column, str]:
    """What the graded function's own calls returned, as if each helper were a variable of it."""
    returned: dict[Column, list[str]] = {}
    for at, step in enumerate(story.steps):
        if step.result and len(list(story.transcript.stack(at))) == 2:
            returned.setdefault((story.function(0), f"{story.function(at)}()"), []).append(step.result)
    return {helper: cell(texts, MAX_IN_CALL) for helper, texts in returned.items()}

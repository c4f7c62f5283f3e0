"""Searches one problem in one direction or all three, and reports."""

import argparse
import json
import sys
from contextlib import nullcontext, redirect_stdout
from functools import partial

from tabulate import tabulate

from midway.assignments.bidirectional.caller import with_lookups
from midway.assignments.bidirectional.narrator import Narrator
from midway.base.errors import InputError
from midway.base.text import one_line
from midway.base.tolerance import exceeds
from midway.guest.recorder import Recorder
from midway.guest.witness import RECORDED_LINES
from midway.pictures.audience import audience, end_trace, new_recording, watch_for, write_pictures
from midway.pictures.mistakes import cutting_pop, overlap, passed_over
from midway.pictures.recording import Mistake, Recording
from midway.problems import styles
from midway.student.demos.attempt import SearchResult, attempt
from midway.student.demos.caps import expansion_cap
from midway.student.demos.options import ASSIGNMENT, read_submission
from midway.student.demos.search_options import DIRECTIONS
from midway.student.demos.traced_problem import TracedProblem
from midway.transcript.steps import Place, Transcript
from midway.transcript.story import Story
from midway.transcript.telling import raised_steps
from midway.transcript.turns import stopping_step
from solvers import GenericSolver, Problem

MAX_SHOWN = 60  # steps of a path
OPTIMAL_STYLES = tuple(ASSIGNMENT.rubric.points)  # even those that this course gives no points for
CHECK_CAP = 100_000  # expansions, for the one-way search that checks a lone bidirectional one


def chosen_directions(options: argparse.Namespace) -> tuple[str, ...]:
    if options.json and options.direction == "all":
        raise InputError("--json needs one --direction: forward, backward or bidirectional")
    if options.direction == "bidirectional" and (options.deepening or options.limit is not None):
        raise InputError("--limit and --deepening are for one-way searches; your search makes its own fronts")
    return DIRECTIONS if options.direction == "all" else (options.direction,)


def demonstrate(problem: Problem, options: argparse.Namespace, title: str, impossible: str = "") -> int:
    """Runs the chosen searches, prints the results and writes the pictures.

    Returns the exit status. `impossible` is the reason, if it is known without searching that there is no path.
    """
    title = one_line(f"{title}, {options.style}")
    directions = chosen_directions(options)
    with redirect_stdout(sys.stderr if options.json else sys.stdout):  # only the JSON goes to stdout
        print(title)
        runs = {direction: search(problem, options, direction, impossible) for direction in directions}
        if impossible:
            print(impossible)
    if (options.svg or options.html) and not impossible:
        mark_wrong_answers(problem, options, list(runs.values()))
    write_pictures(options, [recording for _, recording in runs.values()], title)
    results = {direction: result for direction, (result, _) in runs.items()}
    if options.json:
        print(as_json(results[options.direction]))
    elif not impossible:
        print(comparison(problem, results, options.style))
    errors = [f"{direction}: {result.error}" for direction, result in results.items() if result.error]
    for error in errors:
        print(error, file=sys.stderr if options.json else sys.stdout)
    return 1 if errors else 0


def search(
    problem: Problem, options: argparse.Namespace, direction: str, impossible: str
) -> tuple[SearchResult, Recording]:
    recording = new_recording(options, problem, direction)
    submission, transcript = read_submission(options.submission), Transcript()
    recording.story = Story(transcript, submission.source)
    listeners = audience(options, recording, sys.stdout)
    narrator = Narrator(problem, options.style, listeners)
    lines = RECORDED_LINES.get(watch_for(options))
    recorder = Recorder(submission.filename, transcript.add, lines) if lines and direction == "bidirectional" else None
    if recorder:
        narrator.locate = partial(place_of, recorder, transcript)
    cap = expansion_cap(problem, options)
    # Tracing takes time, so a file that never names the problem is spared it.
    is_traced = direction == "bidirectional" and (listeners or b".problem" in submission.source)
    searched = TracedProblem(problem, narrator.requested, cap) if is_traced else problem
    solver = GenericSolver(searched, options.style, options.memory, [narrator] if listeners else [], cap)
    result = SearchResult()
    if not impossible:
        if options.trace and options.direction == "all":
            print(f"# {direction} search")
        with with_lookups([narrator]) if listeners else nullcontext():
            result = attempt(solver, direction, submission, options.limit, options.deepening, recorder)
        end_trace(options, recording, sys.stdout)
    recording.finish(result.path or result.unfollowable, impossible or str(result))
    return result._replace(seen=solver.seen), recording


def place_of(recorder: Recorder, transcript: Transcript, is_turn: bool) -> Place:
    transcript.line = recorder.mark(is_turn)
    return transcript.place


def mark_wrong_answers(
    problem: Problem, options: argparse.Namespace, runs: list[tuple[SearchResult, Recording]]
) -> None:
    """Marks each recording whose search failed, or gave a worse answer than another.

    A picture must warn of whatever the terminal would with all three directions, so a lone bidirectional search is
    checked against a forward one.
    """
    results, style = [result for result, _ in runs], options.style
    if options.direction == "bidirectional" and style in OPTIMAL_STYLES:
        cap = min(expansion_cap(problem, options), CHECK_CAP + 10 * results[0].explored)
        results.append(
            attempt(GenericSolver(problem, style, maxExplored=cap), "forward", read_submission(options.submission))
        )
    found = [result for result in results if result.path is not None and style in OPTIMAL_STYLES]
    best = min(found, key=lambda result: length(result, style) or 0, default=None)
    for result, recording in runs:
        is_beaten = best is not None and disagree([result, best], style)
        if is_beaten:
            warning = "there is one" if result.path is None else "that is not optimal"
            recording.outcome = f"WRONG: {result}, but {warning}. The searches disagree: another found {best}."
        if is_beaten or result.error:
            recording.show_best(best.path if best else None)
            recording.mistake = with_its_line(mistake_behind(result, recording), recording)


def mistake_behind(result: SearchResult, recording: Recording) -> Mistake:
    if result.unfollowable:
        return Mistake("what it returned cannot be followed")
    if result.error:
        return overlap(recording) or Mistake("it gives no path")
    return passed_over(recording) or cutting_pop(recording) or Mistake("it does not return a best path")


def with_its_line(mistake: Mistake, recording: Recording) -> Mistake:
    """A mistake that is at no event is shown at the line which ended the loop."""
    story = recording.story
    if mistake.event or story is None or not story.transcript.is_whole or raised_steps(story):
        return mistake
    return mistake._replace(step=stopping_step(story, recording.deeds()))


def length(result: SearchResult, style: str) -> float | None:
    """Returns what the style minimises: the path's number of edges, or its cost."""
    return result.edges if styles.counts_edges(style) else result.cost


def as_json(result: SearchResult) -> str:
    fields = {"found": result.path is not None, "cost": result.cost, "edges": result.edges}
    return json.dumps(fields | {"explored": result.explored, "seconds": result.seconds})


def comparison(problem: Problem, results: dict[str, SearchResult], style: str) -> str:
    rows = [
        [direction, "error" if r.error else "no" if r.path is None else "yes", r.cost, r.edges, r.explored, r.seen]
        for direction, r in results.items()
    ]
    headings = ["direction", "found", "cost", "edges", "explored", "states seen"]
    lines = [tabulate(rows, headings, floatfmt=".4f", missingval="-")]
    direction, last = list(results.items())[-1]
    if last.path is not None:
        names = [one_line(problem.describe(state)) for _, state in last.path[:MAX_SHOWN]]
        lines.append(f"{direction} path: {' > '.join(names)}{' > ...' * (len(last.path) > MAX_SHOWN)}")
    lines += [f"{direction}: {result}" for direction, result in results.items() if result.beyond is not None]
    if style in OPTIMAL_STYLES and disagree(list(results.values()), style):
        lines.append("The searches disagree, so at least one of them is not optimal.")
    return "\n".join(lines)


def disagree(results: list[SearchResult], style: str) -> bool:
    """Whether the finished searches differ in what the style minimises. One that --limit stopped has not finished."""
    finished = [result for result in results if not result.error and result.beyond is None]
    lengths = [length(result, style) for result in finished]
    found = [each for each in lengths if each is not None]
    return bool(found) and (len(found) < len(lengths) or exceeds(max(found), min(found)))

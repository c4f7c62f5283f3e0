"""Puts an example into words: its title, its section of the handout, and its states drawn in text."""

from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from midway.assignments.heuristic.boards import Sliding
from midway.assignments.heuristic.checking import MAX_COUNTED, Check, size, without_an_estimate
from midway.assignments.heuristic.diagnoses import diagnoses
from midway.assignments.heuristic.examples import FlawExample
from midway.assignments.heuristic.own_code import own_code
from midway.assignments.heuristic.puzzle import Puzzle, State
from midway.base.text import counted, number, one_line
from midway.grading.feedback import advice
from midway.grading.feedback.explain import WIDTH, quoted
from midway.guest.submission import Submission
from midway.judging.faults import LOAD_KINDS
from midway.transcript.telling import MAX_ROWS, indented

TITLES = advice.TITLES | {
    "malformed": "The estimate is not a number of moves",
    "goal": "The estimate is not 0 at the goal",
    "negative": "The estimate is negative",
    "zero": "The estimate is always 0",
    "inconsistent": "The estimate is not consistent",
    "weak": "The estimate is sound, and could save more search",
}
RULES = {
    "goal": "The estimate is 0 at the goal.",
    "negative": "An estimate is a number of moves, so it is never below 0.",
    "zero": "An estimate must save A* some search.",
    "weak": "The closer a sound estimate comes to the true distance, the less A* must explore.",
    "inconsistent": "One move may lower the estimate by at most what it costs.",
    "kept": "The estimate depends on the puzzle and the state alone, and not on earlier calls.",
}
ALWAYS_A_NUMBER = "The function returns a number for every state, within the limits."
SECTIONS = {
    "The task": "load crashed malformed runaway",
    "A sound estimate": "goal negative zero inconsistent",
    "Saving search": "weak",
    "Caches": "kept",
    "Limits": "forbidden-load forbidden died junk memory time slow",
}
MAZE_KEY = "@ is the position, o a stop, # a wall, and the top left cell is (0, 0)."


class Panel(NamedTuple):
    """One state, as the text and the picture both show it."""

    heading: str
    puzzle: Puzzle
    state: State
    caption: str


def kind_of(example: FlawExample) -> str:
    return "kept" if example.earlier else example.flaw.kind


def title(example: FlawExample) -> str:
    return "An earlier call changed the estimate" if example.earlier else TITLES[example.flaw.kind]


def section(example: FlawExample) -> str:
    return next(name for name, kinds in SECTIONS.items() if kind_of(example) in kinds.split())


def lesson(example: FlawExample, limits: dict[str, float]) -> tuple[str, str]:
    """Returns the rule that was broken and what happened, with nothing in the student's own words."""
    happened = (
        f"{example.function} gave no number for this state." if example.flaw.ending else evidence(example, limits)
    )
    happened = f"The function {happened}" if happened.startswith(example.function) else happened
    return RULES.get(kind_of(example), ALWAYS_A_NUMBER), happened.replace("With your", "With this")


def panels(example: FlawExample) -> list[Panel]:
    flaw = example.flaw
    if flaw.kind in (*LOAD_KINDS, "slow"):
        return []
    captions = [f"estimate {number(estimate)}" for estimate in flaw.estimates]
    headings = ["before the move", "after it"]
    if len(flaw.states) == 1:
        headings = ["the first race" if flaw.kind == "weak" else "this state"]
    shown = with_goal(
        [Panel(h, flaw.puzzle, s, c) for h, s, c in zip_longest(headings, flaw.states, captions, fillvalue="")]
    )
    if example.earlier:
        return with_goal([Panel("the earlier call", *example.earlier, "")], "its goal") + shown
    return shown


def with_goal(shown: list[Panel], heading: str = "the goal") -> list[Panel]:
    puzzle = shown[0].puzzle
    return [*shown, Panel(heading, puzzle, puzzle.goal, "")] if isinstance(puzzle, Sliding) else shown


def explain(example: FlawExample, submission: Submission, limits: dict[str, float], rows: int = MAX_ROWS) -> str:
    flaw, lines = example.flaw, []
    if flaw.ending and flaw.ending.line:  # an error's text stays on one line, so that it can be searched for
        lines.append(f"Line {flaw.ending.line}: {evidence(example, limits)}")
        lines += [] if example.transcripts else [quoted(submission, flaw.ending.line)]
    else:
        lines += wrap(evidence(example, limits), WIDTH)
    if shown := panels(example):
        lines += indented(side_by_side(shown))
        lines += [] if isinstance(flaw.puzzle, Sliding) else [MAZE_KEY]
    race = [first_race(example.check)] if flaw.kind == "weak" and example.check else []
    return "\n".join(
        lines + wrap(" ".join([*race, *diagnoses(example)]), WIDTH) + own_code(example, submission.source, rows)
    )


def evidence(example: FlawExample, limits: dict[str, float]) -> str:
    flaw, name = example.flaw, example.function
    match flaw.kind:
        case "goal":
            return f"{name} gave {number(flaw.estimates[0])} at the goal, where no move is needed."
        case "negative":
            return f"{name} gave {number(flaw.estimates[0])}, and no number of moves is below 0."
        case "zero":
            return f"{name} gave 0 for every state. That is sound, but it tells A* nothing, and so earns nothing."
        case "inconsistent":
            drop = number(flaw.estimates[0] - flaw.estimates[1])
            return f"One move lowers the estimate of {name} by {drop}. It costs 1, so it may lower it by at most 1."
        case "time":
            return f"One call of {name} took more than {number(limits['stall_seconds'])} s."
        case "slow":
            return f"The calls of {name} took more than {number(limits['style_seconds'])} s in all."
        case "memory":
            return f"{name} used more than {number(limits['memory_mb'])} MB of memory."
        case "weak":
            assert example.check is not None
            return savings(example.check)
    assert flaw.ending is not None
    return one_line(flaw.ending.message)


def savings(check: Check) -> str:
    count = f"{check.total:,}" if check.total <= MAX_COUNTED else f"more than {MAX_COUNTED:,}"
    words = f"With your {check.cases.function}, A* must explore {count} states in the {len(check.cases.races)} races."
    missed = [(tier, most) for tier, most in enumerate(check.cases.tiers, 1) if check.total > most]
    if not missed:
        return f"{words} That reaches every tier."
    return f"{words} Tier {missed[0][0]} needs at most {missed[0][1]:,}."


def first_race(check: Check) -> str:
    race, yours = check.cases.races[0], size(check.explored[0])
    return (
        f"The first race takes {race.distance} moves. There A* must explore {counted(yours, 'state')} "
        f"with your estimate, and {size(without_an_estimate(race)):,} without."
    )


def side_by_side(shown: list[Panel]) -> list[str]:
    columns = []
    for heading, puzzle, state, caption in shown:
        rows = puzzle.rows(state)
        widest = max(len(sign) for row in rows for sign in row)
        lines = [heading, *(" ".join(sign.rjust(widest) for sign in row) for row in rows), caption]
        columns.append((lines, max(map(len, lines)) + 4))
    height = max(len(lines) for lines, _ in columns)
    text = ["".join("".join(lines[at : at + 1]).ljust(width) for lines, width in columns) for at in range(height)]
    return [line.rstrip() for line in text if line.strip()]

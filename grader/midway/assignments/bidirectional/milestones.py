"""The order of work, and how a file's behaviour shows that it has finished each step.

The first two steps are asked of any one style, since a student may build one style at a time.
"""

from collections.abc import Callable, Mapping
from functools import partial

from midway.assignments.bidirectional.scoring import ITEMS, score, single_front_failure
from midway.assignments.search_base.items import easiest_like, own_failure
from midway.assignments.search_base.steps import Points, StyleRuns, lost_item
from midway.course.rubric import Rubric
from midway.grading.interface import Milestone
from midway.judging.failures import Failure, smallest
from midway.judging.faults import NO_PATH_KINDS
from midway.judging.style_run import StyleRun
from solvers import EmptyFrontError

TAKE_TURNS = (
    "Each turn, expand the front whose next node has the smaller `getValue()`. "
    "End the loop when either front is empty, and return `None` for now."
)
RETURN_A_PATH = (
    "Look up the next node's state in the other front. "
    "Return a candidate's two halves, joined. Any candidate will do for this step, even the first."
)
KEEP_THE_BEST = "Keep the best candidate's two nodes and its total, and go on until the rules say stop."
BFS_MAY_FALL = "This can make some bfs answers worse, and the next step mends them."
STYLE_TASKS = {
    "bfs": (
        "Make a candidate's total count edges for this style, and still choose the front by value.",
        "When the fronts meet",
    ),
    "astar": ("Add the pop and the stopping rule of astar.", "When to stop"),
}
ENDS_TOO_SOON = "On a map, the loop ended before the fronts met. `None` will do for now, once a front is empty."
ODD_CASES = (
    "Allow for no path, a start that is the goal, and a state such as `0`, which an `if` takes for false. "
    "Then allow for edges that cost 0, and for very long searches."
)


def milestones(rubric: Rubric) -> tuple[Milestone, ...]:
    points = {style: worth for style, worth in rubric.points.items() if any(worth.values())}
    leader = next(style for style in ("cost", "astar", "bfs") if style in points)  # bfs hardly needs a best candidate
    points = {leader: points[leader]} | points
    has_traps = any(worth["traps"] for worth in points.values())
    steps = [
        Milestone(
            "Choose the front", TAKE_TURNS, "Choosing the front", partial(under_every_style, front_not_chosen, points)
        ),
        Milestone(
            "Return a path", RETURN_A_PATH, "What to return", partial(under_every_style, path_not_returned, points)
        ),
    ]
    for style in points:
        task, section = first_style_task(style, points) if style == leader else STYLE_TASKS[style]
        obstacle = partial(lost_item, score, {style: points[style]}, has_traps)
        steps.append(Milestone(f'Find the best path with style "{style}"', task, section, obstacle))
    if has_traps:
        steps.append(
            Milestone("Handle the odd cases", ODD_CASES, "What to return", partial(lost_item, score, points, False))
        )
    return tuple(steps)


def first_style_task(style: str, points: Points) -> tuple[str, str]:
    sentences = [KEEP_THE_BEST]
    if style in STYLE_TASKS:
        sentences.append(STYLE_TASKS[style][0])
    if style != "bfs" and "bfs" in points:
        sentences.append(BFS_MAY_FALL)
    return " ".join(sentences), "When to stop"


def under_every_style(
    check: Callable[[StyleRun, Mapping[str, float]], Failure | None], points: Points, style_runs: StyleRuns
) -> Failure | None:
    """Returns the first style's failure if `check` fails under every style, and otherwise None."""
    failures = [check(style_runs[style], worth) for style, worth in points.items()]
    return failures[0] if all(failures) else None


def front_not_chosen(style_run: StyleRun, worth: Mapping[str, float]) -> Failure | None:
    """Returns the failure that blocks the first step, in which the fronts must take their turns until they meet.

    Faults after the meeting belong to later steps, except for a crash on an empty front.
    """
    public = [each for each in style_run.verdicts if each.case.public]
    apart = [each for each in public if not each.met]
    out_of_turn = [each._replace(conduct=tuple(fault for fault in each.conduct if not fault.met)) for each in public]
    ran_empty = [each for each in public if each.answer and each.answer.error == EmptyFrontError.__name__]
    order_counts = worth["order"] or single_front_failure(style_run.verdicts)
    failure = (
        smallest([kind for kind in NO_PATH_KINDS if kind != "illegal"], apart)  # an illegal path is for the next step
        or (smallest(["order", "skipped"], out_of_turn) if order_counts else None)
        or smallest(["crashed"], ran_empty)
    )
    failure = easiest_like(failure, style_run.verdicts)
    return failure._replace(preface=ENDS_TOO_SOON) if failure and failure.fault.kind == "missed" else failure


def path_not_returned(style_run: StyleRun, worth: Mapping[str, float]) -> Failure | None:
    """Returns the failure that blocks the step "Return a path".

    Runaway searches are ignored unless every public case has one: stopping on a board is a later step.
    """
    stopped = [each for each in style_run.verdicts if not (each.answer and each.answer.kind == "runaway")]
    return own_failure(ITEMS["paths"], stopped if any(each.case.public for each in stopped) else style_run.verdicts)

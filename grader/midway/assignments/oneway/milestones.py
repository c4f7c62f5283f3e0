"""The order of work: one style at a time on ordinary graphs, and then the odd cases under all of them."""

from functools import partial

from midway.assignments.oneway.scoring import score
from midway.assignments.search_base.steps import lost_item
from midway.course.rubric import Rubric
from midway.grading.interface import Milestone

STYLE_STEPS = {
    "dfs": ("Search depth first", 'For `"dfs"`, keep a stack and the set of expanded states, and return a path.'),
    "bfs": ("Search breadth first", 'For `"bfs"`, take the state that has waited longest.'),
    "cost": (
        "Find the cheapest path",
        'For `"cost"`, take the least path cost, and allow for a cheaper way found later.',
    ),
    "astar": ("Use the estimates", 'For `"astar"`, take the least sum of path cost and estimate.'),
}
ODD_CASES = (
    "Allow for no path, a start that is the goal, and a state such as `0`, which an `if` takes for false. "
    "Then allow for edges that cost 0, long searches and a second call."
)


def milestones(rubric: Rubric) -> tuple[Milestone, ...]:
    points = {style: worth for style, worth in rubric.points.items() if any(worth.values())}
    steps = [
        Milestone(*STYLE_STEPS[style], "The order", partial(lost_item, score, {style: worth}, True))
        for style, worth in points.items()
    ]
    odd = Milestone("Handle the odd cases", ODD_CASES, "What to return", partial(lost_item, score, points, False))
    return (*steps, odd)

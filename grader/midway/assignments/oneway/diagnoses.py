"""Diagnoses of common mistakes in a one-way search. Each is given only if a run or an experiment confirms it.

An example has been shrunk until every edge is needed. So if it reaches some state twice, the fault has to do with that.
"""

import ast
import math
from itertools import pairwise
from typing import NamedTuple

from midway.assignments.oneway.conduct import OneWayConduct
from midway.base.text import number
from midway.grading.feedback.advice import Diagnosis, Inquiry
from midway.grading.feedback.common_diagnoses import identity_tests
from midway.judging.faults import HANG_KINDS, Fault
from midway.judging.judge import Verdict, judge, path_length, retrace
from midway.judging.rebuilt_front import RebuiltFront
from midway.problems.maps import SeededMap
from midway.problems.smallgraph import SmallGraph, parse_small_graph
from solvers import State

STYLES = ("dfs", "bfs", "cost", "astar")
VALUES = {"cost": "path cost", "astar": "path cost plus its estimate"}
WEIGHTED = tuple(VALUES)
OUT_OF_TURN = ("order", "late", "early", "choice")  # the faults to which a wrong order leads
MAP = SeededMap(1, 80, 60)  # a map on which each style has an order of its own
# No state is reached twice here, and neither a step's cost nor an estimate alone gives the right order.
TREE = parse_small_graph(
    "graph_S-A-4_A-B-3_B-G-15_S-C-6_C-D-3_S-E-1_E-F-19_S-H-13_h-A-5-0_h-B-4-0_h-C-1-0_h-E-20-0_h-F-3-0_h-H-1-0"
)
# A is queued at 30, and then reached at 6. A search that keeps the 30 takes D first.
DIAMOND = parse_small_graph("graph_S-A-30_S-B-3_B-A-3_A-G-6_S-D-20_D-G-1")
LONE_DIAMOND = parse_small_graph("graph_S-A-30_S-B-3_B-A-3_A-G-6")  # with no D, the answer shows which way was kept
# The second way to A is cheaper by 1, or dearer by 1, which is less than A's estimate.
CLOSE_CALLS = [parse_small_graph(f"graph_S-A-{first}_S-B-3_B-A-2_A-G-6_h-A-6-0") for first in (6, 4)]


class Sighting(NamedTuple):
    """A record that an expansion showed a state which was known already."""

    turn: int
    source: State
    state: State
    length: float
    known_length: float
    was_expanded: bool


def second_sightings(inquiry: Inquiry) -> list[Sighting]:
    case, found = inquiry.case, []

    def follow(turn: int, source: State, front: RebuiltFront, _: RebuiltFront) -> None:
        known = dict(front.lengths)
        for _action, state, cost in case.problem.successors(source):
            length = known.get(source, math.inf) + (1 if case.style == "bfs" else cost)
            if state in known:
                was_expanded = state in front.expanded or state == source
                found.append(Sighting(turn, source, state, length, known[state], was_expanded))
            known[state] = min(length, known.get(state, math.inf))

    if case.drawable:
        retrace(case, inquiry.run, follow)
    return found


def is_out_of_order(verdict: Verdict) -> bool:
    return any(fault.kind == "order" for fault in verdict.conduct)


def compared_entries(inquiry: Inquiry) -> Diagnosis | None:
    if inquiry.fault.error != "TypeError" or "not supported between instances" not in inquiry.fault.evidence:
        return None
    words = (
        "When two values tie, a heap or a sort goes on to compare the rest of the entries, and states have no order. "
        "Put a running count after the value, as in (value, count, state)."
    )
    return Diagnosis("compared", words)


def odd_case(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a wrong answer on a case that has no path, or whose start is the goal.

    Ordinary graphs are preferred as examples, so an odd one was chosen only because the fault needs it.
    """
    case = inquiry.case
    if inquiry.fault != inquiry.verdict.answer:
        return None
    if case.problem.start == case.problem.goal:
        return Diagnosis("at-goal", "Test the start itself, and not only its successors. Its path is [(None, start)].")
    if case.optimum.path is None:
        return Diagnosis("no-path", "When the queue runs empty, there is no path, and the answer is None.")
    return None


def repeated_expansion(inquiry: Inquiry) -> Diagnosis | None:
    if inquiry.fault.kind != "twice" or not inquiry.case.drawable:
        return None
    turn, taken = inquiry.fault.turn, [state for state, _, _ in inquiry.run.expansions]
    state = taken[turn - 1]
    sightings = [each for each in second_sightings(inquiry) if each.state == state and each.turn < turn]
    if not sightings:
        lines = [note.line for note in inquiry.notes("request") if note.turn == turn - 1]
        words = f"Only one way to {state} had been shown. Every call of successors is an expansion, so keep its result."
        return Diagnosis("asked-again", words, lines[0] if lines else 0)
    if all(each.was_expanded for each in sightings):
        words = f"{sightings[0].source} leads back to {state}. Remember every expanded state, the start included."
        return Diagnosis("requeued", words)
    words = (
        f"{state} was shown twice while it waited, and was then expanded for each of those. "
        "Just before you expand a state, check that it has not been expanded in the meantime, and never unmark one."
    )
    return Diagnosis("unchecked" if inquiry.case.style == "dfs" else "stale", words)


def goal_by_identity(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a goal test that uses `is`, so that the search expands the goal and returns no path."""
    case, expanded = inquiry.case, [state for state, _, _ in inquiry.run.expansions]
    tests = [test for test in identity_tests(inquiry.source) if ast.unparse(test).endswith(".goal")]
    if not tests or case.problem.goal not in expanded or inquiry.run.path:
        return None
    words = "`is` asks whether two states are one object, and equal states need not be. Compare them with ==."
    return Diagnosis("identity", words, tests[0].lineno)


def last_neighbour(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a search that tests or returns the last neighbour, in place of the state that it took.

    Its path ends at a last neighbour, or it passes the goal by. Neither happens if the goal is listed last.
    """
    case, run, graph = inquiry.case, inquiry.run, inquiry.case.recipe
    if not isinstance(graph, SmallGraph) or inquiry.fault.kind not in ("illegal", "missed", "late"):
        return None
    others = {steps[-1][1] for _, _, steps in run.expansions if steps} - {graph.goal}
    ends_astray = run.path is not None and run.path[-1][1] in others
    if not ends_astray and all(state != graph.goal for state, _, _ in run.expansions):
        return None
    goal_last = graph._replace(arcs=tuple(sorted(graph.arcs, key=lambda arc: arc[1] == graph.goal)))
    if inquiry.examine(case.but_on(goal_last), "")[1].faults:
        return None
    words = (
        "The fault goes away if the goal is the last of the neighbours. After a `for` loop, its variable still holds "
        "the last one. Test, and return the path of, the state that you took from the frontier."
    )
    return Diagnosis("last-neighbour", words)


def other_style(inquiry: Inquiry) -> Diagnosis | None:
    style = inquiry.case.style
    if inquiry.fault.kind not in OUT_OF_TURN:
        return None
    case = inquiry.case.but_on(MAP)
    run, verdict = inquiry.examine(case, "")
    if not is_out_of_order(verdict):
        return None
    for other in STYLES:
        if not is_out_of_order(judge(case._replace(style=other).but_on(MAP), run, OneWayConduct)):
            words = f"Under {style}, your search of a whole map goes in the order of {other}."
            return Diagnosis("estimates" if (style, other) == ("astar", "cost") else "other-style", words)
    return None


def first_sight(inquiry: Inquiry) -> Diagnosis | None:
    case, run, goal = inquiry.case, inquiry.run, inquiry.case.problem.goal
    if case.style not in WEIGHTED or inquiry.fault.kind not in ("early", "choice") or run.path is None:
        return None
    shows_goal = [any(state == goal for _, state, _ in steps) for _, _, steps in run.expansions]
    if shows_goal.count(True) != 1 or not shows_goal[-1]:
        return None
    _, elsewhere = inquiry.examine(case.but_on(parse_small_graph("graph_S-G-30_S-A-3_A-G-3")), "")
    if elsewhere.expansions != 1:
        return None
    words = (
        f"The goal was queued at {number(path_length(case, run.path))}, while a cheaper way could still be found. "
        f"Under {case.style}, test for the goal when you take a state from the queue."
    )
    return Diagnosis("first-sight", words)


def overwritten_parent(inquiry: Inquiry) -> Diagnosis | None:
    run, fault = inquiry.run, inquiry.fault
    if not inquiry.verdict.met or is_out_of_order(inquiry.verdict):
        return None
    no_better = [each for each in second_sightings(inquiry) if each.length >= each.known_length]
    advice = "Set a parent only for a state that is new, or that this step reaches more cheaply."
    if fault.kind in HANG_KINDS or fault.error == "RecursionError":
        for back in (each for each in no_better if each.was_expanded):
            words = (
                f"It hangs after seeing the goal, and only because {back.source} leads back to {back.state}. "
                f"If that makes {back.source} its parent, the parents form a loop. {advice}"
            )
            return Diagnosis("overwritten", words)
    elif fault.kind == "choice" and run.path:
        hops = list(pairwise(state for _, state in run.path))
        for worse in (each for each in no_better if each.length > each.known_length):
            if (worse.source, worse.state) in hops:
                words = f"Your path takes a step from {worse.source} to {worse.state} that was seen after a better way."
                return Diagnosis("overwritten", f"{words} {advice}")
    return None


def odd_edge(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a mishandled edge of cost 0, or mishandled parallel edges.

    As in odd_case, an example has such edges only if no plainer graph showed the fault.
    """
    graph = inquiry.case.recipe
    if not isinstance(graph, SmallGraph) or inquiry.case.style not in WEIGHTED or inquiry.fault.kind not in OUT_OF_TURN:
        return None
    if any(inquiry.examine(inquiry.case.but_on(plain), "")[1].faults for plain in (DIAMOND, *CLOSE_CALLS)):
        return None
    if any(cost == 0 for _, _, cost in graph.arcs):
        words = "0 is a cost like any other. Do not test a cost with `if`, `not` or `or`, which take 0 for none."
        return Diagnosis("free-edge", words)
    if graph.has_parallel_arcs():
        words = "Two edges may join the same states. Keep both the cost and the action of the cheaper one."
        return Diagnosis("parallel-edges", words)
    return None


def cheaper_way(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a mishandled cheaper way to a queued state.

    It applies if the example has such a way, and the search has no fault on a tree, where no state is reached twice.
    """
    case = inquiry.case
    cheaper = [each for each in second_sightings(inquiry) if each.length < each.known_length and not each.was_expanded]
    if case.style not in WEIGHTED or not cheaper or faults_on_a_tree(inquiry):
        return None
    seen = both_ways(cheaper[0])
    if inquiry.fault.kind == "crashed":
        return Diagnosis("cheaper-way", f"{seen} The search crashes only where that happens.")
    run, _ = inquiry.examine(case.but_on(DIAMOND), "")
    keeps_its_place = [state for state, _, _ in run.expansions[:3]] == ["S", "B", "D"]
    answer = inquiry.examine(case.but_on(LONE_DIAMOND), "")[1].answer
    keeps_its_parent = answer is not None and answer.kind == "choice"
    if keeps_its_place and keeps_its_parent:
        words = (
            "Your search keeps the first way to a queued state, however dear. Mark a state when you expand it, not "
            "when you queue it; and if you do test for a cheaper way, compare the new path cost with the old one."
        )
        return Diagnosis("seen-when-queued", f"{seen} {words}")
    if keeps_its_parent:
        return Diagnosis("old-parent", f"{seen} A cheaper way must replace the state's parent and action too.")
    if keeps_its_place:
        return Diagnosis("cheaper-way", f"{seen} Your search takes the new way, but leaves the old value in its queue.")
    words = (
        "Compare the new path cost with the old path cost, with no other number and no tolerance. If it is less, "
        f"replace the state's cost, parent and action, and queue it again by its whole {VALUES[case.style]}, not by "
        "the cost of the last step. If you change or remove an entry of a heap, restore the heap's order."
    )
    return Diagnosis("cheaper-way", f"{seen} {words}")


def dearer_way(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a second way to a queued state that is no cheaper, and so should have changed nothing."""
    second = [each for each in second_sightings(inquiry) if not each.was_expanded]
    if inquiry.case.style not in WEIGHTED or not second or faults_on_a_tree(inquiry):
        return None
    words = (
        f"{both_ways(second[0])} That is no cheaper, so it must change nothing. "
        "Compare the new path cost with the old path cost, and with no other number."
    )
    return Diagnosis("dearer-way", words) if inquiry.fault.kind in OUT_OF_TURN else None


def wrong_value(inquiry: Inquiry) -> Diagnosis | None:
    style = inquiry.case.style
    if style not in WEIGHTED or inquiry.fault.kind not in OUT_OF_TURN:
        return None
    if not any(fault.kind == "order" for fault in faults_on_a_tree(inquiry)):
        return None
    words = f"It is out of order even where no state is reached twice. Queue each state by its own {VALUES[style]}."
    return Diagnosis("wrong-value", words)


def faults_on_a_tree(inquiry: Inquiry) -> tuple[Fault, ...]:
    return inquiry.examine(inquiry.case.but_on(TREE), "")[1].faults


def both_ways(way: Sighting) -> str:
    return (
        f"{way.state} was reached at a path cost of {number(way.known_length)}, "
        f"and then from {way.source} at {number(way.length)}."
    )

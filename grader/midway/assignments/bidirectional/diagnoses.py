"""Diagnoses of common mistakes in a bidirectional search. Each is given only if a run or an experiment confirms it."""

import math
from itertools import islice, pairwise

from midway.assignments.bidirectional.caller import PATH_COSTS
from midway.assignments.bidirectional.scoring import CONDUCT_KINDS
from midway.grading.feedback.advice import Diagnosis, Inquiry
from midway.judging.cases import Case
from midway.judging.judge import IllegalPath, replay, retrace
from midway.judging.proof import best_shown
from midway.judging.rebuilt_front import RebuiltFront
from midway.judging.referee import Note, Run
from midway.problems.maps import SeededMap
from midway.problems.smallgraph import SmallGraph, inner_names
from solvers import EmptyFrontError, Path, Problem, State

WAYS = {True: "forward", False: "backward"}
CHAIN = SmallGraph((("S", "A", 2), ("A", "B", 2), ("B", "C", 2), ("C", "G", 2)))
TELLING_MAP = SeededMap(4, 80, 0)  # a map on which ordering by path cost and by value soon differ
TELLING_TURNS = 12  # the fronts do not meet on that map within this many turns


def solve_call(inquiry: Inquiry) -> Diagnosis | None:
    calls = inquiry.notes("solve")
    if not calls or inquiry.fault.kind not in (*CONDUCT_KINDS, "one-way"):
        return None
    return Diagnosis("one-way", "solver.solve() is a one-way search, and its expansions count as yours.", calls[0].line)


def missing_front(inquiry: Inquiry) -> Diagnosis | None:
    roots = inquiry.notes("root")
    if len({note.forward for note in roots}) != 1 or inquiry.notes("solve") or inquiry.notes("request"):
        return None
    if len(roots) == 1 and not inquiry.run.expansions:  # the search may have failed before making its second front
        return None
    made, missing = WAYS[roots[0].forward], WAYS[not roots[0].forward]
    words = (
        f"There is no {missing} front: every front that it made is a {made} one. "
        f"Pass {not roots[0].forward} as the third argument of the other."
    )
    return Diagnosis(f"no-{missing}", words, roots[-1].line)


def wrong_key(inquiry: Inquiry) -> Diagnosis | None:
    if not (lookups := inquiry.notes("lookup")):
        return None
    words = "This looks up something that is not a state, and so never finds a node. Pass it node.getState()."
    return Diagnosis("lookup", words, lookups[0].line)


def swapped_halves(inquiry: Inquiry) -> Diagnosis | None:
    problem, path = inquiry.case.problem, inquiry.run.path
    if inquiry.fault.kind != "illegal" or not path:
        return None
    if is_legal(problem, turned_round(path)):
        words = (
            "The path runs from the goal to the start. That happens when the candidate's two nodes are in the wrong "
            "order: computeFullPath(True) is for the forward node and computeFullPath(False) for the backward one, "
            "whichever front found the candidate."
        )
        return Diagnosis("halves", words)
    # On a graph of one edge, a path that was reversed as a whole looks the same. A longer one tells them apart.
    chain = inquiry.case.but_on(CHAIN)
    if has_halves_exchanged(problem, path) and has_halves_exchanged(chain.problem, inquiry.examine(chain, "")[0].path):
        words = "The two halves are right, but joined in the wrong order. The forward node's half comes first."
        return Diagnosis("halves", words)
    return None


def has_halves_exchanged(problem: Problem, path: Path | None) -> bool:
    at = next((at for at, pair in enumerate(path or []) if pair == (None, problem.start)), 0)
    return bool(path and at and is_legal(problem, path[at:] + path[:at]))


def turned_round(path: Path) -> Path:
    """Returns the path reversed, with each action still between the same two states."""
    steps = [(action, before) for (_, before), (action, _) in pairwise(path)]
    return [(path[0][0], path[-1][1]), *reversed(steps)]


def is_legal(problem: Problem, path: Path) -> bool:
    try:
        replay(problem, path)
    except IllegalPath:
        return False
    return True


def own_request(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a direct request for neighbours that counted as an extra expansion.

    This applies only to a search that uses fronts: one with its own queues makes every expansion by a request.
    """
    turn = inquiry.fault.turn
    if not turn or not inquiry.notes("front"):
        return None
    # A request is to blame if it is the expansion at fault, or made the state's first expansion of two.
    state = inquiry.run.expansions[turn - 1][0]
    blamed = [note for note in inquiry.notes("request") if note.turn < turn and note.state == state]
    if not blamed:
        return None
    note = blamed[-1]
    call = f"solver.problem.{'successors' if note.forward else 'predecessors'}({inquiry.case.problem.describe(state)})"
    words = f"{call} asked for neighbours that had not been shown, which counts as an expansion."
    return Diagnosis("request", words, note.line)


def wrong_pop(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a node that was popped and not expanded, if it lay on the best path or was due for expansion."""
    fault = inquiry.fault
    if fault.kind == "early" or (fault.kind == "missed" and not inquiry.verdict.proved):
        at_stake = [state for _, state in inquiry.case.optimum.path or []]
    else:
        at_stake = [fault.passed_over] if fault.kind in ("skipped", "order") else []
    pop = next((n for n in inquiry.notes("pop") if n.state in at_stake and not is_excused(n, inquiry.run)), None)
    if pop is None or inquiry.notes("solve"):  # solve() itself ends on a pop
        return None
    words = (
        f"The {WAYS[pop.forward]} front popped {inquiry.case.problem.describe(pop.state)} without expanding it, "
        f"though the {WAYS[not pop.forward]} front had not expanded it either."
    )
    return Diagnosis("popped", words, pop.line, pop)


def pop_for_peek(inquiry: Inquiry) -> Diagnosis | None:
    pops = inquiry.notes("pop")
    if inquiry.fault.error != EmptyFrontError.__name__ or inquiry.run.expansions or not pops:
        return None
    words = "This takes the root off its front. expandOnce() pops a node itself, so look at it with peek()."
    return Diagnosis("popped", words, pops[0].line, pops[0])


def is_excused(pop: Note, run: Run) -> bool:
    """Whether a pop was harmless: the other front had expanded the state, or the search asked for its neighbours."""
    return any(
        state == pop.state and (forward == pop.forward or turn < pop.turn)
        for turn, (state, forward, _) in enumerate(run.expansions)
    )


def forgotten_pop(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses an astar search that hangs on a node which it should pop, when it is too soon to stop."""
    case = inquiry.case
    if case.style != "astar" or inquiry.fault.kind != "time" or not inquiry.notes("front"):
        return None
    forward, backward = retrace(case, inquiry.run)
    popped = {(note.state, WAYS[note.forward]) for note in inquiry.notes("pop")}
    least = min(forward.waiting(backward)[0], backward.waiting(forward)[0])
    for front, other in ((forward, backward), (backward, forward)):
        for state in (state for state in front.unexpanded() if state in other.expanded):
            value = front.values[state]
            if value <= least and value < best_shown(forward, backward) and (state, front.name) not in popped:
                words = (
                    f"{case.problem.describe(state)} is next in the {front.name} front, and explored in the other. "
                    "Until that front pops it, every turn finds the same node."
                )
                return Diagnosis("unpopped", words)
    return None


def added_values(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses a candidate's total that adds values in place of path costs.

    Such a total is too large, so the search picks the wrong candidate or stops late. It cannot cause an early stop.
    """
    if inquiry.case.style != "astar" or inquiry.fault.kind not in ("choice", "effort"):
        return None
    run = inquiry.cured_by(inquiry.case, PATH_COSTS)
    sums = [note for note in run.notes if note.kind == "sum"] if run else []
    if not sums:
        return None
    words = (
        "This sum adds a node's getValue(), which under astar includes its estimate. A candidate's total adds the two "
        "path costs alone, and with getPathCost() here this fault goes away. The totals in a trace are the "
        "grader's own, and not those of your sum."
    )
    return Diagnosis("values", words, sums[0].line)


def ignored_estimates(inquiry: Inquiry) -> Diagnosis | None:
    """Diagnoses an astar search that goes by path cost alone.

    The search is rerun on a map, because a small graph's few turns fit many orders.
    """
    if inquiry.case.style != "astar" or inquiry.fault.kind not in ("skipped", "order", "effort"):
        return None
    case = inquiry.case.but_on(TELLING_MAP)
    run, _ = inquiry.examine(case, "")
    if takes_the_nearer(case._replace(style="cost"), run, within_a_front=True):
        mistake = "each front takes its nodes in order of path cost"
    elif takes_the_nearer(case, run, within_a_front=False):
        mistake = "the search takes the front whose next node has the smaller path cost"
    else:
        return None
    words = (
        f"Under astar, {mistake}, and so ignores the estimates. A node's value is its path cost plus its estimate, "
        "as getValue() gives it on a front with no key of its own."
    )
    return Diagnosis("estimates", words)


def takes_the_nearer(case: Case, run: Run, within_a_front: bool) -> bool:
    """Whether each of the first TELLING_TURNS expansions had a path cost no greater than its rival's.

    The rival is the next node of the same front if `within_a_front`, and otherwise that of the other front.
    """
    is_nearer = []

    def follow(turn: int, state: State, front: RebuiltFront, other: RebuiltFront) -> None:
        holder, rest = (front, other) if within_a_front else (other, front)
        rival = holder.waiting(rest)[2]
        is_nearer.append(front.lengths.get(state, math.inf) <= holder.lengths.get(rival, math.inf))

    retrace(case, run._replace(expansions=run.expansions[:TELLING_TURNS]), follow)
    return len(is_nearer) == TELLING_TURNS and all(is_nearer)


def empty_front(inquiry: Inquiry) -> Diagnosis | None:
    case = inquiry.case
    if inquiry.fault.kind != "missed" or not isinstance(case.recipe, SmallGraph):
        return None
    forward, backward = retrace(case, inquiry.run)
    empty = [a.name for a, b in ((forward, backward), (backward, forward)) if a.waiting(b)[0] == math.inf]
    if not empty or not inquiry.verdict.met:
        return None
    if not inquiry.cured_by(case.but_on(with_dead_ends(case.recipe))):
        return None
    words = (
        f"The {empty[0]} front ran empty, and search returned None although the fronts had met. With dead ends added, "
        "so that neither runs empty, it returns a path. An empty front ends the search, but does not mean that there "
        "is no path: the answer is then the best candidate so far, from either front."
    )
    return Diagnosis("ran-empty", words)


def with_dead_ends(graph: SmallGraph) -> SmallGraph:
    """Returns the graph with a dead-end chain at each root, too long and too costly for a front to exhaust."""
    states, dear = graph.states(), sum(cost for _, _, cost in graph.arcs) + 3
    names = (name for name in inner_names() if name not in states)
    out, back = (list(islice(names, len(states) + 1)) for _ in range(2))
    hops = [*pairwise(["S", *out]), *pairwise([*back, graph.goal])]
    return graph._replace(arcs=graph.arcs + tuple((a, b, dear) for a, b in hops))

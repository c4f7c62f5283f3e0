"""Small seeded graphs. Each shape is built to bring out one kind of mistake.

route   A chain of edges from S to G.
sight   How much of a route's cost its estimates reveal, from 0 (none) to 1 (all).
decoy   A route that costs `gap` more than the best one.

Leave to the dice only what does not matter to the trap, or some seed will let the mistake through.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from midway.problems.family import Draw, Family, Sizes, case_seed
from midway.problems.smallgraph import Arc, Hint, SmallGraph, inner_names, parse_small_graph
from puzzles.dice import Dice
from puzzles.grain import GRAIN, rounded

HAIRS = (2**-2, 2**-5, 2**-11, GRAIN)
HUGE = 10**13  # a float still holds whole numbers exactly at a hundred times this


class Lane(NamedTuple):
    """The plan for one route."""

    costs: Sequence[float]
    sight: float


def side_by_side(dice: Dice, *routes: Lane) -> SmallGraph:
    """Builds a graph of routes that share only their ends, in a random order so that no tie-break is favoured."""
    names = inner_names()
    arcs: list[Arc] = []
    hints: list[Hint] = []
    for costs, sight in dice.shuffled(routes):
        stops = ["S", *(next(names) for _ in costs[1:]), "G"]
        arcs += [(a, b, rounded(cost)) for (a, b), cost in zip(pairwise(stops), costs, strict=True)]
        for name, behind in zip(stops[1:-1], accumulate(costs), strict=False):
            hints.append((name, glimpse(sum(costs) - behind, sight), glimpse(behind, sight)))
    return SmallGraph(tuple(arcs), tuple(hints))


def glimpse(distance: float, sight: float) -> float:
    """Returns an estimate that reveals the share `sight` of a distance.

    It is exact near the far end, so that astar does not get a second look at a candidate that it forgot.
    """
    return max(int(distance * sight), min(int(distance), 3))


def split(dice: Dice, total: int, steps: int) -> list[float]:
    """Splits `total` at random into `steps` positive whole costs."""
    cuts = sorted(dice.shuffled(range(1, total))[: steps - 1])
    return [b - a for a, b in pairwise([0, *cuts, total])]


def any_sight(dice: Dice) -> float:
    return dice.pick([0, 0.5, 0.8, 1, 1])


def bridge(dice: Dice, total: float) -> list[float]:
    """Returns the costs of a route with one long edge in the middle, which the fronts see across early."""
    ramps = dice.between(0, 2), dice.between(0, 2)
    return [cost for cost in (ramps[0], total - sum(ramps), ramps[1]) if cost]


def with_noise(dice: Dice, graph: SmallGraph, arcs: int, costs: Sequence[float]) -> SmallGraph:
    states = graph.states()
    extra = [(dice.pick(states), dice.pick(states), dice.pick(costs)) for _ in range(arcs)]
    return graph._replace(arcs=tuple(dice.shuffled([*graph.arcs, *extra])))


def first_touch(dice: Dice, gap: float = 1) -> SmallGraph:
    """The fronts touch on the decoy long before they meet on the best route."""
    half = dice.between(3, 6)
    best = split(dice, half, dice.between(1, 3)) + split(dice, half, dice.between(1, 3))
    return side_by_side(dice, Lane(best, 1), Lane(bridge(dice, 2 * half + gap), dice.pick([0, 1])))


def last_meeting(dice: Dice, gap: float = 1) -> SmallGraph:
    """The best route is seen early, and the fronts go on to meet in the middle of the decoy."""
    half = dice.between(5, 8)
    return side_by_side(dice, Lane(bridge(dice, 2 * half), any_sight(dice)), Lane([half, half + gap], 0))


def one_sided(dice: Dice) -> SmallGraph:
    """Only one front ever finds the best candidate, between two that both fronts find."""
    half = dice.between(6, 9)
    best = Lane([1, 2 * half - 4, 3], 0)
    return side_by_side(dice, best, Lane([2 * half + dice.between(1, 3)], 0), Lane([half, half + 1], 0))


def crowd(dice: Dice) -> SmallGraph:
    """The search finds many candidates, each a little better or worse than the one before."""
    rising = list(range(24, 24 + dice.between(3, 8)))
    totals = dice.pick([rising, rising[::-1], dice.shuffled(rising), dice.shuffled(rising)])
    routes = [Lane([at, total - at], 0) for at, total in enumerate(totals, 1)]
    return side_by_side(dice, *routes, Lane([16, 17], 0))


def up_and_down(dice: Dice) -> SmallGraph:
    """The search finds the best candidate, then a much worse one, then one in between."""
    best = dice.between(16, 18)
    worse = [Lane([5, best - 5 + dice.between(3, 4)], 0), Lane([6, best - 6 + 2], 0)]
    return side_by_side(dice, Lane([1, best - 2, 1], 0), *worse, Lane([9, best - 8], 0))


def bottleneck(dice: Dice) -> SmallGraph:
    """All routes share their first edge, so a front runs dry just after a worse candidate or two."""
    neck, direct = dice.between(6, 8), dice.between(9, 11)
    arcs: list[Arc] = [("S", "A", neck), ("A", "G", direct)]
    arcs += [("A", "B", dice.between(3, 4)), ("B", "G", direct + 2), ("A", "C", 1), ("C", "G", direct + 3)]
    return SmallGraph(tuple(arcs))


def worse_then_better(dice: Dice) -> SmallGraph:
    """A bottleneck whose first candidate is the worst, and whose last is not the best."""
    neck = dice.between(4, 6)
    routes = [("B", 1, 8), ("C", 2, dice.between(9, 10))]
    arcs = [arc for name, first, last in routes for arc in (("A", name, first), (name, "G", last))]
    return SmallGraph((("S", "A", neck), ("A", "G", dice.between(13, 15)), *arcs))


def through_a_candidate(dice: Dice) -> SmallGraph:
    """The best route runs through states that the other front first sees over a costly edge."""
    graph = side_by_side(dice, Lane(split(dice, 12, dice.between(4, 5)), any_sight(dice)))
    (first, _, ahead), (last, behind, _) = graph.hints[0], graph.hints[-1]
    shortcuts = ((first, "G", 12 + ahead), ("S", last, 12 + behind))
    return graph._replace(arcs=graph.arcs + shortcuts)


def blind_decoy(dice: Dice, gap: float = 1) -> SmallGraph:
    """Under astar, both fronts explore the decoy's middle before either starts on the best route."""
    half = dice.between(4, 7)
    best = Lane(split(dice, 2 * half, dice.between(3, 5)), 1)
    return side_by_side(dice, best, *[Lane([half, half + gap], 0)] * dice.between(1, 2))


def by_a_hair(dice: Dice) -> SmallGraph:
    """The decoy costs only a fraction more, so rounding, a loose tolerance or a slightly early stop picks it."""
    return dice.pick([first_touch, last_meeting, blind_decoy])(dice, dice.pick(HAIRS))


def finest_hair(dice: Dice, hair: float = GRAIN) -> SmallGraph:
    """The best route is found last, just before the stop, and wins by the least that is graded."""
    half = dice.between(3, 7)
    decoy = Lane(bridge(dice, 2 * half + hair), 0)
    return side_by_side(dice, decoy, Lane([half - 1, 1, 1, half - 1], 1))


def finest_hair_first(dice: Dice, hair: float = GRAIN) -> SmallGraph:
    """The best route wins by as little as in finest_hair, but is found first."""
    return last_meeting(dice, hair)


def just_below_whole(dice: Dice) -> SmallGraph:
    """The decoy's total is whole and the best a hair less, which rounding up confuses."""
    graph, hair = dice.pick([finest_hair, finest_hair, finest_hair_first])(dice), GRAIN
    return graph._replace(
        arcs=tuple((a, b, rounded(cost - hair * (a == "S"))) for a, b, cost in graph.arcs),
        hints=tuple((name, ahead, rounded(max(0, behind - hair))) for name, ahead, behind in graph.hints),
    )


def edges_against_cost(dice: Dice) -> SmallGraph:
    """The more edges a route has, the less it costs."""
    steps, total = dice.between(1, 5), dice.between(12, 18)
    routes = [Lane(split(dice, total - 2 * more, steps + more), any_sight(dice)) for more in range(3)]
    return side_by_side(dice, *routes[: dice.between(2, 3)])


def start_is_goal(dice: Dice) -> SmallGraph:
    loop = side_by_side(dice, Lane(split(dice, 6, dice.between(1, 3)), 0)).renamed({"G": "S"})
    return SmallGraph(loop.arcs[: dice.between(0, 3)], goal="S")


def next_door(dice: Dice) -> SmallGraph:
    """One edge joins the ends. A detour may be cheaper."""
    detours = [Lane(split(dice, dice.between(4, 9), 2), any_sight(dice)) for _ in range(dice.between(0, 2))]
    return with_noise(dice, side_by_side(dice, Lane([6], 0), *detours), dice.between(0, 2), [3, 6, 9])


def no_path(dice: Dice) -> SmallGraph:
    """A route with one edge missing or pointing the wrong way."""
    graph = side_by_side(dice, Lane(split(dice, 12, dice.between(1, 5)), any_sight(dice)))
    a, b, cost = broken = dice.pick(graph.arcs)
    arcs = [arc for arc in graph.arcs if arc != broken]
    returns = [(y, x, c) for x, y, c in arcs if dice.chance(0.5)] + [(b, a, cost)] * dice.between(0, 1)
    return graph._replace(arcs=tuple(arcs + returns))


def front_runs_dry(dice: Dice) -> SmallGraph:
    """One front has nothing left to expand when the answer is already known."""
    costs = [1] * dice.between(0, 3) + [dice.between(3, 9)]
    graph = side_by_side(dice, Lane(costs, any_sight(dice)))
    return graph._replace(arcs=graph.arcs + (("Z", "G", 20),) * dice.between(0, 1))


def parallel_edges(dice: Dice) -> SmallGraph:
    """Every edge has a costlier twin, so the path needs the cheap action at each step, and not just the states."""
    graph = side_by_side(dice, Lane(split(dice, 12, dice.between(1, 6)), any_sight(dice)))
    dearer = [(a, b, cost + dice.between(1, 4)) for a, b, cost in graph.arcs]
    return graph._replace(arcs=tuple(dice.shuffled([*graph.arcs, *dearer])))


def free_edges(dice: Dice) -> SmallGraph:
    """Some edges cost 0, and so may the whole best path."""
    best = dice.shuffled([0] * dice.between(1, 3) + [dice.pick([0, 0, 4])])
    return side_by_side(dice, Lane(best, 1), Lane(dice.shuffled([0] * dice.between(0, 2) + [5]), 1))


def free_then_dear(dice: Dice) -> SmallGraph:
    """A candidate with total 0 is followed by a worse one."""
    return side_by_side(dice, Lane([0] * dice.between(1, 2), 0), Lane([0, dice.between(3, 6), 0], 0))


def ties(dice: Dice) -> SmallGraph:
    """Identical routes give equal values and equal totals."""
    shape = dice.pick([[3, 3], [2, 2, 2], [1, 6, 1], [1, 6], [2, 1, 1, 2]])
    return side_by_side(dice, *[Lane(shape, any_sight(dice))] * dice.between(2, 3))


def lopsided(dice: Dice) -> SmallGraph:
    """One front has many cheap steps to take, so turns and frontier sizes mislead."""
    cheap = dice.between(2, 4)
    graph = side_by_side(dice, Lane([1] * cheap + [6, 5], any_sight(dice)))
    spurs = tuple(("S", name, dice.between(1, 9)) for name in "XYZ"[: dice.between(0, 3)])
    return graph._replace(arcs=graph.arcs + spurs)


def long_tails(dice: Dice) -> SmallGraph:
    """The answer is found at once. Many nodes wait just past the stopping point, and a late search expands them."""
    gap, middle = HAIRS[1], dice.between(3, 4) + 0.5
    arcs: list[Arc] = [("S", "A", 1), ("A", "B", middle), ("B", "G", 1)]
    hints: list[Hint] = []
    for ahead, behind in zip("CDEFHJ", "UVWXYZ", strict=True):
        arcs += [("S", ahead, rounded(middle + 1 + gap)), (behind, "G", rounded(middle + 1 + gap))]
        hints += [(ahead, 1, 1), (behind, 1, 1)]
    return SmallGraph(tuple(dice.shuffled(arcs)), tuple(hints))


def deep_tails(dice: Dice) -> SmallGraph:
    """Like long_tails, but by depth: many nodes wait just beyond the middle of the route."""
    graph = side_by_side(dice, Lane(split(dice, 8, 4), 0))
    bush = [(name, "B", 1) for name in "XYZ"] + [("B", name, 1) for name in "UVW"]
    return graph._replace(arcs=(*graph.arcs, *bush, ("A", "K", 4), ("K", "L", 4), ("M", "C", 4), ("N", "M", 4)))


def side_streets(dice: Dice) -> SmallGraph:
    """After a candidate is passed, both fronts still have nodes to expand before they stop."""
    graph = side_by_side(dice, Lane(split(dice, 9, 3), 0))
    streets = [("A", "C", 2), ("D", "B", 2), ("S", "E", 1), ("E", "F", 1), ("H", "G", 1), ("J", "H", 1)]
    return graph._replace(arcs=tuple(dice.shuffled([*graph.arcs, *streets])))


def tangle(dice: Dice) -> SmallGraph:
    """Routes of nearly equal cost with edges thrown across them: one-way, loops and all."""
    routes = [Lane(split(dice, dice.between(12, 15), dice.between(1, 4)), any_sight(dice)) for _ in range(3)]
    return with_noise(dice, side_by_side(dice, *routes), dice.between(2, 8), range(3, 12))


def huge_costs(dice: Dice) -> SmallGraph:
    """The costs are so large that a big constant cannot stand in for infinity."""
    return dice.pick([first_touch, last_meeting, blind_decoy])(dice, 1).scaled(HUGE)


def huge_and_close(dice: Dice) -> SmallGraph:
    """The best route is found last, and wins by 1 in many trillions. A relative tolerance takes that for a tie."""
    return in_trillions(finest_hair(dice, HAIRS[0]))


def huge_and_close_first(dice: Dice) -> SmallGraph:
    """Like huge_and_close, but the best route is found first."""
    return in_trillions(finest_hair_first(dice, HAIRS[0]))


def near_twins(dice: Dice, hair: float = GRAIN) -> SmallGraph:
    """Each edge is listed between two twins that cost a hair more, to catch a search that keeps its own queues."""
    graph = side_by_side(dice, Lane(split(dice, 12, dice.between(1, 4)), any_sight(dice)))
    return graph._replace(arcs=tuple((a, b, cost + more) for a, b, cost in graph.arcs for more in (hair, 0, hair)))


def huge_near_twins(dice: Dice) -> SmallGraph:
    return in_trillions(near_twins(dice, HAIRS[0]))


def in_trillions(graph: SmallGraph) -> SmallGraph:
    """Returns the graph with the whole part of each number multiplied by HUGE, and any fraction turned into 1."""
    return graph.with_numbers(lambda value: int(value) * HUGE + math.ceil(value % 1))


def falsy_states(dice: Dice) -> SmallGraph:
    """The states are falsy, such as 0 or (), so `if state` does not tell whether there is one."""
    graph = dice.pick([first_touch, last_meeting, one_sided, next_door])(dice)
    return graph._replace(falsy=tuple(graph.states()))


SHAPES: list[Callable[[Dice], SmallGraph]] = [
    next_door, start_is_goal, no_path, front_runs_dry,
    first_touch, last_meeting, one_sided, crowd, up_and_down, bottleneck, worse_then_better,
    through_a_candidate, side_streets, blind_decoy, long_tails, deep_tails, lopsided,
    by_a_hair, finest_hair, finest_hair_first, just_below_whole, huge_costs, huge_and_close, huge_and_close_first,
    near_twins, huge_near_twins,
    edges_against_cost, parallel_edges, free_edges, free_then_dear, ties, tangle, falsy_states,
]  # fmt: skip


def two_calls(dice: Dice) -> tuple[SmallGraph, SmallGraph]:
    """Returns an easy graph and a harder one to search after it, to catch data that the first call leaves behind."""
    earlier = side_by_side(dice, Lane(split(dice, 3, dice.between(1, 2)), 1))
    later = dice.pick([first_touch, last_meeting, no_path, lopsided])(dice)
    return earlier, later


def draws(sizes: Sizes, seed: int) -> Iterator[Draw]:
    """Yields, in each round, a graph of every shape with its mirror image, and then a case of two calls."""
    for at in range(sizes["traps_per_family"]):
        for shape in SHAPES:
            own_seed = case_seed(seed, f"{shape.__name__}/{at}")
            graph = shape(Dice(own_seed))
            yield from (Draw(each, own_seed, each.problem()) for each in (graph, graph.mirrored()))
        own_seed = case_seed(seed, f"two_calls/{at}")
        earlier, later = two_calls(Dice(own_seed))
        yield Draw(later, own_seed, later.problem(), earlier=earlier)


TRAPS = Family("traps", draws, dict.fromkeys(["graph", "stay"], parse_small_graph), ("traps_per_family",))
